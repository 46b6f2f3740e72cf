#pragma once

#include <vector>

#include "assembler/text/input.h"

namespace watc::text {

/// Tells where a function or a data segment ends, so that the outline can skip it.
///
/// The outline is serial, and searching for those ends would be most of its time. So threads search
/// ahead, each from whatever looks like the start of a field. A wrong guess is harmless: the
/// outline asks only about a `(` that it has read as a token, and the search from there is the same
/// for all.
class GroupIndex {
 public:
  GroupIndex() = default;
  GroupIndex(const Input& input, unsigned threads);

  /// The `)` for the `(` at `open`. If it is not found, the group must be read token by token.
  Scanner::Group find_close(const Input& input, Offset open);

 private:
  /// From a `(` to its `)`, in order of their starts.
  std::vector<Span> groups_;
  /// Questions come in order, so each search starts where the last one ended.
  size_t cursor_ = 0;
};

}  // namespace watc::text
