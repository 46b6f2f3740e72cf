#include "common/rows.h"

namespace watc {

Offset row_end(Source source, Offset offset, Offset reach) {
  for (; reach > 0 && offset < source.size() && !is_row_end(source[offset]); --reach) ++offset;
  return offset;
}

Offset row_start(Source source, Offset offset, Offset reach) {
  const Offset start = source.start();
  for (; reach > 0 && offset > start && !is_row_end(source[offset - 1]); --reach) --offset;
  return offset;
}

Offset after_blanks(Source source, Offset offset) {
  while (is_blank(source[offset])) ++offset;
  return offset;
}

std::optional<uint32_t> indentation_before(Source source, Offset offset) {
  constexpr uint32_t kTabWidth = 4;
  const Offset start = source.start();
  uint32_t width = 0;
  for (; offset > start && is_blank(source[offset - 1]); --offset) {
    width += source[offset - 1] == '\t' ? kTabWidth : 1;
  }
  if (offset > start && !is_row_end(source[offset - 1])) return std::nullopt;
  return width;
}

}  // namespace watc
