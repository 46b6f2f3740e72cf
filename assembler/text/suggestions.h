#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "assembler/text/keywords.h"

// What an unknown word was meant to be.
namespace watc::text {

/// Today's name for one from before the standard, such as `get_local` or `i32.trunc_s/f32`.
std::optional<Keyword> modern_name(std::string_view word);

struct InstructionGuess {
  /// Op::Poison if no one instruction is clearly meant.
  ir::Op op = ir::Op::Poison;
  /// What to say after the message, if "did you mean" that instruction is not it.
  std::string advice;
};

InstructionGuess guess_instruction(std::string_view word);

/// The one of `candidates` that `word` is a misspelling of, or another language's word for.
std::optional<Keyword> guess_keyword(std::string_view word, std::span<const Keyword> candidates);

/// The keywords that are value types.
std::span<const Keyword> value_type_keywords();
std::span<const Keyword> heap_type_keywords();

/// Whether an unknown word is more likely a wrong type than a name without its `$`.
bool resembles_type(std::string_view word);

}  // namespace watc::text
