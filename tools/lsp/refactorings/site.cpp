#include "tools/lsp/refactorings/site.h"

#include <algorithm>

namespace watc::lsp {

bool is_sound(const Snapshot& snapshot, Span span) {
  const auto is_inside = [&](const auto& other) {
    return other.span.begin <= span.end && span.begin <= other.span.end;
  };
  // The later uses of one unknown name are notes.
  return std::ranges::none_of(snapshot.analysis().input().patches, is_inside) &&
         std::ranges::none_of(snapshot.diagnostics(), [&](const Diagnostic& found) {
           return found.severity == Severity::Error &&
                  (is_inside(found) || std::ranges::any_of(found.notes, is_inside));
         });
}

Site::Site(const Snapshot& analysed, const text::Field& holder, Span selected)
    : snapshot(analysed),
      field(holder),
      source(analysed.source()),
      selection(selected),
      form(form_around(analysed, Span::at(selected.begin))),
      parent(form_around(analysed, form.span)) {
  if (const auto index = snapshot.function_at(selection.begin)) {
    function = &snapshot.function(*index);
    instr = function->instr_at(std::max(selection.begin, form.head.span.begin));
  }
}

}  // namespace watc::lsp
