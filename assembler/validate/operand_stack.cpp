#include "assembler/validate/operand_stack.h"

#include <algorithm>

#include "assembler/diagnostics/catalog.h"
#include "assembler/validate/blame.h"

namespace watc::validate {
namespace {

using ir::ValType;

constexpr size_t kMostOperandsToBlame = 4;

std::string wrong_operands(Span instr) { return message("operands of {}", instr.begin); }

}  // namespace

bool OperandStack::top_matches(ir::Types expected) const {
  const size_t count = std::min(size(), expected.size());
  return std::ranges::equal(operands().last(count), expected.last(count),
                            [&](const Operand& operand, ValType type) {
                              return context_.types.matches(operand.type, type);
                            });
}

bool OperandStack::excuse_missing(size_t count) {
  if (frame().polymorphic) return true;
  if (count > frame().excused) return false;
  frame().excused -= static_cast<uint32_t>(count);
  return true;
}

void OperandStack::lose_track(const ir::Instr& instr) {
  const bool is_reachable = !frame().polymorphic || frame().unknown_until != 0;
  const Offset until = std::max(frame().unknown_until, instr.span.end);
  make_polymorphic();
  if (is_reachable) frame().unknown_until = until;
}

/// A folded instruction that has operands of its own wants none from an earlier, unknown one.
bool OperandStack::shows_all_operands(const ir::Instr& instr) const {
  return frame().unknown_until != 0 && instr.folded && instr.span.begin > frame().unknown_until &&
         size() > 0 && operands().front().span.begin > instr.span.begin;
}

Report* OperandStack::pop_inexact(const ir::Instr& instr, ir::Types expected) {
  const size_t present = std::min(size(), expected.size());
  if (!top_matches(expected) || (present < expected.size() && shows_all_operands(instr)) ||
      !excuse_missing(expected.size() - present))
    return &report_operands(instr, expected);
  operands_.truncate(operands_.size() - present);
  return nullptr;
}

bool OperandStack::peek(const ir::Instr& instr, ir::Types expected) {
  if (top_matches(expected) && (size() >= expected.size() || frame().polymorphic)) return true;
  pop_inexact(instr, expected);
  return false;
}

ValType OperandStack::pop_any(const ir::Instr& instr) {
  const ValType type = type_at(0);
  pop(instr, type);
  return type;
}

ValType OperandStack::pop_reference(const ir::Instr& instr) {
  const ValType type = type_at(0);
  const ValType any_reference = ir::ref_null(ir::AbstractHeap::Bottom);
  pop(instr, type.is_ref() ? type : any_reference);
  return type.is_ref() ? type : ir::ref(ir::AbstractHeap::Bottom);
}

uint32_t OperandStack::finish_arm_with_values(Span end) {
  const ir::Types results = frame().results();
  const bool exact = size() == results.size() && (results.empty() || top_matches(results));
  const uint32_t leftovers = exact || frame().poisoned ? 0 : report_results(end);
  operands_.truncate(frame().height);
  return leftovers;
}

std::string OperandStack::describe(ir::Types types) const {
  if (types.empty()) return "nothing";
  if (types.size() > 1) return context_.describe.types(types);
  if (types[0].poisoned()) return "a value";
  return types[0].is_ref() && types[0].heap() == ir::AbstractHeap::Bottom
             ? "a reference"
             : context_.describe.type(types[0]);
}

std::string OperandStack::describe(std::span<const Operand> operands) const {
  std::vector<ValType> types;
  for (const Operand& operand : operands) types.push_back(operand.type);
  return describe(types);
}

std::string OperandStack::describe_frame() const {
  if (frames_.size() > 1) return context_.describe.quote(frame().span);
  if (frame().arm == ir::Op::Nop) return "the constant expression";
  const bool named = context_.describe.source()[frame().span.begin] == '$';
  return named ? "function " + context_.describe.quote(frame().span) : "the function";
}

Report& OperandStack::report_misfolding(const Misfolding& misfolding) {
  const ir::Instr& instr = *misfolding.instr;
  Report& report =
      reporter_.report(diag::kOperandCount, instr.span, context_.describe.quote(instr.span),
                       counted(misfolding.wanted, "operand"), misfolding.given);
  if (misfolding.given > misfolding.wanted) Blame(context_, *this, report).spare_operand(instr);
  return report;
}

Report& OperandStack::report_operands(const ir::Instr& instr, ir::Types expected) {
  size_t count = std::min(size(), expected.size());
  // A folded instruction shows which operands are its own. Leaving the others to their instruction
  // keeps one missing operand from becoming two errors.
  const auto is_own = [&](const Operand& operand) { return operand.span.begin > instr.span.begin; };
  const auto own = static_cast<size_t>(std::ranges::count_if(operands().last(count), is_own));
  if (instr.folded && own > 0) count = own;

  const auto resultless = find_resultless_operand(instr, code(), context_.module);
  if (const auto inner =
          resultless ? std::nullopt : find_misfolding_in(instr, code(), context_.module)) {
    while (size() > 0 && is_own(operands_.back())) operands_.pop_back();
    return report_misfolding(*inner);
  }

  const bool is_short = count < expected.size() &&
                        (!frame().polymorphic || count < size() || shows_all_operands(instr));
  const std::span<const Operand> found = operands().last(count);
  Report& report =
      reporter_.report(is_short ? diag::kMissingOperand : diag::kTypeMismatch, instr.span,
                       context_.describe.quote(instr.span), describe(expected), describe(found));
  if (is_short && resultless) {
    // If that function leaves a value, it lacks a `(result ...)`, and that is the one mistake.
    const Span callee = context_.module.definition(*resultless).head;
    report.note(callee, context_.describe.entity(*resultless) + " has no result")
        .caused_by(too_few_results(callee.begin));
  }
  is_short ? trace_missing(report, instr, found) : trace_mismatch(report, instr, expected, found);
  report.explains(wrong_operands(instr.span));
  operands_.truncate(operands_.size() - count);
  // What remains just below may be an operand too many, which is this same mistake.
  if (!is_short && size() > 0 && (!instr.folded || is_own(operands_.back()))) {
    operands_.back().type = ir::kPoison;
    Blame(context_, *this, report).spare_operand(instr);
  }
  return report;
}

void OperandStack::trace_missing(Report& report, const ir::Instr& instr,
                                 std::span<const Operand> found) {
  Blame blame(context_, *this, report);
  blame.short_of_operands(instr);
  for (const Operand& operand : found.last(std::min(found.size(), kMostOperandsToBlame))) {
    blame.lone_value(operand);
    // A flat instruction that ran short has taken what was meant for this one.
    if (!instr.folded) report.follows_from(wrong_operands(operand.span));
  }
  // With nothing to write, it may be a slip for the instruction that reads.
  if (instr.op == ir::Op::LocalSet || instr.op == ir::Op::GlobalSet) ++frame().excused;
}

void OperandStack::trace_mismatch(Report& report, const ir::Instr& instr, ir::Types expected,
                                  std::span<const Operand> found) {
  Blame blame(context_, *this, report);
  const size_t absent = expected.size() - found.size();
  for (size_t i = 0; i < found.size() && report.diagnostic.notes.size() < kMostOperandsToBlame;
       ++i) {
    const ValType wanted = expected[absent + i];
    if (context_.types.matches(found[i].type, wanted)) continue;
    report.note(found[i].span, message("this gives {}, not {}", describe(found.subspan(i, 1)),
                                       describe({&wanted, 1})));
    blame.wrong_value(found[i], wanted);
    blame.wrong_operand(instr, absent + i, found[i].type);
    // In flat code the deepest operand may have been meant for a later instruction.
    if (i == 0 && !instr.folded && expected.size() > 1 && top_matches(expected.subspan(1)))
      ++frame().excused;
  }
}

uint32_t OperandStack::report_results(Span end) {
  const ir::Types results = frame().results();
  const std::span<const Operand> found = operands();
  if (found.size() > results.size()) {
    const size_t extra = found.size() - results.size();
    return report_leftovers(top_matches(results) ? found.first(extra) : found.last(extra));
  }
  const bool is_short = std::ranges::none_of(results, &ValType::poisoned) &&
                        !excuse_missing(results.size() - found.size());
  if (!is_short && top_matches(results)) return 0;
  // A wrong value is reported where it is made, and a missing one where it is due.
  Report& report = is_short ? reporter_.report(diag::kMissingResult, end, describe_frame(),
                                               describe(results), describe(found))
                            : reporter_.report(diag::kTypeMismatch, found.back().span,
                                               "the result of " + describe_frame(),
                                               describe(results), describe(found));
  report.note(frame().span, "the result is declared here")
      .caused_by(message("results of {}", frame().span.begin));
  Blame blame(context_, *this, report);
  if (is_short) {
    report.explains(too_many_results(frame().span.begin));
    if (!found.empty()) blame.lone_value(found.back());
  } else if (!context_.types.matches(found.back().type, results.back())) {
    blame.wrong_value(found.back(), results.back());
    blame.wrong_result(frame(), found.back().type);
  }
  return 0;
}

/// Offers to declare what a function or block without results leaves.
void OperandStack::offer_results(Report& report) const {
  constexpr size_t kMostResults = 8;
  const bool is_plain_block = frame().signature == nullptr && frame().arm != ir::Op::TryTable;
  const Offset at = frames_.size() == 1 ? signature_end_ : is_plain_block ? frame().span.end : 0;
  if (at == 0 || !frame().results().empty() || size() > kMostResults) return;
  std::string results = "(result";
  for (const Operand& operand : operands()) {
    const ValType type = operand.type;
    if (type.poisoned() || (type.is_ref() && type.heap() == ir::AbstractHeap::Bottom)) return;
    results += " " + context_.describe.type(type);
  }
  results += ")";
  report.fix("add " + quoted(results), Confidence::Guess, {{Span::at(at), " " + results}});
}

uint32_t OperandStack::report_leftovers(std::span<const Operand> leftovers) {
  const Source source = context_.describe.source();
  // Unreachable code makes poison too, and there it counts as a value.
  const bool after_error = !frame().polymorphic || reporter_.has_errors();
  constexpr size_t kMostToLookAt = 1000;
  size_t looked_at = 0;
  bool is_first = true;
  for (const Operand& operand : leftovers) {
    if (operand.type.poisoned() && after_error) continue;
    if (++looked_at > kMostToLookAt) break;
    if (const auto misfolding = find_misfolding_around(operand.span, code(), context_.module)) {
      report_misfolding(*misfolding);
      continue;
    }
    // Each call whose result is ignored is a mistake of its own. Other values tend to come
    // together.
    const bool is_call = source[operand.span].starts_with("call");
    if (!is_first && !is_call) continue;
    Report& report = reporter_.report(
        diag::kLeftoverValue, operand.span, context_.describe.quote(operand.span),
        operand.type.poisoned() ? "a value"
                                : "a value of type " + context_.describe.type(operand.type));
    report
        .advise(frame().results().empty()
                    ? message("drop it, or give {} a result", describe_frame())
                    : "drop it")
        .note(frame().span,
              message("{} must leave {}", describe_frame(), describe(frame().results())));
    Blame(context_, *this, report).unused_value(operand);
    if (std::exchange(is_first, false)) {
      report.caused_by(message("results of {}", frame().span.begin))
          .explains(too_few_results(frame().span.begin));
      offer_results(report);
    }
  }
  return static_cast<uint32_t>(leftovers.size());
}

}  // namespace watc::validate
