#pragma once

#include <cstdint>

#include "assembler/text/token.h"

namespace watc::text {

/// The loops that look at every byte, 64 at a time, compiled once for each instruction set. Each
/// handles what is common and stops at anything else, which its caller reads a character at a time.
/// `text` is that of a Source, whose zero padding stops every loop.
struct Scanner {
  /// How many elements a loop may write past its limit.
  static constexpr size_t kOvershoot = 80;

  struct Tokens {
    Token* end;
    /// Where the next token may start.
    Offset resume;
  };
  /// Writes the spans of words and parentheses from `from` on, until it reaches `limit` or meets
  /// something else. With Trivia::Skip it passes over simple comments.
  Tokens (*find_tokens)(const char* text, Offset from, Token* out, const Token* limit,
                        Trivia trivia);

  struct Group {
    bool closed;
    /// The closing parenthesis, or where the search gave up.
    Offset at;
  };
  /// Finds the `)` for the `(` at `open`. It gives up at `limit`, at a lexical error, and at a
  /// nested `(func`, which suggests that the `)` is missing.
  Group (*find_group_end)(const char* text, Offset open, Offset limit);

  /// The next `(func` or `(data`, which may be inside a comment or a string, or else `limit`.
  Offset (*guess_field_start)(const char* text, Offset from, Offset limit);

  /// From inside a string: its closing quote, or the control character that comes first.
  Offset (*find_string_end)(const char* text, Offset from);

  /// From inside a string: the first byte that is a quote, a backslash, or no printable ASCII.
  Offset (*find_unplain)(const char* text, Offset from);

  /// From inside a block comment: just after its end, or zero if it has none before `limit`.
  Offset (*find_comment_end)(const char* text, Offset from, Offset limit);

  struct Decoded {
    uint8_t* end;
    Offset resume;
  };
  /// Decodes printable ASCII and two-digit escapes in `span`, up to anything else. It may write
  /// kOvershoot bytes past their end.
  Decoded (*decode_simple_string)(const char* text, Span span, uint8_t* out);
};

/// The fastest scanner that this processor runs.
const Scanner& best_scanner();
/// The scanner for processors without vector extensions. It gives the same results.
const Scanner& portable_scanner();

}  // namespace watc::text
