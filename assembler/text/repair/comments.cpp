// Finds where unclosed block comments were meant to end.

#include "assembler/diagnostics/catalog.h"
#include "assembler/text/repair/repairs.h"
#include "common/rows.h"

namespace watc::text {
namespace {

std::vector<Offset> unmatched_openers(Source source, Offset from) {
  std::vector<Offset> open;
  for (Offset at = from; at < source.size(); ++at) {
    if (source[at] == '(' && source[at + 1] == ';') {
      open.push_back(at++);
    } else if (source[at] == ';' && source[at + 1] == ')' && !open.empty()) {
      open.pop_back();
      ++at;
    }
  }
  return open;
}

bool starts_like_code(Source source, Offset at) {
  const Offset end = word_end(source, at);
  const std::string_view word = source[{at, end}];
  const bool is_prose = word.find('.') == std::string_view::npos && is_blank(source[end]) &&
                        is_letter(source[end + 1]);
  return source[at] == '(' || source[at] == ')' || source[at] == ';' ||
         (is_instruction(keyword_named(word)) && !is_prose);
}

Offset likely_end(Source source, Offset opener) {
  // A short tag such as `(;0;)` ends at the first parenthesis or space.
  Offset at = opener + 2;
  if (!indentation_before(source, opener) && !is_space(source[at])) {
    while (is_idchar(source[at]) || source[at] == ';') ++at;
    return source[at] == ')' && source[at - 1] != ';' ? at + 1 : at;
  }
  for (;;) {
    const Offset end = row_end(source, at);
    for (at = end; is_space(source[at]);) ++at;
    if (at == source.size() || starts_like_code(source, at)) return end;
  }
}

}  // namespace

void close_comments(const Input& input, Offset first_unclosed, Repairs& repairs) {
  Offset end = 0;
  for (const Offset opener : unmatched_openers(input.source, first_unclosed)) {
    if (opener < end) continue;
    end = likely_end(input.source, opener);
    repairs.add({{opener, end}, Patch::Reading::Nothing})
        .report(diag::kUnclosedComment, {opener, opener + 2})
        .note(Span::at(end), "it seems to end here")
        .fix("close the comment", Confidence::Guess, {{Span::at(end), " ;)"}});
  }
}

}  // namespace watc::text
