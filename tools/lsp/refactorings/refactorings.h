#pragma once

#include <string>
#include <vector>

#include "tools/lsp/snapshot.h"

namespace watc::lsp {

struct Refactoring {
  enum class Kind : uint8_t { Rewrite, Inline, Extract };

  std::string title;
  Kind kind = Kind::Rewrite;
  /// They do not overlap, and they drop no comment or annotation.
  std::vector<TextEdit> edits;
};

/// What can be written another way at the start of `selection`. A field with an error gets nothing,
/// as its meaning is in doubt.
std::vector<Refactoring> refactorings(const Snapshot& snapshot, Span selection);

}  // namespace watc::lsp
