#include "common/reporter.h"

#include <algorithm>
#include <iterator>
#include <unordered_map>

namespace watc {
namespace {

bool is_error(const Report& report) { return report.diagnostic.severity == Severity::Error; }

bool repeats(const Report& first, const Report& second) {
  return first.diagnostic.span.begin == second.diagnostic.span.begin &&
         ((is_error(first) && is_error(second)) || first.diagnostic.code == second.diagnostic.code);
}

void fold_into(Diagnostic& first, const Diagnostic& repeat) {
  constexpr size_t kMostNotes = 4;
  if (first.notes.size() < kMostNotes) first.notes.push_back({repeat.span, "also here"});
  if (first.fixes.empty() || repeat.fixes.empty()) return;
  Fix& fix = first.fixes.front();
  if (fix.title == repeat.fixes.front().title) {
    std::ranges::copy(repeat.fixes.front().edits, std::back_inserter(fix.edits));
  }
}

}  // namespace

Report& Report::note(Span span, std::string text) {
  diagnostic.notes.push_back({span, std::move(text)});
  return *this;
}

Report& Report::advise(std::string_view advice) {
  diagnostic.message.append("; ").append(advice);
  return *this;
}

Report& Report::fix(std::string title, Confidence confidence, std::vector<TextEdit> edits) {
  diagnostic.fixes.push_back({std::move(title), confidence, std::move(edits)});
  return *this;
}

Report& Report::suggest(std::string_view replacement, Confidence confidence) {
  advise(message("did you mean {}?", quoted(replacement)));
  return fix(message("replace with {}", quoted(replacement)), confidence,
             {{diagnostic.span, std::string(replacement)}});
}

Report& Report::caused_by(std::string key) {
  cause = std::move(key);
  return *this;
}

Report& Reporter::add(const DiagnosticKind& kind, Span span, std::string text) {
  reports_.push_back({{kind.severity, kind.code, span, std::move(text), {}, {}}, {}});
  has_errors_ |= is_error(reports_.back());
  return reports_.back();
}

void Reporter::absorb(Reporter&& other) {
  has_errors_ |= other.has_errors_;
  std::ranges::move(other.reports_, std::back_inserter(reports_));
}

std::vector<Diagnostic> Reporter::finish() && {
  std::ranges::stable_sort(reports_, {}, [](const Report& report) {
    return std::pair(report.diagnostic.span.begin, report.diagnostic.severity);
  });
  reports_.erase(std::ranges::unique(reports_, repeats).begin(), reports_.end());

  std::vector<Diagnostic> diagnostics;
  std::unordered_map<std::string_view, size_t> first_with_cause;
  for (Report& report : reports_) {
    if (!report.cause.empty()) {
      const auto [first, is_new] = first_with_cause.try_emplace(report.cause, diagnostics.size());
      if (!is_new) {
        fold_into(diagnostics[first->second], report.diagnostic);
        continue;
      }
    }
    diagnostics.push_back(std::move(report.diagnostic));
  }
  return diagnostics;
}

}  // namespace watc
