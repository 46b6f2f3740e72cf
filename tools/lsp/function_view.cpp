#include "tools/lsp/function_view.h"

#include <algorithm>

#include "assembler/text/code_parser.h"
#include "assembler/validate/code_validator.h"

namespace watc::lsp {

FunctionView::FunctionView(const Analysis& analysis, ir::FuncIdx function, Depth depth)
    : analysis_(analysis) {
  const ir::Definition& definition = analysis.declarations().module.definition(function);
  text::Findings findings;
  text::NameArena arena;
  text::Context in(analysis.input(), analysis.declarations(), {.occurrences = true}, findings,
                   arena, definition.extent.begin);
  in.resolver().record_definition(definition.head, ir::symbol(function));
  text::CodeParser parser(in);
  parser.begin_function(function, body_);
  if (depth == Depth::Whole) parser.continue_function(body_.code, SIZE_MAX);
  occurrences_ = std::move(findings.occurrences);
  std::ranges::stable_sort(occurrences_, {}, &text::Occurrence::span);
  find_blocks();
}

void FunctionView::find_blocks() {
  std::vector<size_t> open;
  Offset reached = 0;
  for (const ir::Instr& instr : instrs()) {
    reached = std::max(reached, instr.span.end);
    if (ir::opens_block(instr.op)) {
      open.push_back(blocks_.size());
      blocks_.push_back({instr, Span::at(reached), reached});
    } else if (ir::closes_block(instr.op) && !open.empty()) {
      blocks_[open.back()].closer = instr.span;
      open.pop_back();
    }
  }
}

std::vector<uint32_t> FunctionView::labels_at(Offset offset) const {
  std::vector<uint32_t> labels;
  for (auto i = static_cast<uint32_t>(blocks_.size()); i-- > 0;) {
    if (blocks_[i].scope_begin <= offset && offset < blocks_[i].closer.begin) labels.push_back(i);
  }
  return labels;
}

std::optional<ir::Types> FunctionView::label_types(ir::LabelIdx label, Offset offset) const {
  const std::vector<uint32_t> labels = labels_at(offset);
  if (label.value > labels.size()) return std::nullopt;
  ir::TypeIdx index = body_.type;
  bool is_loop = false;
  if (label.value < labels.size()) {
    const ir::Instr& opener = blocks_[labels[label.value]].opener;
    const ir::BlockType& type = opener.block.type;
    is_loop = opener.op == ir::Op::Loop;
    if (type.form != ir::BlockType::Form::Index)
      return ir::Types(&type.value, type.form == ir::BlockType::Form::Value && !is_loop ? 1 : 0);
    index = type.index;
  }
  const ir::Signature* signature = analysis_.declarations().module.signature(index);
  if (signature == nullptr) return std::nullopt;
  return is_loop ? signature->params() : signature->results();
}

const ir::Instr* FunctionView::instr_at(Offset offset) const {
  const auto all = instrs();
  const auto found = std::ranges::find_if(all, [&](const ir::Instr& instr) {
    return instr.op != ir::Op::Poison && instr.span.contains(offset);
  });
  return found != all.end() ? &*found : nullptr;
}

void FunctionView::replay(const Watcher& before, const Watcher& after,
                          const ir::Instr* last) const {
  Reporter unheard;
  validate::CodeValidator validator(analysis_.validation(), unheard);
  validator.begin_function(body_);
  for (const ir::Instr& instr : instrs()) {
    if (before) before(instr, validator.stack());
    validator.check({&instr, 1}, body_.code);
    if (after && !validator.stack().frames().empty()) after(instr, validator.stack());
    if (&instr == last) return;
  }
}

}  // namespace watc::lsp
