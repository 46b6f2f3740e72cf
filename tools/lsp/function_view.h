#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "assembler/analysis.h"
#include "assembler/validate/operand_stack.h"

namespace watc::lsp {

/// One function of an analysed text, parsed again and kept whole. The assembler keeps no bodies.
class FunctionView {
 public:
  enum class Depth : uint8_t { Header, Whole };

  struct Block {
    ir::Instr opener;
    /// The `end` or the `)`.
    Span closer;
    /// Its label is in scope after this, which for a folded `if` is the end of the condition.
    Offset scope_begin = 0;
  };

  /// Gets an instruction, and the stack before or after it.
  using Watcher = std::function<void(const ir::Instr&, const validate::OperandStack&)>;

  FunctionView(const Analysis& analysis, ir::FuncIdx function, Depth depth = Depth::Whole);

  const ir::Body& body() const { return body_; }
  /// In the order in which they run.
  std::span<const ir::Instr> instrs() const { return body_.code.instrs.view(); }
  /// In source order.
  std::span<const text::Occurrence> occurrences() const { return occurrences_; }
  /// By the index of their label's symbol.
  std::span<const Block> blocks() const { return blocks_; }

  /// The blocks that a branch at `offset` can leave, innermost first.
  std::vector<uint32_t> labels_at(Offset offset) const;
  /// What a branch at `offset` hands to `label`, if that is known.
  std::optional<ir::Types> label_types(ir::LabelIdx label, Offset offset) const;
  /// The instruction whose name or immediates hold `offset`, or null.
  const ir::Instr* instr_at(Offset offset) const;

  /// Validates the function an instruction at a time, up to `last` if there is one. Either watcher
  /// may be empty. The function's own `end` has no stack after it.
  void replay(const Watcher& before, const Watcher& after, const ir::Instr* last = nullptr) const;

 private:
  void find_blocks();

  const Analysis& analysis_;
  ir::Body body_;
  std::vector<text::Occurrence> occurrences_;
  std::vector<Block> blocks_;
};

}  // namespace watc::lsp
