#pragma once

#include <vector>

#include "assembler/text/token.h"
#include "tools/lsp/snapshot.h"

namespace watc::lsp {

/// A group of the repaired text and what it holds, one level deep and without comments.
struct Form {
  Span span;
  text::Token head{{}, text::Keyword::Unknown, text::TokenKind::End, false};
  /// After the head. A group is one item, with its whole span and the keyword of its head.
  std::vector<text::Token> items;

  Span closer() const { return {span.end - 1, span.end}; }
};

/// `begin` is that of a `(`.
Form read_form(const Snapshot& snapshot, Offset begin);

/// The innermost group of a field that holds `inner` and more, or an empty form.
Form form_around(const Snapshot& snapshot, Span inner);

inline bool is_group(const text::Token& item, text::Keyword head) {
  return item.opens() && item.keyword == head;
}

}  // namespace watc::lsp
