#include "assembler/format/format.h"
#include "common/rows.h"
#include "tools/lsp/features/features.h"

namespace watc::lsp {
namespace {

/// The white space that starts at `offset`.
Span gap_at(std::string_view text, Offset offset) {
  Span gap = Span::at(offset);
  while (gap.end < text.size() && is_space(text[gap.end])) ++gap.end;
  return gap;
}

}  // namespace

std::vector<TextEdit> format_all(Source source) {
  format::Formatted formatted = format::format(source);
  if (!formatted.ok() || formatted.text == source.text()) return {};
  return {{source.span(), std::move(formatted.text)}};
}

/// The formatter changes only white space, so the two texts can be walked in step, gap by gap.
std::vector<TextEdit> format_part(Source source, Span span) {
  const format::Formatted formatted = format::format(source);
  if (!formatted.ok()) return {};
  const std::string_view text = formatted.text;
  // A selection of whole rows ends where the next row starts, and that row is not selected.
  if (!span.empty() && span.end < source.size() && is_row_end(source[span.end - 1])) --span.end;
  std::vector<TextEdit> edits;
  for (Offset from = 0, to = 0; from <= span.end && to <= text.size();) {
    const Span old_gap = gap_at(source.text(), from);
    const Span new_gap = gap_at(text, to);
    const std::string_view space = text.substr(new_gap.begin, new_gap.size());
    if (source[old_gap] != space) {
      if (touches(span, old_gap.end)) {
        edits.push_back({old_gap, std::string(space)});
      } else if (old_gap.begin < span.end && is_blank(source[old_gap.begin])) {
        // The gap leads out of the selection, so only the blanks that end its last row go.
        const Offset end = row_end(source, old_gap.begin, old_gap.size());
        if (end < old_gap.end && touches(span, end)) edits.push_back({{old_gap.begin, end}, ""});
      }
    }
    from = old_gap.end + 1;
    to = new_gap.end + 1;
  }
  return edits;
}

}  // namespace watc::lsp
