#pragma once

#include <vector>

#include "tools/lsp/snapshot.h"

namespace watc::lsp {

struct Region {
  enum class Kind : uint8_t { Token, Comment, Group, FlatBlock };

  Span span;
  Kind kind = Kind::Token;
  /// The `)` or `end`, for a group or a block.
  Span closer;
};

/// Visits the tokens, comments, groups and flat blocks of the repaired text, each as it ends.
/// Starts at the token boundary `from` and stops when `visit` returns false.
void visit_regions(const Snapshot& snapshot, Offset from,
                   const std::function<bool(const Region&)>& visit);

}  // namespace watc::lsp
