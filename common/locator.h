#pragma once

#include <vector>

#include "common/rows.h"
#include "common/source.h"

namespace watc {

/// Turns offsets into rows and columns. It reads the text once, only as far as it is asked, and
/// keeps a checkpoint every few kilobytes, so a query is cheap in any order and on any row length.
class Locator {
 public:
  explicit Locator(Source source) : source_(source) {}

  Position locate(Offset offset);

 private:
  Position advance(Position position, Span over) const;

  Source source_;
  std::vector<Position> checkpoints_{Position{}};
  /// The latest answer, from which a query just after it continues.
  Offset latest_offset_ = 0;
  Position latest_;
};

}  // namespace watc
