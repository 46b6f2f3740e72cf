#include "common/edits.h"

#include "common/rows.h"

namespace watc {
namespace {

/// Whether two such characters need a space between them to be parts of two tokens.
constexpr bool would_join(char left, char right) {
  const auto separates = [](char c) { return c == '(' || c == ')' || c == ';' || is_space(c); };
  return !separates(left) && !separates(right) && right != '\0';
}

}  // namespace

std::string_view line_ending(Source source) {
  const std::string_view text = source.text();
  const size_t last = text.find_last_of("\r\n");
  if (last == std::string_view::npos) return "\n";
  if (text[last] == '\r') return "\r";
  return text.substr(0, last).ends_with('\r') ? "\r\n" : "\n";
}

std::string separator_like(Source source, Offset offset) {
  if (!indentation_before(source, offset)) return " ";
  return std::string(line_ending(source)).append(source[{row_start(source, offset), offset}]);
}

TextEdit replacement(Source source, Span span, std::string_view text) {
  const char before = span.begin > source.start() ? source[span.begin - 1] : ' ';
  std::string padded(!text.empty() && would_join(before, text.front()) ? " " : "");
  padded += text;
  if (would_join(text.empty() ? before : text.back(), source[span.end])) padded += ' ';
  return {span, std::move(padded)};
}

TextEdit removal(Source source, Span span) {
  const Offset next = after_blanks(source, span.end);
  Offset begin = span.begin;
  while (begin > source.start() && is_blank(source[begin - 1])) --begin;
  if (begin > source.start() && !is_row_end(source[begin - 1]))
    return replacement(source, {begin, span.end}, "");
  if (is_row_end(source[next]))
    return {{begin, next + (source.from(next).starts_with("\r\n") ? 2 : 1)}, ""};
  // A `)` moves up to the row before, unless a comment may end that.
  while (begin > source.start() && is_space(source[begin - 1])) --begin;
  const bool moves_up = source[next] == ')' &&
                        source[{row_start(source, begin), begin}].find(";;") == std::string::npos;
  return {{moves_up ? begin : span.begin, next}, ""};
}

TextEdit removal_of_head(Source source, Span group, Offset head_end) {
  const Span start{group.begin, after_blanks(source, head_end)};
  return is_row_end(source[start.end]) ? removal(source, start) : replacement(source, start, "");
}

std::vector<TextEdit> unwrapping(Source source, Span group, Offset head_end) {
  return {removal_of_head(source, group, head_end), removal(source, {group.end - 1, group.end})};
}

}  // namespace watc
