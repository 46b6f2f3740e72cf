#pragma once

#include <vector>

#include "assembler/text/token.h"
#include "tools/lsp/snapshot.h"

namespace watc::lsp {

inline constexpr text::Token kNoToken{{}, text::Keyword::Unknown, text::TokenKind::End, false};

/// A `(` before the cursor that is not closed before it, and what it holds so far.
struct OpenGroup {
  /// The word after the `(`.
  text::Token head = kNoToken;
  /// Its head, or else the last flat instruction, if no operand has come since: the instruction
  /// whose immediates may go on.
  text::Token instruction = kNoToken;
  /// Words and groups after the head.
  uint32_t items = 0;
  /// The instructions among them.
  uint32_t instructions = 0;
};

/// What the tokens before a cursor say about it. Repairs count only on earlier rows and before the
/// last of those tokens, since what they guess beyond is what the user is about to type.
struct Place {
  Place(const Snapshot& snapshot, Offset cursor);

  /// The group `depth` levels out from the cursor. At the top it is one without a head.
  const OpenGroup& group(size_t depth = 0) const;
  bool starts_group() const { return previous.kind == text::TokenKind::LParen; }

  /// The part of a word that is before the cursor, or all of a name in quotes.
  Span word;
  /// The token before that word.
  text::Token previous = kNoToken;
  /// In a comment or a string.
  bool in_prose = false;
  /// The word is the `@name` of an annotation.
  bool starts_annotation = false;

 private:
  void take(const text::Token& token);

  std::vector<OpenGroup> groups_;
};

}  // namespace watc::lsp
