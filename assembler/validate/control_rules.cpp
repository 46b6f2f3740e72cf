// The validation of control instructions.

#include "assembler/diagnostics/catalog.h"
#include "assembler/validate/blame.h"
#include "assembler/validate/code_validator.h"

namespace watc::validate {
namespace {

using ir::Op;
using ir::ValType;

bool is_tail_call(Op op) {
  return op == Op::ReturnCall || op == Op::ReturnCallIndirect || op == Op::ReturnCallRef;
}

}  // namespace

/// Null if the label or its type is unknown.
[[gnu::always_inline]] inline const Frame* CodeValidator::label(ir::LabelIdx index, Span span) {
  const std::span<const Frame> frames = stack_.frames();
  if (index.value < frames.size()) [[likely]] {
    const Frame& frame = frames[frames.size() - 1 - index.value];
    return frame.poisoned ? nullptr : &frame;
  }
  if (!index.poisoned()) {
    reporter_.report(diag::kUnknownLabel, span, index.value)
        .advise(
            message("the outermost label here, that of the function, is {}", frames.size() - 1));
  }
  return nullptr;
}

void CodeValidator::open_block(const ir::Instr& instr) {
  const ir::BlockType& type = instr.block.type;
  const bool has_value = type.form == ir::BlockType::Form::Value;
  const bool has_index = type.form == ir::BlockType::Form::Index;
  const ir::Signature* signature = has_index ? lookup_.signature(type.index, instr.span) : nullptr;
  const ValType value = has_value ? lookup_.checked(type.value, instr.span) : ir::kPoison;
  for (const ir::Catch& clause : instr.block.catches.of(stack_.code().catches)) check_catch(clause);
  if (instr.op == Op::If) stack_.pop(instr, ir::kI32);
  if (signature != nullptr) stack_.pop(instr, signature->params());

  Frame& frame = stack_.push_frame(instr.op, instr.span);
  frame.signature = signature;
  frame.has_single_result = has_value;
  frame.single_result = value;
  frame.poisoned = frame.polymorphic = has_index && signature == nullptr;
  frame.set_locals = static_cast<uint32_t>(set_locals_.size());
  stack_.push(frame.params(), instr.span);
}

void CodeValidator::next_arm(const ir::Instr& instr) {
  stack_.finish_arm(instr.span);
  forget_set_locals();
  Frame& frame = stack_.frame();
  frame.arm = instr.op;
  frame.polymorphic = frame.poisoned;
  frame.excused = 0;
  if (instr.op == Op::Else) stack_.push(frame.params(), frame.span);
  if (instr.op != Op::Catch) return;
  const ir::Signature* tag = lookup_.signature(instr.tag, instr.span);
  tag != nullptr ? stack_.push(tag->params(), instr.span) : stack_.make_polymorphic();
}

[[gnu::flatten]] void CodeValidator::close_block(const ir::Instr& instr) {
  const uint32_t leftovers = stack_.finish_arm(instr.span);
  forget_set_locals();
  const Frame frame = stack_.frame();
  if (frame.arm == Op::If && (frame.signature != nullptr || frame.has_single_result) &&
      !context_.types.matches(frame.params(), frame.results())) {
    reporter_
        .report(diag::kMissingResult, frame.span, "an 'if' without 'else'",
                describe_.types(frame.results()),
                describe_.types(frame.params()) + " when its condition is false")
        .caused_by(message("results of {}", frame.span.begin));
  }
  stack_.pop_frame();
  if (stack_.frames().empty()) return;
  if (instr.op == Op::Delegate) label(instr.label, instr.span);
  if (frame.poisoned) stack_.make_polymorphic();
  // What the block left over may have been meant as its result.
  stack_.frame().excused += leftovers;
  stack_.push(frame.results(), frame.span);
}

void CodeValidator::check_catch(const ir::Catch& clause) {
  const ir::Signature* tag =
      clause.has_tag() ? lookup_.signature(clause.tag, clause.span) : nullptr;
  const Frame* target = label(clause.label, clause.span);
  if (target == nullptr || (clause.has_tag() && tag == nullptr)) return;
  scratch_.clear();
  if (tag != nullptr) scratch_.append(tag->params());
  if (clause.has_ref()) scratch_.push_back(ir::ref(ir::AbstractHeap::Exn));
  if (context_.types.matches(scratch_, target->label_types())) return;
  Report& report =
      reporter_
          .report(diag::kIncompatibleTypes, clause.span,
                  message("{} passes {}, but its label takes {}", describe_.quote(clause.span),
                          describe_.types(scratch_), describe_.types(target->label_types())))
          .note(target->span, "the label's block starts here");
  const size_t taken = target->label_types().size();
  if (taken < scratch_.size()) report.explains(too_few_results(target->span.begin));
  if (taken > scratch_.size()) report.explains(too_many_results(target->span.begin));
  if (!scratch_.empty()) Blame(context_, stack_, report).wrong_result(*target, scratch_.back());
}

void CodeValidator::leave(const ir::Instr& instr, const Frame* target) {
  if (target != nullptr) {
    if (Report* error = stack_.pop(instr, target->label_types()))
      error->note(target->span, "the target is declared here");
  }
  stack_.make_polymorphic();
}

/// The operands of a branch that is not taken stay, with the types of the label.
void CodeValidator::carry(const ir::Instr& instr, ir::Types types) {
  stack_.pop(instr, types);
  stack_.push(types, instr.span);
}

void CodeValidator::branch(const ir::Instr& instr) { leave(instr, label(instr.label, instr.span)); }

[[gnu::flatten]] void CodeValidator::branch_if(const ir::Instr& instr) {
  const Frame* target = label(instr.label, instr.span);
  stack_.pop(instr, ir::kI32);
  if (target != nullptr) carry(instr, target->label_types());
}

void CodeValidator::branch_table(const ir::Instr& instr) {
  stack_.pop(instr, ir::kI32);
  const std::span<const ir::LabelIdx> labels = instr.labels.of(stack_.code().labels);
  const Frame* fallback = label(labels.back(), instr.span);
  const Frame* checked = nullptr;
  for (const ir::LabelIdx index : labels) {
    const Frame* target = label(index, instr.span);
    if (target == nullptr || fallback == nullptr) break;
    if (std::exchange(checked, target) == target) continue;
    if (target->label_types().size() != fallback->label_types().size()) {
      reporter_
          .report(diag::kIncompatibleTypes, instr.span,
                  message("the targets of 'br_table' must take as many values each, but one takes "
                          "{} and the default {}",
                          describe_.types(target->label_types()),
                          describe_.types(fallback->label_types())))
          .note(target->span, "that target starts here");
      break;
    }
    if (!target->label_types().empty() && !stack_.peek(instr, target->label_types())) break;
  }
  stack_.make_polymorphic();
}

void CodeValidator::branch_on_null(const ir::Instr& instr) {
  const Frame* target = label(instr.label, instr.span);
  const ValType reference = stack_.pop_reference(instr);
  if (target != nullptr) carry(instr, target->label_types());
  stack_.push(ir::ref(reference.heap()), instr.span);
}

void CodeValidator::branch_on_non_null(const ir::Instr& instr) {
  branch_with_reference(instr, instr.label, ir::ref(stack_.pop_reference(instr).heap()));
}

void CodeValidator::branch_on_cast(const ir::Instr& instr) {
  const ValType from = lookup_.checked(instr.cast.from, instr.span);
  const ValType to = lookup_.checked(instr.cast.to, instr.span);
  if (!context_.types.matches(to, from)) {
    reporter_.report(diag::kIncompatibleTypes, instr.span,
                     message("a cast narrows its operand, but {} is no subtype of {}",
                             describe_.type(to), describe_.type(from)));
  }
  const ValType rest =
      from.poisoned() ? from : ValType::reference(from.heap(), from.nullable() && !to.nullable());
  const bool on_success = instr.op == Op::BrOnCast;
  stack_.pop(instr, from);
  branch_with_reference(instr, instr.cast.label, on_success ? to : rest);
  stack_.push(on_success ? rest : to, instr.span);
}

/// A branch that passes `reference` as the last value of its label.
void CodeValidator::branch_with_reference(const ir::Instr& instr, ir::LabelIdx target,
                                          ValType reference) {
  const Frame* frame = label(target, instr.span);
  if (frame == nullptr) return;
  const ir::Types types = frame->label_types();
  if (types.empty() || !context_.types.matches(reference, types.back())) {
    reporter_
        .report(diag::kIncompatibleTypes, instr.span,
                message("{} passes {}, but its label takes {}", quoted(ir::info(instr.op).name),
                        describe_.type(reference), describe_.types(types)))
        .note(frame->span, "the label's block starts here");
  }
  if (!types.empty()) carry(instr, types.first(types.size() - 1));
}

/// `selector` is the operand that picks the callee, if there is one.
Report* CodeValidator::apply_call(const ir::Instr& instr, const ir::Signature* callee,
                                  std::optional<ValType> selector) {
  if (callee == nullptr) {
    is_tail_call(instr.op) ? stack_.make_polymorphic() : stack_.lose_track(instr);
    return nullptr;
  }
  ir::Types operands = callee->params();
  if (selector) {
    scratch_.clear();
    scratch_.append(operands);
    scratch_.push_back(*selector);
    operands = scratch_;
  }
  Report* error = stack_.pop(instr, operands);
  if (!is_tail_call(instr.op)) {
    stack_.push(callee->results(), instr.span);
    return error;
  }
  const Frame& caller = stack_.frames().front();
  if (error == nullptr && !caller.poisoned &&
      !context_.types.matches(callee->results(), caller.results())) {
    error = &reporter_.report(
        diag::kIncompatibleTypes, instr.span,
        message("a tail call must return {} as its caller does, but this one returns {}",
                describe_.types(caller.results()), describe_.types(callee->results())));
  }
  stack_.make_polymorphic();
  return error;
}

[[gnu::flatten]] void CodeValidator::call(const ir::Instr& instr) {
  const ir::Signature* callee = lookup_.signature(instr.func, instr.span);
  if (Report* error = apply_call(instr, callee, std::nullopt)) {
    error->note(
        module_.definition(instr.func).head,
        message("{} has type {}", describe_.entity(instr.func), describe_.signature(*callee)));
  }
}

void CodeValidator::call_indirect(const ir::Instr& instr) {
  const ir::TableType table = lookup_.table(instr.indirect.table, instr.span);
  if (!context_.types.matches(table.element, ir::kFuncRef)) {
    reporter_.report(
        diag::kIncompatibleTypes, instr.span,
        message("an indirect call needs a table of functions, but {} holds {}",
                describe_.entity(instr.indirect.table), describe_.type(table.element)));
  }
  if (Report* error = apply_call(instr, lookup_.signature(instr.indirect.type, instr.span),
                                 table.limits.address)) {
    error->note(module_.definition(instr.indirect.type).head,
                "the arguments are those of this type, and the table index comes last");
  }
}

void CodeValidator::call_ref(const ir::Instr& instr) {
  if (Report* error = apply_call(instr, lookup_.signature(instr.type, instr.span),
                                 reference_to(instr.type, true))) {
    error->note(module_.definition(instr.type).head,
                "the arguments are those of this type, and the reference comes last");
  }
}

void CodeValidator::throw_tag(const ir::Instr& instr) {
  if (const ir::Signature* tag = lookup_.signature(instr.tag, instr.span)) {
    if (Report* error = stack_.pop(instr, tag->params()))
      error->note(module_.definition(instr.tag).head, "the tag is defined here");
  }
  stack_.make_polymorphic();
}

void CodeValidator::rethrow(const ir::Instr& instr) {
  const Frame* target = label(instr.label, instr.span);
  if (target != nullptr && target->arm != Op::Catch && target->arm != Op::CatchAll) {
    reporter_.report(diag::kInvalidRethrow, instr.span);
  }
  stack_.make_polymorphic();
}

}  // namespace watc::validate
