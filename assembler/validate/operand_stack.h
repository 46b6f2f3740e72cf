#pragma once

#include <array>

#include "assembler/validate/context.h"
#include "assembler/validate/misfolding.h"
#include "common/buffer.h"

namespace watc::validate {

struct Operand {
  ir::ValType type;
  /// The instruction that produced it.
  Span span;
};

/// A block, a function or a constant expression being checked.
struct Frame {
  /// Null if the type is at most one result, or is unknown.
  const ir::Signature* signature;
  ir::ValType single_result;
  bool has_single_result;
  /// The type has an error, so nothing about the block's values is checked.
  bool poisoned;
  /// Below the block's operands are as many as anything wants, of any type.
  bool polymorphic;
  /// The instruction that started the current arm.
  ir::Op arm;
  /// Missing operands to forgive, because an error that was reported may have used them up.
  uint32_t excused;
  /// If only an error has made the block polymorphic: the end of the instruction that has it.
  Offset unknown_until;
  /// Where the block's operands start.
  uint32_t height;
  /// How many locals had been set when the block started.
  uint32_t set_locals;
  Span span;

  ir::Types params() const { return signature != nullptr ? signature->params() : ir::Types(); }
  ir::Types results() const {
    return signature != nullptr ? signature->results()
                                : ir::Types(&single_result, has_single_result ? 1 : 0);
  }
  /// What a branch to the block carries.
  ir::Types label_types() const { return arm == ir::Op::Loop ? params() : results(); }
};

/// The operand and control stacks of the spec's validation algorithm, and the errors about them.
///
/// Beneath each block's operands lies a fence whose type nothing expects. So the usual case, where
/// the operands have exactly the expected types, needs no test of the stack's height.
class OperandStack {
 public:
  OperandStack(const Context& context, Reporter& reporter)
      : context_(context), reporter_(reporter) {}

  /// The instructions to come are those of `code`. `signature_end` is that of ir::Body.
  void read_from(const ir::Code& code, Offset signature_end = 0) {
    code_ = &code;
    signature_end_ = signature_end;
  }
  const ir::Code& code() const { return *code_; }

  void clear() {
    operands_.clear();
    frames_.clear();
  }

  void push(ir::ValType type, Span span) { operands_.push_back({type, span}); }
  void push(ir::Types types, Span span) {
    for (const ir::ValType type : types) push(type, span);
  }

  /// Takes the operands of `instr`, the last from the top. Returns the error, if it reports one.
  Report* pop(const ir::Instr& instr, ir::Types expected) {
    Operand* operand = operands_.end();
#pragma GCC unroll 2
    for (size_t i = expected.size(); i > 0; --i) {
      if ((--operand)->type != expected[i - 1]) [[unlikely]]
        return pop_inexact(instr, expected);
    }
    operands_.commit(operand);
    return nullptr;
  }
  template <std::same_as<ir::ValType>... Each>
  [[gnu::always_inline]] Report* pop(const ir::Instr& instr, Each... expected) {
    return pop(instr, ir::Types(std::array{expected...}));
  }

  /// Takes one operand of any type.
  ir::ValType pop_any(const ir::Instr& instr);
  /// Takes a reference of any type.
  ir::ValType pop_reference(const ir::Instr& instr);
  /// Checks the operands as `pop` does, but leaves them if they match. Returns whether they do.
  bool peek(const ir::Instr& instr, ir::Types expected);
  /// The type `depth` below the top, or poison if the block has no such operand.
  ir::ValType type_at(size_t depth) const {
    return depth < size() ? operands_.end()[-1 - static_cast<ptrdiff_t>(depth)].type : ir::kPoison;
  }

  /// The operands of the innermost block, from the bottom.
  std::span<const Operand> operands() const { return operands_.view().subspan(frame().height); }
  size_t size() const { return operands_.size() - frame().height; }

  /// Returns the frame, of a block without parameters or results, for the caller to complete.
  Frame& push_frame(ir::Op op, Span span) {
    push(kFence, span);
    Frame& frame = frames_.add() = {};
    frame.arm = op;
    frame.span = span;
    frame.height = static_cast<uint32_t>(operands_.size());
    return frame;
  }
  /// Checks that the current arm leaves exactly its block's results, and empties it. `end` is the
  /// place where the arm ends. Returns how many values too many it left.
  uint32_t finish_arm(Span end) {
    return size() == 0 && frame().results().empty() ? 0 : finish_arm_with_values(end);
  }
  void pop_frame() {
    operands_.truncate(frame().height - 1);
    frames_.pop_back();
  }

  Frame& frame() { return frames_.back(); }
  const Frame& frame() const { return frames_.back(); }
  std::span<const Frame> frames() const { return frames_.view(); }

  /// After an instruction that never completes.
  void make_polymorphic() {
    operands_.truncate(frame().height);
    frame().polymorphic = true;
    frame().unknown_until = 0;
  }
  /// After an instruction whose effect an error has made unknown.
  [[gnu::cold]] void lose_track(const ir::Instr& instr);

 private:
  static constexpr ir::ValType kFence = ir::kI8;

  /// Whether the top operands match the end of `expected`, as far as both go.
  bool top_matches(ir::Types expected) const;
  Report* pop_inexact(const ir::Instr& instr, ir::Types expected);
  uint32_t finish_arm_with_values(Span end);
  [[gnu::cold]] Report& report_operands(const ir::Instr& instr, ir::Types expected);
  /// These tie `report` to its likely causes, and excuse what the same mistake will lead to.
  [[gnu::cold]] void trace_missing(Report& report, const ir::Instr& instr,
                                   std::span<const Operand> found);
  [[gnu::cold]] void trace_mismatch(Report& report, const ir::Instr& instr, ir::Types expected,
                                    std::span<const Operand> found);
  [[gnu::cold]] uint32_t report_results(Span end);
  [[gnu::cold]] uint32_t report_leftovers(std::span<const Operand> leftovers);
  [[gnu::cold]] void offer_results(Report& report) const;
  [[gnu::cold]] Report& report_misfolding(const Misfolding& misfolding);
  bool excuse_missing(size_t count);
  bool shows_all_operands(const ir::Instr& instr) const;
  std::string describe(ir::Types types) const;
  std::string describe(std::span<const Operand> operands) const;
  std::string describe_frame() const;

  const Context& context_;
  Reporter& reporter_;
  const ir::Code* code_ = nullptr;
  Offset signature_end_ = 0;
  Buffer<Operand, 32> operands_;
  Buffer<Frame, 16> frames_;
};

}  // namespace watc::validate
