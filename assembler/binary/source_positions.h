#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "assembler/binary/layout.h"
#include "common/rows.h"

namespace watc::binary {

/// The rows of a stretch of text. Where Locator suits a few queries, this suits one for each
/// instruction, in the order of the binary, which in folded code is not that of the text.
class RowIndex {
 public:
  RowIndex() = default;
  RowIndex(Source source, Span extent);

  /// Says where the stretch starts.
  void start_at(Position start) { start_ = start; }

  Position locate(Offset offset) {
    if (offset >= row_starts_[row_ + 1]) ++row_;
    if (offset < row_starts_[row_] || offset >= row_starts_[row_ + 1]) seek(offset);
    uint32_t column = offset - row_starts_[row_] + (row_ == 0 ? start_.column : 1);
    if (!continuations_.empty()) column -= continuations_in({row_starts_[row_], offset});
    return {start_.row + row_, column};
  }

 private:
  void seek(Offset offset);
  uint32_t continuations_in(Span span) const;

  Position start_;
  /// The last is beyond every offset.
  Buffer<Offset> row_starts_;
  /// The bytes that start no character.
  std::vector<Offset> continuations_;
  uint32_t row_ = 0;
};

/// A module that has been encoded with its layout traced.
struct TracedModule {
  Source source;
  const ir::Module& module;
  const Layout& layout;
  unsigned threads = 1;

  /// Calls `work` in parallel with each position in Layout::code and the rows of that batch.
  void for_each_batch(const std::function<void(size_t, RowIndex&)>& work) const;
};

}  // namespace watc::binary
