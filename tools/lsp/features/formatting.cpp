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
  std::vector<TextEdit> edits;
  for (Offset from = 0, to = 0; from <= span.end && to <= text.size();) {
    const Span old_gap = gap_at(source.text(), from);
    const Span new_gap = gap_at(text, to);
    const std::string_view space = text.substr(new_gap.begin, new_gap.size());
    if (touches(span, old_gap.end) && source[old_gap] != space)
      edits.push_back({old_gap, std::string(space)});
    from = old_gap.end + 1;
    to = new_gap.end + 1;
  }
  return edits;
}

}  // namespace watc::lsp
