#pragma once

#include <optional>

#include "assembler/text/input.h"
#include "assembler/text/token.h"
#include "common/reporter.h"

namespace watc::text {

/// What some bytes of the text turned out to be.
struct Lexeme {
  /// Empty if there is nothing for the parser to see.
  std::optional<Token> token;
  Offset end = 0;
};

/// Reads what the scanner leaves: strings, annotations, unusual comments and words, the end of the
/// text, and errors.
Lexeme read_irregular_token(const Input& input, Offset at, Reporter& reporter);

}  // namespace watc::text
