#include "common/locator.h"

#include <algorithm>

namespace watc {
namespace {

constexpr Offset kCheckpointDistance = 2048;

bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

/// A byte-sized sum without branches, so that the compiler vectorises a loop of known length.
[[gnu::always_inline]] inline uint8_t count_few_row_ends(const char* text, size_t size) {
  uint8_t count = 0;
  for (size_t i = 0; i < size; ++i) {
    const uint8_t lone_return = uint8_t{text[i] == '\r'} & uint8_t{text[i + 1] != '\n'};
    count = static_cast<uint8_t>(count + (uint8_t{text[i] == '\n'} | lone_return));
  }
  return count;
}

uint32_t count_row_ends(const char* text, uint32_t size) {
  constexpr uint32_t kStride = 128;
  uint32_t total = 0;
  for (; size >= kStride; text += kStride, size -= kStride)
    total += count_few_row_ends(text, kStride);
  return total + count_few_row_ends(text, size);
}

}  // namespace

Position Locator::advance(Position position, Span over) const {
  over.begin = std::min(std::max(over.begin, source_.start()), over.end);
  if (const uint32_t rows = count_row_ends(source_.data() + over.begin, over.size()); rows > 0) {
    position = {position.row + rows, 1};
    over.begin = over.end;
    while (count_few_row_ends(source_.data() + over.begin - 1, 1) == 0) --over.begin;
  }
  position.column += static_cast<uint32_t>(std::ranges::count_if(source_[over], starts_character));
  return position;
}

Position Locator::locate(Offset offset) {
  const size_t index = offset / kCheckpointDistance;
  while (checkpoints_.size() <= index) {
    const auto end = static_cast<Offset>(checkpoints_.size() * kCheckpointDistance);
    checkpoints_.push_back(advance(checkpoints_.back(), {end - kCheckpointDistance, end}));
  }
  const auto checkpoint = static_cast<Offset>(index * kCheckpointDistance);
  if (latest_offset_ < checkpoint || latest_offset_ > offset) {
    latest_offset_ = checkpoint;
    latest_ = checkpoints_[index];
  }
  latest_ = advance(latest_, {latest_offset_, offset});
  latest_offset_ = offset;
  return latest_;
}

}  // namespace watc
