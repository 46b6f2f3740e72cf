#pragma once

#include <optional>

#include "assembler/ir/module.h"

// A folded instruction with too few or too many operands is valid by itself: it takes its
// neighbour's, or leaves one of its own. The stack goes wrong only further out. These searches run
// once it has, and find the instruction to blame among those at hand.
namespace watc::validate {

struct Misfolding {
  const ir::Instr* instr;
  size_t wanted;
  size_t given;
};

/// The instruction at `span` and those after it, if it is among the latest of `code`.
std::span<const ir::Instr> instrs_from(Span span, const ir::Code& code);

/// Looks among the operands, at any depth, of `outer`, which is one of `code`'s instructions.
std::optional<Misfolding> find_misfolding_in(const ir::Instr& outer, const ir::Code& code,
                                             const ir::Module& module);

/// Looks for the operand too many that pushed aside the value which `producer` made.
std::optional<Misfolding> find_misfolding_around(Span producer, const ir::Code& code,
                                                 const ir::Module& module);

/// The function without results that `consumer` calls for one of its operands.
std::optional<ir::FuncIdx> find_resultless_operand(const ir::Instr& consumer, const ir::Code& code,
                                                   const ir::Module& module);

}  // namespace watc::validate
