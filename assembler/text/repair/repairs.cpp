#include "assembler/text/repair/repairs.h"

#include <algorithm>
#include <unordered_set>

#include "assembler/diagnostics/catalog.h"
#include "common/rows.h"

namespace watc::text {
namespace {

template <class... Kinds>
bool is_any_of(const Diagnostic& diagnostic, const Kinds&... kinds) {
  return ((diagnostic.code == kinds.code) || ...);
}

/// A `$name` that stands in the wrong place defines nothing, and that is its uses' only fault.
void discard_uses_of_lost_names(Reporter& parse, Source source) {
  std::unordered_set<std::string_view> lost;
  for (const Report& report : parse.reports()) {
    const Diagnostic& found = report.diagnostic;
    if (is_any_of(found, diag::kExpectedToken, diag::kMisplaced, diag::kBareOperand) &&
        source[found.span.begin] == '$' && found.fixes.empty()) {
      lost.insert(source[found.span]);
    }
  }
  parse.discard_if([&](const Diagnostic& found) {
    return found.code.starts_with("unknown-") && lost.contains(source[found.span]);
  });
}

/// Replaces all that the lost end of the text could mend with one error.
void report_cut(const Repairs::Cut& cut, Source source, Reporter& reporter) {
  const auto end = static_cast<Offset>(source.text().find_last_not_of(" \t\r\n") + 1);
  std::unordered_set<Offset> open_heads;
  Span field{cut.last_row, end};
  for (const Span opener : cut.openers) {
    if (opener.empty() || source[opener] == "(module") continue;
    open_heads.insert(opener.begin + (source[opener.begin] == '(' ? 1 : 0));
    field = std::min(field, opener);
  }
  reporter.discard_if([&](const Diagnostic& found) {
    const Offset at = found.span.begin;
    const bool may_be_defined_later =
        found.fixes.empty() &&
        is_any_of(found, diag::kUnknownFunction, diag::kUnknownGlobal, diag::kUnknownMemory,
                  diag::kUnknownTable, diag::kUnknownData);
    const bool is_in_last_word =
        std::ranges::all_of(source[{std::min(at, end), end}].substr(0, 100), is_idchar);
    return may_be_defined_later || is_in_last_word || open_heads.contains(at) ||
           (at >= field.begin && is_any_of(found, diag::kLeftoverValue, diag::kOperandCount)) ||
           (at >= cut.last_row && is_any_of(found, diag::kUnclosedString, diag::kExpectedToken,
                                            diag::kTypeMismatch, diag::kExtraParen));
  });
  reporter
      .report(diag::kMissingParen, Span::at(end), ")",
              "at the end of the text, which seems to be cut off")
      .note(field, "this is not finished");
}

template <class T>
void sort_and_deduplicate(std::vector<T>& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

}  // namespace

void Suspects::add_from(const Reporter& reporter) {
  for (const Report& report : reporter.reports()) {
    const Diagnostic& found = report.diagnostic;
    if (is_any_of(found, diag::kUnclosedComment)) unclosed_comments.push_back(found.span.begin);
    if (is_any_of(found, diag::kUnclosedString)) unclosed_strings.push_back(found.span.begin);
    if (is_any_of(found, diag::kMissingParen, diag::kExtraParen, diag::kMissingEnd,
                  diag::kUnmatchedKeyword, diag::kMissingThen, diag::kExpectedToken,
                  diag::kMisplaced, diag::kBareOperand, diag::kForeignComment)) {
      misplaced_tokens.push_back(found.span.begin);
    }
  }
}

Reporter& Repairs::add(Patch patch) {
  pending_.push_back(patch);
  return reporter_;
}

void Repairs::doubt_rows(Source source, Span span) {
  // A row of any length is read only this far.
  constexpr Offset kReach = 200;
  const Span before{row_start(source, span.begin, kReach), span.begin};
  const Span after{span.end, row_end(source, span.end, kReach)};
  // Another function on the same row is not in doubt.
  const size_t own = source[before].rfind("(func");
  const size_t next = std::min<size_t>(source[after].find("(func"), after.size());
  doubtful_rows_.push_back(
      {before.begin + static_cast<Offset>(own == std::string_view::npos ? 0 : own + 1),
       after.begin + static_cast<Offset>(next) + 1});
}

void Repairs::publish() {
  patches_.insert(patches_.end(), pending_.begin(), pending_.end());
  pending_.clear();
  std::ranges::sort(patches_);
}

bool Repairs::extend(Input input, std::span<const Field> fields, Suspects suspects) {
  const size_t before = patches_.size();
  const auto apply = [&] {
    publish();
    input.patches = patches_;
  };
  if (!suspects.unclosed_comments.empty())
    close_comments(input, std::ranges::min(suspects.unclosed_comments), *this);
  apply();
  // Nothing after an unclosed comment has been read yet, so its other errors mean nothing.
  if (patches_.size() > before) return true;
  sort_and_deduplicate(suspects.unclosed_strings);
  close_strings(input, suspects.unclosed_strings, *this);
  apply();
  sort_and_deduplicate(suspects.misplaced_tokens);
  balance_brackets(input, fields, suspects.misplaced_tokens, *this);
  apply();
  return patches_.size() > before;
}

bool Repairs::only_ends_changed() const {
  return std::ranges::all_of(reporter_.reports(), [](const Report& report) {
    return is_any_of(report.diagnostic, diag::kMissingEnd, diag::kUnmatchedKeyword);
  });
}

Reporter Repairs::merge_into(Reporter parse, Source source) {
  discard_uses_of_lost_names(parse, source);
  std::ranges::sort(doubtful_rows_);
  parse.discard_if([&](const Diagnostic& found) {
    const auto after = std::ranges::upper_bound(doubtful_rows_, found.span.begin, {}, &Span::begin);
    return after != doubtful_rows_.begin() && after[-1].contains(found.span.begin) &&
           is_any_of(found, diag::kTypeMismatch, diag::kMissingOperand, diag::kLeftoverValue,
                     diag::kOperandCount, diag::kExpectedToken);
  });
  reporter_.absorb(std::move(parse));
  if (cut_) report_cut(*cut_, source, reporter_);
  return std::move(reporter_);
}

}  // namespace watc::text
