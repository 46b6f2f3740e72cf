#pragma once

#include <cstdint>
#include <optional>

#include "common/source.h"

namespace watc {

/// A row ends at LF, CR or CR LF.
constexpr bool is_row_end(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_space(char c) { return is_blank(c) || is_row_end(c); }

/// The offset of the line ending that follows `offset`, or the end of the text. The search stops
/// after `reach` bytes.
Offset row_end(Source source, Offset offset, Offset reach = Source::kMaxSize);

/// The start of the row that holds `offset`, with the same limit.
Offset row_start(Source source, Offset offset, Offset reach = Source::kMaxSize);

/// The first offset from `offset` on that holds no blank.
Offset after_blanks(Source source, Offset offset);

/// The width of the blanks before `offset`, if nothing else precedes it on its row.
std::optional<uint32_t> indentation_before(Source source, Offset offset);

/// Both count from 1. A column counts characters.
struct Position {
  uint32_t row = 1;
  uint32_t column = 1;

  friend bool operator==(Position, Position) = default;
};

}  // namespace watc
