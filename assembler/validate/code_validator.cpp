#include "assembler/validate/code_validator.h"

#include <algorithm>

#include "assembler/diagnostics/catalog.h"
#include "assembler/diagnostics/mistakes.h"
#include "assembler/ir/signature_notation.h"

namespace watc::validate {
namespace {

using ir::Op;
using ir::ValType;

constexpr Shape shape_of(Op op, ir::Immediate immediate, std::string_view signature) {
  if (op == Op::LocalGet) return Shape::LocalGet;
  if (op == Op::LocalSet) return Shape::LocalSet;
  if (op == Op::LocalTee) return Shape::LocalTee;
  const ir::OperandTypes types = ir::parse_signature(signature);
  const bool has_result = types.result_count == 1 && !types.results[0].poisoned();
  if (immediate == ir::Immediate::MemArg) {
    if (types.param_count == 1) return Shape::Load;
    return types.param_count == 2 && !has_result ? Shape::Store : Shape::Other;
  }
  if (immediate >= ir::Immediate::I32 && immediate <= ir::Immediate::V128) return Shape::Constant;
  if (immediate != ir::Immediate::None || !has_result || types.params[0].poisoned())
    return Shape::Other;
  return types.param_count == 1   ? Shape::Unary
         : types.param_count == 2 ? Shape::Binary
                                  : Shape::Other;
}

bool is_constant(Op op) {
  switch (op) {
    case Op::I32Add:
    case Op::I32Sub:
    case Op::I32Mul:
    case Op::I64Add:
    case Op::I64Sub:
    case Op::I64Mul:
    case Op::GlobalGet:
    case Op::RefNull:
    case Op::RefFunc:
    case Op::RefI31:
    case Op::StructNew:
    case Op::StructNewDefault:
    case Op::ArrayNew:
    case Op::ArrayNewDefault:
    case Op::ArrayNewFixed:
    case Op::AnyConvertExtern:
    case Op::ExternConvertAny:
    case Op::End:
    case Op::Poison: return true;
    default: return kShapes[static_cast<size_t>(op)] == Shape::Constant;
  }
}

}  // namespace

constexpr std::array<Shape, ir::kOpCount + 1> kShapes{
#define WATC_OP(op, name, prefix, opcode, immediate, width, signature, feature) \
  shape_of(Op::op, ir::Immediate::immediate, signature),
#include "assembler/ir/opcodes.def"
    Shape::Other};

Frame& CodeValidator::begin(Op op, Span span) {
  stack_.clear();
  locals_.clear();
  is_set_.clear();
  may_all_be_set_ = false;
  set_locals_.clear();
  return stack_.push_frame(op, span);
}

void CodeValidator::begin_function(const ir::Body& body) {
  body_ = &body;
  Frame& frame = begin(Op::Block, module_.definition(body.function).head);
  frame.signature = module_.signature(body.type);
  frame.poisoned = frame.signature == nullptr;
  stack_.read_from(body.code, body.signature_end);
  add_locals();
}

void CodeValidator::check_constants(const ir::Code& code, ValType type, uint32_t globals) {
  body_ = nullptr;
  stack_.clear();
  bool is_valid = true;
  for (const ir::Instr& instr : code.instrs) {
    if (stack_.frames().empty()) {
      Frame& frame = begin(Op::Nop, instr.span);
      frame.single_result = type;
      frame.has_single_result = is_valid = true;
    }
    is_valid = is_valid && check_is_constant(instr, globals);
    // After an error only the nesting is followed, to find where the next expression starts.
    stack_.frame().poisoned |= !is_valid;
    if (is_valid) {
      check({&instr, 1}, code);
    } else if (ir::opens_block(instr.op)) {
      stack_.push_frame(instr.op, instr.span);
    } else if (ir::closes_block(instr.op)) {
      stack_.pop_frame();
    }
  }
}

bool CodeValidator::check_is_constant(const ir::Instr& instr, uint32_t globals) {
  if (!is_constant(instr.op)) {
    reporter_.report(diag::kNotConstant, instr.span, quoted(ir::info(instr.op).name), "");
    return false;
  }
  if (instr.op != Op::GlobalGet || instr.global.value >= module_.globals.size()) return true;
  const Span definition = module_.definition(instr.global).head;
  if (instr.global.value >= globals) {
    reporter_
        .report(diag::kUnknownGlobal, instr.span,
                describe_.name(ir::Space::Global, instr.global.value))
        .advise(
            "a global's initial value sees only earlier globals, and a table's only imported ones")
        .note(definition, "the global is defined here");
    return false;
  }
  if (!module_.globals[instr.global.value].type.is_mutable) return true;
  reporter_
      .report(diag::kNotConstant, instr.span, describe_.quote(instr.span),
              ", as the global is mutable")
      .note(definition, "the global is defined here");
  return false;
}

void CodeValidator::check(std::span<const ir::Instr> instrs, const ir::Code& code) {
  stack_.read_from(code);
  for (const ir::Instr& instr : instrs) check(instr);
}

void CodeValidator::add_locals() {
  while (locals_.size() < body_->locals.size()) {
    const ir::Local& local = body_->locals[locals_.size()];
    const bool is_param = locals_.size() < body_->param_count;
    const ValType type = is_param ? local.type : lookup_.checked(local.type, local.span);
    locals_.push_back(stack_.frames().front().poisoned ? ir::kPoison : type);
  }
}

void CodeValidator::check_uncommon(const ir::Instr& instr) {
  switch (instr.op) {
    case Op::GlobalGet: return global_get(instr);
    case Op::GlobalSet: return global_set(instr);
    case Op::Drop: stack_.pop_any(instr); return;
    case Op::Select: return select(instr);

    case Op::Poison: may_all_be_set_ = true; return stack_.lose_track(instr);
    case Op::Unreachable: return stack_.make_polymorphic();
    case Op::Block:
    case Op::Loop:
    case Op::If:
    case Op::TryTable:
    case Op::Try: return open_block(instr);
    case Op::Else:
    case Op::Catch:
    case Op::CatchAll: return next_arm(instr);
    case Op::End:
    case Op::Delegate: return close_block(instr);
    case Op::Br: return branch(instr);
    case Op::BrIf: return branch_if(instr);
    case Op::BrTable: return branch_table(instr);
    case Op::BrOnNull: return branch_on_null(instr);
    case Op::BrOnNonNull: return branch_on_non_null(instr);
    case Op::BrOnCast:
    case Op::BrOnCastFail: return branch_on_cast(instr);
    case Op::Return: return leave(instr, &stack_.frames().front());
    case Op::Call:
    case Op::ReturnCall: return call(instr);
    case Op::CallIndirect:
    case Op::ReturnCallIndirect: return call_indirect(instr);
    case Op::CallRef:
    case Op::ReturnCallRef: return call_ref(instr);
    case Op::Throw: return throw_tag(instr);
    case Op::ThrowRef:
      stack_.pop(instr, ir::ref_null(ir::AbstractHeap::Exn));
      return stack_.make_polymorphic();
    case Op::Rethrow: return rethrow(instr);

    case Op::MemoryCopy: return memory_copy(instr);
    case Op::TableGet:
    case Op::TableSet:
    case Op::TableSize:
    case Op::TableGrow:
    case Op::TableFill: return table_access(instr);
    case Op::TableCopy: return table_copy(instr);
    case Op::TableInit: return table_init(instr);

    case Op::RefNull: return stack_.push(lookup_.checked(instr.ref_type, instr.span), instr.span);
    case Op::RefIsNull: stack_.pop_reference(instr); return stack_.push(ir::kI32, instr.span);
    case Op::RefAsNonNull:
      return stack_.push(ir::ref(stack_.pop_reference(instr).heap()), instr.span);
    case Op::RefFunc: return ref_func(instr);
    case Op::RefTest:
    case Op::RefCast: return ref_cast(instr);
    case Op::AnyConvertExtern:
      return convert_reference(instr, ir::AbstractHeap::Extern, ir::AbstractHeap::Any);
    case Op::ExternConvertAny:
      return convert_reference(instr, ir::AbstractHeap::Any, ir::AbstractHeap::Extern);
    case Op::StructNew:
    case Op::StructNewDefault: return struct_new(instr);
    case Op::StructGet:
    case Op::StructGetS:
    case Op::StructGetU:
    case Op::StructSet: return struct_access(instr);
    case Op::ArrayNew:
    case Op::ArrayNewDefault: return array_new(instr);
    case Op::ArrayNewFixed: return array_new_fixed(instr);
    case Op::ArrayNewData:
    case Op::ArrayNewElem:
    case Op::ArrayInitData:
    case Op::ArrayInitElem: return array_from_segment(instr);
    case Op::ArrayGet:
    case Op::ArrayGetS:
    case Op::ArrayGetU:
    case Op::ArraySet:
    case Op::ArrayFill: return array_access(instr);
    case Op::ArrayCopy: return array_copy(instr);

    default: return check_by_immediate(instr);
  }
}

/// Applies the signature in the instruction table, with `address` for its one variable.
void CodeValidator::check_by_signature(const ir::Instr& instr, ValType address) {
  ir::OperandTypes types = ir::info(instr.op).operands;
  std::ranges::replace(types.params, ir::kPoison, address);
  std::ranges::replace(types.results, ir::kPoison, address);
  stack_.pop(instr, ir::Types(types.params).first(types.param_count));
  stack_.push(ir::Types(types.results).first(types.result_count), instr.span);
}

ValType CodeValidator::unlisted_local_type(const ir::Instr& instr) {
  // The parser accepts a misplaced local after reporting it.
  add_locals();
  if (instr.local.value < locals_.size()) return locals_[instr.local.value];
  may_all_be_set_ |= instr.op != Op::LocalGet;
  if (!instr.local.poisoned() && !stack_.frames().front().poisoned) {
    // A function that has none at all has lost its whole list of parameters.
    const uint32_t missing = locals_.empty() ? 0 : instr.local.value;
    reporter_.report(diag::kUnknownLocal, instr.span, instr.local.value)
        .advise(describe_range(locals_.size(), "the function"))
        .caused_by(message("local number {} of {}", missing, body_->function.value))
        .explains(mistake::undeclared(ir::Space::Local, body_->function.value));
  }
  return ir::kPoison;
}

void CodeValidator::check_is_set(const ir::Instr& instr) {
  const uint32_t index = instr.local.value;
  if (may_all_be_set_ || index < body_->param_count || (index < is_set_.size() && is_set_[index]))
    return;
  const ir::Local& local = body_->locals[index];
  const bool named = describe_.source()[local.span.begin] == '$';
  reporter_
      .report(diag::kUninitializedLocal, instr.span,
              named ? describe_.quote(local.span) : std::to_string(index),
              describe_.type(local.type))
      .note(local.span, "the local is declared here")
      .caused_by(message("unset local at {}", local.span.begin));
}

void CodeValidator::mark_set(ir::LocalIdx local) {
  while (is_set_.size() < locals_.size()) is_set_.push_back(false);
  if (is_set_[local.value]) return;
  is_set_[local.value] = true;
  set_locals_.push_back(local);
}

void CodeValidator::global_get(const ir::Instr& instr) {
  const bool exists = lookup_.exists(instr.global, instr.span);
  stack_.push(exists ? module_.globals[instr.global.value].type.type : ir::kPoison, instr.span);
}

void CodeValidator::global_set(const ir::Instr& instr) {
  const bool exists = lookup_.exists(instr.global, instr.span);
  const ir::FieldType global = exists ? module_.globals[instr.global.value].type : ir::FieldType();
  if (!global.is_mutable && !global.type.poisoned())
    report_immutable(instr, describe_.entity(instr.global), global);
  stack_.pop(instr, global.type);
}

void CodeValidator::report_immutable(const ir::Instr& instr, const std::string& what,
                                     const ir::FieldType& field) {
  const std::string mutable_type = message("(mut {})", describe_.source()[field.span]);
  reporter_.report(diag::kImmutable, instr.span, what)
      .note(field.span, message("declared here; {} would allow it", quoted(mutable_type)))
      .fix("make it mutable", Confidence::Guess, {{field.span, mutable_type}})
      .caused_by(message("immutable at {}", field.span.begin));
}

void CodeValidator::select(const ir::Instr& instr) {
  const ir::Types results = instr.select.results.of(stack_.code().types);
  ValType type = stack_.type_at(2).poisoned() ? stack_.type_at(1) : stack_.type_at(2);
  if (results.size() == 1) {
    type = lookup_.checked(results[0], instr.span);
  } else if (instr.select.is_typed) {
    reporter_.report(diag::kInvalidSelect, instr.span,
                     message("has one result, not {}", results.size()));
    return stack_.make_polymorphic();
  } else if (type.is_ref()) {
    reporter_.report(
        diag::kInvalidSelect, instr.span,
        message("needs '(result {})' to choose between references", describe_.type(type)));
  }
  const bool failed = stack_.pop(instr, type, type, ir::kI32) != nullptr;
  stack_.push(failed && !instr.select.is_typed ? ir::kPoison : type, instr.span);
}

}  // namespace watc::validate
