#include "assembler/validate/lints/function_linter.h"

#include <utility>

#include "assembler/diagnostics/catalog.h"
#include "assembler/ir/references.h"
#include "assembler/validate/lints/engine_limits.h"
#include "common/edits.h"

namespace watc::validate {
namespace {

using ir::Op;

bool never_completes(Op op) {
  switch (op) {
    case Op::Unreachable:
    case Op::Br:
    case Op::BrTable:
    case Op::Return:
    case Op::ReturnCall:
    case Op::ReturnCallIndirect:
    case Op::ReturnCallRef:
    case Op::Throw:
    case Op::ThrowRef:
    case Op::Rethrow: return true;
    default: return false;
  }
}

}  // namespace

void FunctionLinter::begin_function(const ir::Body& body) {
  locals_.assign(body.locals.size(), {});
  blocks_.assign(1, Block());
  blocks_started_ = 0;
  labels_.clear();
  catches_.clear();
  exit_.reset();
}

void FunctionLinter::check(const ir::Body& body) {
  for (const ir::Instr& instr : body.code.instrs) {
    if (exit_) [[unlikely]]
      check_reachable(instr);
    if (ir::info(instr.op).immediate == ir::Immediate::Local) {
      mark_local(instr);
      continue;
    }
    // `delegate` counts labels from outside its block, and `try_table` too.
    if (ir::closes_block(instr.op)) close_block();
    ir::for_each_reference(instr, body.code, [&](auto reference) { mark(reference); });
    if (ir::opens_block(instr.op)) open_block(instr.span.begin, body.labels[blocks_started_++]);
    if (ir::divides_block(instr.op)) blocks_.back().is_dead = blocks_.back().starts_dead;
    if (never_completes(instr.op)) exit_ = instr.span;
    if (instr.op == Op::TryTable || instr.op == Op::Catch) check_catches(instr, body.code);
    usage_.writes().mark(instr);
    if (instr.op == Op::ArrayNewFixed)
      kFixedArrayLimit.check(instr.array_fixed.length, instr.span, reporter_);
  }
}

void FunctionLinter::end_function(const ir::Body& body, size_t size) {
  const bool signature_is_public = context_.referable[body.function.value];
  for (size_t i = 0; i < locals_.size(); ++i) {
    const bool is_param = i < body.param_count;
    usage_.mark(body.locals[i].type);
    if (locals_[i].is_read || (is_param && signature_is_public)) continue;
    const Span name = body.locals[i].span;
    const std::string_view noun = is_param ? "parameter" : "local";
    if (!locals_[i].is_used) {
      report_if_named(source_, name, noun, reporter_);
    } else if (invites_warnings(source_[name])) {
      reporter_.report(diag::kUnreadLocal, name, noun, context_.describe.quote(name));
    }
  }
  const Span head = context_.module.definition(body.function).head;
  kLocalsLimit.check(body.locals.size(), head, reporter_);
  kFunctionSizeLimit.check(size, head, reporter_);
}

void FunctionLinter::mark_local(const ir::Instr& instr) {
  if (instr.local.value >= locals_.size()) return;
  LocalUse& use = locals_[instr.local.value];
  use.is_used = true;
  use.is_read |= instr.op == Op::LocalGet;
}

void FunctionLinter::mark(ir::LabelIdx label) {
  if (label.value < blocks_.size()) blocks_[blocks_.size() - 1 - label.value].is_target = true;
}

void FunctionLinter::check_reachable(const ir::Instr& instr) {
  const Span exit = *std::exchange(exit_, std::nullopt);
  // Compilers put `unreachable` there to satisfy the type check.
  const bool is_code = !ir::closes_block(instr.op) && !ir::divides_block(instr.op) &&
                       instr.op != Op::Unreachable && instr.op != Op::Poison;
  if (!is_code || std::exchange(blocks_.back().is_dead, true)) return;
  reporter_.report(diag::kUnreachableCode, instr.span, context_.describe.quote(exit))
      .note(exit, "control leaves here");
}

void FunctionLinter::check_catches(const ir::Instr& instr, const ir::Code& code) {
  if (instr.op == Op::Catch) {
    check_catch(blocks_.back().start, instr.tag, instr.span);
    return;
  }
  for (const ir::Catch& clause : instr.block.catches.of(code.catches)) {
    const auto tag = clause.has_tag() ? std::optional(clause.tag) : std::nullopt;
    if (Report* warning = check_catch(instr.span.begin, tag, clause.span))
      warning->fix("remove it", Confidence::Guess, {removal(source_, clause.span)});
  }
}

Report* FunctionLinter::check_catch(Offset block, std::optional<ir::TagIdx> tag, Span clause) {
  if (tag && tag->poisoned()) return nullptr;
  const std::pair key(block, tag ? std::optional(tag->value) : std::nullopt);
  auto earlier = catches_.find(key);
  if (earlier == catches_.end()) earlier = catches_.find({block, std::nullopt});
  if (earlier == catches_.end()) {
    catches_.emplace(key, clause);
    return nullptr;
  }
  return &reporter_
              .report(diag::kUselessCatch, clause, context_.describe.quote(clause),
                      context_.describe.quote(earlier->second))
              .note(earlier->second, "the earlier clause is here");
}

void FunctionLinter::open_block(Offset start, Span label) {
  Block block{label, start};
  block.is_dead = block.starts_dead = blocks_.back().is_dead;
  if (!label.empty()) {
    block.entry = labels_.intern(source_[label]);
    block.shadowed =
        std::exchange(labels_.value(block.entry), static_cast<uint32_t>(blocks_.size()));
  }
  if (block.shadowed != NameTable::kAbsent) {
    reporter_.report(diag::kShadowedLabel, label, context_.describe.quote(label))
        .note(blocks_[block.shadowed].label, "the outer label is here");
  }
  blocks_.push_back(block);
}

void FunctionLinter::close_block() {
  const Block& block = blocks_.back();
  if (!block.label.empty()) labels_.value(block.entry) = block.shadowed;
  if (!block.is_target) report_if_named(source_, block.label, "label", reporter_);
  blocks_.pop_back();
}

}  // namespace watc::validate
