#include "assembler/report/snippet.h"

#include <algorithm>

#include "assembler/report/printable.h"
#include "common/rows.h"

namespace watc::report {
namespace {

constexpr Offset kMostBytesBefore = 100;
constexpr Offset kMostBytesAfter = 100;
constexpr size_t kTabStop = 4;
constexpr std::string_view kEllipsis = "...";

bool starts_row(Source source, Offset offset) {
  return offset <= source.start() || is_row_end(source[offset - 1]);
}

bool ends_row(Source source, Offset offset) {
  return offset >= source.size() || is_row_end(source[offset]);
}

Offset first_shown(Source source, Offset anchor) {
  Offset first = anchor;
  while (!starts_row(source, first) && anchor - first < kMostBytesBefore) --first;
  if (starts_row(source, first)) return first;
  while (first < anchor && (source[first] & 0xC0) == 0x80) ++first;
  return first;
}

}  // namespace

Snippet make_snippet(Source source, Span span) {
  const Offset anchor = std::max(span.begin, source.start());
  Offset at = first_shown(source, anchor);
  Snippet snippet;
  if (!starts_row(source, at)) snippet.text = kEllipsis;
  size_t cells = snippet.text.size();

  const auto show_until = [&](Offset end) {
    while (at < std::min(end, anchor + kMostBytesAfter) && !ends_row(source, at)) {
      const size_t to_tab_stop = kTabStop - cells % kTabStop;
      const Glyph glyph = source[at] == '\t' ? Glyph{std::string(to_tab_stop, ' '), 1, to_tab_stop}
                                             : first_glyph(source.from(at));
      snippet.text += glyph.shown;
      cells += glyph.width;
      at += glyph.size;
    }
    return cells;
  };
  snippet.indent = show_until(anchor);
  snippet.width = std::max<size_t>(show_until(span.end) - snippet.indent, 1);
  show_until(source.size());
  if (!ends_row(source, at)) snippet.text += kEllipsis;
  return snippet;
}

}  // namespace watc::report
