#pragma once

#include <string>

#include "assembler/validate/operand_stack.h"

namespace watc::validate {

/// Links an error about operands to the declarations that could be at fault instead.
///
/// If a result is declared i32 and meant as i64, the body and each call are errors. They all ask
/// for the same change, and so become one, but only if what gives the value asks for it too: two
/// places that misuse a sound function or local have each made a mistake.
class Blame {
 public:
  Blame(const Context& context, const OperandStack& stack, Report& report)
      : module_(context.module), stack_(stack), report_(report) {}

  /// `operand` should have been `wanted`.
  void wrong_value(const Operand& operand, ir::ValType wanted);
  /// `consumer` was given `found` for the operand at `position`.
  void wrong_operand(const ir::Instr& consumer, size_t position, ir::ValType found);
  /// The block, function or constant expression was given `found` for a result.
  void wrong_result(const Frame& frame, ir::ValType found);

  /// `consumer` was given too few operands.
  void short_of_operands(const ir::Instr& consumer);
  /// There may have been one operand too many for `consumer`.
  void spare_operand(const ir::Instr& consumer);
  /// Values are missing next to `operand`.
  void lone_value(const Operand& operand);
  /// Nothing takes `operand`.
  void unused_value(const Operand& operand);

 private:
  enum class Place : uint8_t { Use, Definition };

  void retype(const std::string& declaration, ir::ValType type, Place place = Place::Use);
  /// Where the function or block starts that has `operand` as a result.
  Offset source_of(const Operand& operand) const;
  Offset head_of(ir::FuncIdx function) const;
  Offset own_head() const { return stack_.frames().front().span.begin; }

  const ir::Module& module_;
  const OperandStack& stack_;
  Report& report_;
};

/// The mistakes of declaring too few and too many results for what starts at `head`.
std::string too_few_results(Offset head);
std::string too_many_results(Offset head);

}  // namespace watc::validate
