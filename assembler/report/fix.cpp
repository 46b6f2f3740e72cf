#include "assembler/report/fix.h"

#include <algorithm>
#include <map>

#include "assembler/assemble.h"

namespace watc::report {
namespace {

/// Edits of which no two overlap or start at one place, by their start.
class EditSet {
 public:
  /// All or none.
  void add(std::span<const TextEdit> edits) {
    for (size_t i = 0; i < edits.size(); ++i) {
      if (add(edits[i])) continue;
      for (const TextEdit& added : edits.first(i)) edits_.erase(added.span.begin);
      return;
    }
  }

  Edited apply_to(Source source) const {
    Edited edited{{}, edits_.size()};
    Offset copied = 0;
    for (const auto& [begin, edit] : edits_) {
      edited.text.append(source[{copied, begin}]).append(edit->replacement);
      copied = edit->span.end;
    }
    edited.text.append(source.from(copied));
    return edited;
  }

 private:
  bool add(const TextEdit& edit) {
    const auto next = edits_.lower_bound(edit.span.begin);
    if (next != edits_.end() && next->first < edit.span.end) return false;
    if (next != edits_.begin() && std::prev(next)->second->span.end > edit.span.begin) return false;
    return edits_.emplace(edit.span.begin, &edit).second;
  }

  std::map<Offset, const TextEdit*> edits_;
};

}  // namespace

Edited apply_certain_fixes(Source source, std::span<const Diagnostic> diagnostics) {
  EditSet edits;
  for (const Diagnostic& diagnostic : diagnostics) {
    const auto fix = std::ranges::find(diagnostic.fixes, Confidence::Certain, &Fix::confidence);
    if (fix != diagnostic.fixes.end()) edits.add(fix->edits);
  }
  return edits.apply_to(source);
}

Fixed fix(Source source, Options options) {
  // Real texts need two or three. The limit keeps the time linear on any text.
  constexpr int kMostRounds = 32;
  options.encode = false;
  Fixed fixed{SourceBuffer(source.text()), 0, {}};
  for (int round = 0;; ++round) {
    fixed.diagnostics = assemble(fixed.text.source(), options).diagnostics;
    const Edited edited = apply_certain_fixes(fixed.text.source(), fixed.diagnostics);
    if (edited.edit_count == 0 || round == kMostRounds) return fixed;
    fixed.text = SourceBuffer(edited.text);
    fixed.edit_count += edited.edit_count;
  }
}

}  // namespace watc::report
