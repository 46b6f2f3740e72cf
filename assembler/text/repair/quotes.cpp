// Finds which string of a row lacks a quote, and how far it was meant to reach.

#include <algorithm>

#include "assembler/diagnostics/catalog.h"
#include "assembler/text/repair/repairs.h"
#include "common/rows.h"

namespace watc::text {
namespace {

class Row {
 public:
  Row(Source source, Offset inside)
      : source_(source), span_{row_start(source, inside), row_end(source, inside)} {
    for (Offset at = span_.begin; at < span_.end; ++at) {
      if (source[at] == '"') quotes_.push_back(at);
      if (source[at] == '\\') ++at;
    }
  }

  Span span() const { return span_; }
  size_t quote_count() const { return quotes_.size(); }
  Offset quote(size_t index) const { return quotes_[index]; }

  bool can_open(Offset at) const {
    return at == span_.begin || is_blank(source_[at - 1]) || source_[at - 1] == '$';
  }
  bool can_close(Offset at) const {
    return at + 1 == span_.end || is_blank(source_[at + 1]) || source_[at + 1] == ')';
  }

  /// The quote without a partner: the first that does not start a well-shaped string.
  size_t lonely_quote() const {
    size_t index = 0;
    while (index + 2 < quotes_.size() && can_open(quotes_[index]) && can_close(quotes_[index + 1]))
      index += 2;
    return index;
  }

  /// The string that the lonely quote opens.
  Span string_from(size_t lonely) const {
    const Offset begin = quotes_[lonely];
    std::string_view text =
        source_[{begin, lonely + 1 < quotes_.size() ? quotes_[lonely + 1] : span_.end}];
    text = text.substr(0, text.find(" ;;"));
    if (holds_names()) text = text.substr(0, text.find_first_of("()"));
    return {begin, begin + static_cast<Offset>(text.find_last_not_of(" \t)") + 1)};
  }

  /// The string that the lonely quote closes.
  Span string_until(size_t lonely) const {
    Offset at = lonely > 0 ? quotes_[lonely - 1] + 1 : span_.begin;
    const Offset end = quotes_[lonely];
    if (holds_names()) {
      at += static_cast<Offset>(source_[{at, end}].find_last_of(" \t") + 1);
      return {at, end + 1};
    }
    // Pass over the `(data $name (offset ...)` that comes before the bytes.
    for (int depth = 0; at < end; ++at) {
      const char c = source_[at];
      const bool in_head =
          source_.from(at).starts_with("(data") || source_.from(at).starts_with("(@");
      if (in_head || (c == '$' && depth == 0)) {
        while (at + 1 < end && !is_blank(source_[at + 1])) ++at;
      } else if (depth == 0 && c != '(' && !is_blank(c)) {
        break;
      } else {
        depth += (c == '(' ? 1 : 0) - (c == ')' ? 1 : 0);
      }
    }
    return {at, end + 1};
  }

 private:
  /// Names have no parentheses in them, as data may.
  bool holds_names() const {
    const std::string_view head = source_[{span_.begin, quotes_.front()}];
    return head.find("(export") != std::string_view::npos ||
           head.find("(import") != std::string_view::npos ||
           head.find("(@name") != std::string_view::npos ||
           head.find("(@metadata") != std::string_view::npos;
  }

  Source source_;
  Span span_;
  std::vector<Offset> quotes_;
};

/// The end of a string that goes on over the next few rows, if this one does.
std::optional<Offset> end_on_later_row(Source source, const Row& row) {
  constexpr size_t kReach = 2000;
  const size_t distance = source.from(row.span().end).substr(0, kReach).find_first_of("\"(");
  const auto at = static_cast<Offset>(row.span().end + distance);
  if (distance == std::string_view::npos || source[at] != '"' || source[row.span().end - 1] == ')')
    return std::nullopt;
  const Row later(source, at);
  return later.quote_count() % 2 == 1 && later.can_close(at) ? std::optional(at + 1) : std::nullopt;
}

}  // namespace

void close_strings(const Input& input, std::span<const Offset> unclosed, Repairs& repairs) {
  const Source source = input.source;
  Offset done = 0;
  for (const Offset start : unclosed) {
    if (start < done) continue;
    const Row row(source, start);
    done = row.span().end;
    if (row.quote_count() == 0) continue;
    const size_t lonely = row.lonely_quote();
    const Offset quote = row.quote(lonely);
    const bool opens = row.can_open(quote) && (!row.can_close(quote) || source[quote + 1] != ')');
    Span string = opens ? row.string_from(lonely) : row.string_until(lonely);
    const auto later_end =
        opens && lonely + 1 == row.quote_count() ? end_on_later_row(source, row) : std::nullopt;
    if (later_end) done = string.end = *later_end;
    // A quoted identifier goes as a whole.
    if (opens && quote > 0 && source[quote - 1] == '$') --string.begin;

    Report& report = repairs.add({string, Patch::Reading::String})
                         .report(diag::kUnclosedString, string, opens ? "closing" : "opening");
    if (later_end) {
      report.advise("a string ends on its own row, and a line break in it is written '\\n'");
    } else {
      const Span missing = Span::at(opens ? string.end : string.begin);
      report.note(missing, "the quote seems to belong here")
          .fix("add the quote", Confidence::Guess, {{missing, "\""}});
    }
    repairs.doubt_rows(source, Span::at(quote));
  }
}

}  // namespace watc::text
