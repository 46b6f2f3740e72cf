#pragma once

#include <string>
#include <vector>

#include "tools/lsp/snapshot.h"

/// Definitions, instructions and stacks, as the editor shows them.
namespace watc::lsp {

/// The `$name`, or else the quoted name under which it is imported or exported, or nothing.
std::string_view known_name(const Snapshot& snapshot, ir::Symbol symbol);

/// The known name, or else such words as "function 3".
std::string title(const Snapshot& snapshot, ir::Symbol symbol);

/// Such as "(param i32) (result i32)". Empty unless `type` is that of a function.
std::string signature_text(const Snapshot& snapshot, ir::TypeIdx type);

// These need a symbol that has a definition.
/// The type of a variable, a field or a table's elements, or poison.
ir::ValType value_type(const Snapshot& snapshot, ir::Symbol symbol);
/// The symbol's type as the text format spells it, such as "(param i32) (result i32)".
std::string type_text(const Snapshot& snapshot, ir::Symbol symbol);
/// The definition without its code, such as "(global $depth (mut i32))".
std::string declaration(const Snapshot& snapshot, ir::Symbol symbol);

/// What an instruction takes and leaves.
struct Effect {
  std::vector<std::string> takes;
  std::vector<std::string> leaves;

  /// "[i32 i32] -> [i32]".
  std::string text() const;
};

/// As the instruction table has it, with the spec's variables.
Effect effect(ir::Op op);
/// With what the immediates tell filled in. `instr` is one of `function`.
Effect effect(const Snapshot& snapshot, const ir::Instr& instr, ir::FuncIdx function);

/// The value of a number's `const` in its other notations, or nothing for another instruction.
std::string constant_text(const ir::Instr& instr);

/// The operands of the innermost block, top last. "..." stands for those that a long stack leaves
/// out, and for the bottom of one that can supply anything.
std::string stack_text(const Snapshot& snapshot, const validate::OperandStack& stack);

}  // namespace watc::lsp
