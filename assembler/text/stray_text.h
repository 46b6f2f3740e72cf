#pragma once

#include <optional>

#include "assembler/text/irregular_tokens.h"

// Text that is no token at all: what it was meant to be, and how to go on after it.
namespace watc::text {

/// Reads and reports what starts with a character that starts no token.
Lexeme read_stray_text(Source source, Offset at, Reporter& reporter);

/// Reads and reports a word that has letters from outside ASCII, if the one at `at` does.
std::optional<Lexeme> read_foreign_word(Source source, Offset at, Reporter& reporter);

/// Reports the character at `at` and any repeats of it, and returns their end.
Offset report_stray_character(Source source, Offset at, Reporter& reporter);

void report_invalid_utf8(Source source, Offset at, Reporter& reporter);

}  // namespace watc::text
