#include "tools/lsp/refactorings/site.h"

#include <algorithm>

namespace watc::lsp {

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
