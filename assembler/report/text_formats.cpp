// The formats that are lines of text: short, pretty and GitHub's workflow commands.

#include <algorithm>

#include "assembler/report/formats.h"
#include "assembler/report/printable.h"
#include "assembler/report/snippet.h"
#include "common/message.h"

namespace watc::report {
namespace {

/// The parameters of an ANSI "select graphic rendition" sequence.
using Color = std::string_view;
constexpr Color kBold = "1";
constexpr Color kRed = "1;31";
constexpr Color kGreen = "1;32";
constexpr Color kYellow = "1;33";
constexpr Color kBlue = "1;34";
constexpr Color kCyan = "1;36";

Color color_of(Severity severity) { return severity == Severity::Error ? kRed : kYellow; }

std::string paint(const Context& context, Color color, std::string_view text) {
  return context.style.color ? message("\x1B[{}m{}\x1B[0m", color, text) : std::string(text);
}

/// The cells that Emacs gives to the start of a row.
size_t emacs_width(std::string_view text) {
  constexpr size_t kTabStop = 8;
  size_t cells = 0;
  while (!text.empty()) {
    const Glyph glyph = first_glyph(text);
    cells += text[0] == '\t' ? kTabStop - cells % kTabStop : glyph.width;
    text.remove_prefix(glyph.size);
  }
  return cells;
}

/// With the column in the unit that the reader expects.
Position position_for_reader(Context& context, Offset offset) {
  // Measuring a generated row of megabytes again for each error would take quadratic time.
  constexpr uint32_t kLongestMeasured = 10'000;
  const Position position = context.locator.locate(offset);
  if (context.style.editor == Editor::None || position.column > kLongestMeasured) return position;
  const Source source = context.document.source;
  const std::string_view before = source[{row_start(source, offset), offset}];
  const size_t units = context.style.editor == Editor::Vim ? before.size() : emacs_width(before);
  return {position.row, static_cast<uint32_t>(units + 1)};
}

std::string underlined_row(Context& context, Span span, Color color) {
  const bool is_whole_text = span == Span{};
  if (is_whole_text || context.style.editor != Editor::None) return {};
  const Snippet snippet = make_snippet(context.document.source, span);
  const std::string row = std::to_string(context.locator.locate(span.begin).row);
  const std::string margin(std::max<size_t>(row.size() + 1, 5), ' ');
  return message(
      "{} {}\n{} {}{}\n", paint(context, kBlue, message("{}{} |", margin.substr(row.size()), row)),
      snippet.text, paint(context, kBlue, margin + " |"), std::string(snippet.indent, ' '),
      paint(context, color, message("^{}", std::string(snippet.width - 1, '~'))));
}

/// Not in the form FILE:ROW:COLUMN, which editors would list as one more error.
std::string note_line(Context& context, const Note& note) {
  const Position at = context.locator.locate(note.span.begin);
  return message("  {} (row {}, column {}): {}", paint(context, kCyan, "note"), at.row, at.column,
                 printable(note.message));
}

/// A workflow command ends at the end of its line, and a property at a comma or a colon too.
bool is_special_in_message(char c) { return c == '%' || c == '\n'; }
bool is_special_in_property(char c) { return is_special_in_message(c) || c == ',' || c == ':'; }

}  // namespace

std::string as_short(Context& context, const Diagnostic& diagnostic) {
  const Position at = position_for_reader(context, diagnostic.span.begin);
  const std::string place =
      message("{}:{}:{}:", printable(context.document.name), at.row, at.column);
  return message(
      "{} {} {} [{}]\n", paint(context, kBold, place),
      paint(context, color_of(diagnostic.severity), message("{}:", name(diagnostic.severity))),
      paint(context, kBold, printable(diagnostic.message)), diagnostic.code);
}

std::string as_pretty(Context& context, const Diagnostic& diagnostic) {
  std::string text = as_short(context, diagnostic);
  text += underlined_row(context, diagnostic.span, color_of(diagnostic.severity));
  for (const Note& note : diagnostic.notes) {
    text += note_line(context, note) + "\n";
    text += underlined_row(context, note.span, kCyan);
  }
  const auto certain = std::ranges::find(diagnostic.fixes, Confidence::Certain, &Fix::confidence);
  if (certain != diagnostic.fixes.end()) {
    text += message("  {}: {}; 'watc fix' does this\n", paint(context, kGreen, "help"),
                    printable(certain->title));
  }
  return text;
}

std::string as_github_command(Context& context, const Diagnostic& diagnostic) {
  const Position start = context.locator.locate(diagnostic.span.begin);
  const Position end = context.locator.locate(diagnostic.span.end);
  // GitHub takes columns only within one line, and counts the last one in.
  const std::string extent = start.row == end.row ? message("col={},endColumn={}", start.column,
                                                            std::max(start.column, end.column - 1))
                                                  : message("endLine={}", end.row);
  std::string text = printable(diagnostic.message);
  for (const Note& note : diagnostic.notes) text += message("\n{}", note_line(context, note));
  return message("::{} file={},line={},{},title={}::{}\n", name(diagnostic.severity),
                 percent_encoded(printable(context.document.name), is_special_in_property),
                 start.row, extent, diagnostic.code, percent_encoded(text, is_special_in_message));
}

}  // namespace watc::report
