#include "common/reporter.h"

#include <algorithm>
#include <iterator>
#include <numeric>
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
  if (first.notes.size() < kMostNotes) {
    first.notes.push_back({repeat.span, repeat.message == first.message
                                            ? "also here"
                                            : "likely the same mistake: " + repeat.message});
  }
  if (first.fixes.empty() || repeat.fixes.empty()) return;
  Fix& fix = first.fixes.front();
  if (fix.title == repeat.fixes.front().title) {
    std::ranges::copy(repeat.fixes.front().edits, std::back_inserter(fix.edits));
  }
}

/// For each report, the one that speaks for it, which may be itself.
std::vector<size_t> find_speakers(const std::vector<Report>& reports) {
  using Role = Report::Link::Role;
  std::vector<size_t> speakers(reports.size());
  std::iota(speakers.begin(), speakers.end(), size_t{0});
  const auto last_speaker = [&](size_t i) {
    while (speakers[i] != i) i = speakers[i] = speakers[speakers[i]];
    return i;
  };
  std::unordered_map<std::string_view, size_t> by_mistake;
  const auto claim = [&](size_t i, Role role) {
    for (const Report::Link& link : reports[i].links) {
      if (link.role == role) by_mistake.try_emplace(link.mistake, i);
    }
  };
  for (size_t i = 0; i < reports.size(); ++i) claim(i, Role::Explains);
  for (size_t i = 0; i < reports.size(); ++i) {
    for (const Report::Link& link : reports[i].links) {
      const auto found = by_mistake.find(link.mistake);
      if (link.role != Role::Explains && found != by_mistake.end() && speakers[i] == i)
        speakers[i] = last_speaker(found->second);
    }
    if (speakers[i] == i) claim(i, Role::Shares);
  }
  for (size_t i = 0; i < reports.size(); ++i) speakers[i] = last_speaker(i);
  return speakers;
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

Report& Report::caused_by(std::string mistake) {
  links.push_back({Link::Role::Shares, std::move(mistake)});
  return *this;
}

Report& Report::explains(std::string mistake) {
  links.push_back({Link::Role::Explains, std::move(mistake)});
  return *this;
}

Report& Report::follows_from(std::string mistake) {
  links.push_back({Link::Role::Follows, std::move(mistake)});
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

  const std::vector<size_t> speakers = find_speakers(reports_);
  for (size_t i = 0; i < reports_.size(); ++i) {
    if (speakers[i] != i) fold_into(reports_[speakers[i]].diagnostic, reports_[i].diagnostic);
  }
  std::vector<Diagnostic> diagnostics;
  for (size_t i = 0; i < reports_.size(); ++i) {
    if (speakers[i] == i) diagnostics.push_back(std::move(reports_[i].diagnostic));
  }
  return diagnostics;
}

}  // namespace watc
