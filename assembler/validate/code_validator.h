#pragma once

#include <array>
#include <span>

#include "assembler/validate/context.h"
#include "assembler/validate/operand_stack.h"

namespace watc::validate {

/// The few patterns that nearly all instructions follow, so that one jump finds the rule.
enum class Shape : uint8_t {
  LocalGet,
  LocalSet,
  LocalTee,
  Constant,
  Unary,
  Binary,
  Load,
  Store,
  Other
};

/// By ir::Op.
extern const std::array<Shape, ir::kOpCount + 1> kShapes;

/// Checks instructions in order. The rules are in one file for each group of the spec's.
class CodeValidator {
 public:
  CodeValidator(const Context& context, Reporter& reporter)
      : context_(context),
        module_(context.module),
        describe_(context.describe),
        reporter_(reporter),
        lookup_(context, reporter),
        stack_(context, reporter) {}

  /// `body` must stay alive until its last instruction is checked.
  void begin_function(const ir::Body& body);
  /// Checks the next instruction of the function, which is one of its body's.
  void check(const ir::Instr& instr);
  /// Checks the next instructions, whose lists are in `code`.
  void check(std::span<const ir::Instr> instrs, const ir::Code& code);

  /// Checks each of the constant expressions in `code`, which see the first `globals` globals.
  void check_constants(const ir::Code& code, ir::ValType type, uint32_t globals);

  /// The state after the instructions checked so far.
  const OperandStack& stack() const { return stack_; }

 private:
  /// Takes operands and gives the one result of the signature. If the operands are wrong, the
  /// instruction may be the wrong one, and so its result is in doubt.
  template <class... Operands>
  void compute(const ir::Instr& instr, Operands... operands) {
    const bool failed = stack_.pop(instr, operands...) != nullptr;
    stack_.push(failed ? ir::kPoison : ir::info(instr.op).operands.results[0], instr.span);
  }
  void check_uncommon(const ir::Instr& instr);
  void check_by_signature(const ir::Instr& instr, ir::ValType address);
  bool check_is_constant(const ir::Instr& instr, uint32_t globals);
  /// Returns the outermost frame. `op` is Block for a function and Nop for a constant expression.
  Frame& begin(ir::Op op, Span span);

  // Variable and parametric instructions, in code_validator.cpp.
  ir::ValType local_type(const ir::Instr& instr);
  void get_local(const ir::Instr& instr);
  ir::ValType set_local(const ir::Instr& instr);
  void check_is_set(const ir::Instr& instr);
  void mark_set(ir::LocalIdx local);
  void forget_set_locals() {
    for (; set_locals_.size() > stack_.frame().set_locals; set_locals_.pop_back()) {
      is_set_[set_locals_.back().value] = false;
    }
  }
  void add_locals();
  [[gnu::cold]] ir::ValType unlisted_local_type(const ir::Instr& instr);
  void global_get(const ir::Instr& instr);
  void global_set(const ir::Instr& instr);
  void select(const ir::Instr& instr);
  [[gnu::cold]] void report_immutable(const ir::Instr& instr, const std::string& what,
                                      const ir::FieldType& field);

  // In control_rules.cpp.
  const Frame* label(ir::LabelIdx index, Span span);
  void open_block(const ir::Instr& instr);
  void next_arm(const ir::Instr& instr);
  void close_block(const ir::Instr& instr);
  void check_catch(const ir::Catch& clause);
  void branch(const ir::Instr& instr);
  void branch_if(const ir::Instr& instr);
  void branch_table(const ir::Instr& instr);
  void branch_on_null(const ir::Instr& instr);
  void branch_on_non_null(const ir::Instr& instr);
  void branch_on_cast(const ir::Instr& instr);
  void branch_with_reference(const ir::Instr& instr, ir::LabelIdx target, ir::ValType reference);
  void carry(const ir::Instr& instr, ir::Types types);
  void leave(const ir::Instr& instr, const Frame* target);
  void call(const ir::Instr& instr);
  void call_indirect(const ir::Instr& instr);
  void call_ref(const ir::Instr& instr);
  Report* apply_call(const ir::Instr& instr, const ir::Signature* callee,
                     std::optional<ir::ValType> selector);
  void throw_tag(const ir::Instr& instr);
  void rethrow(const ir::Instr& instr);

  // In memory_rules.cpp.
  ir::ValType check_memarg(const ir::Instr& instr) {
    const ir::MemArg& memarg = instr.memarg;
    const bool usual =
        uint64_t{1} << memarg.align_log2 == ir::info(instr.op).width && memarg.offset <= UINT32_MAX;
    if (!usual) check_unusual_memarg(instr);
    return lookup_.address(memarg.memory, instr.span);
  }
  void check_unusual_memarg(const ir::Instr& instr);
  void check_lane(const ir::Instr& instr, uint8_t lane, unsigned count);
  void check_by_immediate(const ir::Instr& instr);
  void memory_copy(const ir::Instr& instr);
  void table_access(const ir::Instr& instr);
  void table_copy(const ir::Instr& instr);
  void table_init(const ir::Instr& instr);

  // In reference_rules.cpp.
  void ref_func(const ir::Instr& instr);
  void ref_cast(const ir::Instr& instr);
  void convert_reference(const ir::Instr& instr, ir::AbstractHeap from, ir::AbstractHeap to);
  void struct_new(const ir::Instr& instr);
  void struct_access(const ir::Instr& instr);
  void array_new(const ir::Instr& instr);
  void array_new_fixed(const ir::Instr& instr);
  void array_from_segment(const ir::Instr& instr);
  void array_access(const ir::Instr& instr);
  void array_copy(const ir::Instr& instr);
  ir::FieldType array_element(ir::TypeIdx type, Span span);
  ir::ValType reference_to(ir::TypeIdx type, bool nullable) const;
  void check_writable_array(const ir::Instr& instr, ir::TypeIdx type, const ir::FieldType& element);
  void check_packing(const ir::Instr& instr, ir::ValType stored);
  void check_defaultable(const ir::Instr& instr, ir::ValType type);

  const Context& context_;
  const ir::Module& module_;
  const ir::Describer& describe_;
  Reporter& reporter_;
  Lookup lookup_;
  OperandStack stack_;

  /// Null in a constant expression.
  const ir::Body* body_ = nullptr;
  /// With unknown types poisoned. All are poison if the function's own type is unknown.
  Buffer<ir::ValType, 32> locals_;
  /// For locals without a default value: whether each is set, and those set so far, in order.
  Buffer<bool, 32> is_set_;
  Buffer<ir::LocalIdx, 8> set_locals_;
  /// An instruction with an error may have been meant to set any of them.
  bool may_all_be_set_ = false;
  ir::TypeList scratch_;
};

inline ir::ValType CodeValidator::local_type(const ir::Instr& instr) {
  if (instr.local.value < locals_.size()) [[likely]]
    return locals_[instr.local.value];
  return unlisted_local_type(instr);
}

inline void CodeValidator::get_local(const ir::Instr& instr) {
  const ir::ValType type = local_type(instr);
  if (!type.defaultable()) [[unlikely]]
    check_is_set(instr);
  stack_.push(type, instr.span);
}

inline ir::ValType CodeValidator::set_local(const ir::Instr& instr) {
  const ir::ValType type = local_type(instr);
  if (!type.defaultable()) [[unlikely]]
    mark_set(instr.local);
  return stack_.pop(instr, type) == nullptr ? type : ir::kPoison;
}

inline void CodeValidator::check(const ir::Instr& instr) {
  const ir::OperandTypes& types = ir::info(instr.op).operands;
  switch (kShapes[static_cast<size_t>(instr.op)]) {
    case Shape::LocalGet: get_local(instr); break;
    case Shape::LocalSet: set_local(instr); break;
    case Shape::LocalTee: stack_.push(set_local(instr), instr.span); break;
    case Shape::Constant: stack_.push(types.results[0], instr.span); break;
    case Shape::Unary: compute(instr, types.params[0]); break;
    case Shape::Binary: compute(instr, types.params[0], types.params[1]); break;
    case Shape::Load: compute(instr, check_memarg(instr)); break;
    case Shape::Store: stack_.pop(instr, check_memarg(instr), types.params[1]); break;
    case Shape::Other: check_uncommon(instr); break;
  }
}

}  // namespace watc::validate
