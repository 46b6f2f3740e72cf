// `(param i32 i64)` and `(param i32) (param i64)`, and the same for results, locals and fields.

#include <algorithm>

#include "common/message.h"
#include "tools/lsp/refactorings/site.h"

namespace watc::lsp {
namespace {

using text::Keyword;

/// Whether the form declares some types and no name.
bool is_list_of_types(const Form& form) {
  const Keyword head = form.head.keyword;
  const bool declares = head == Keyword::Param || head == Keyword::Result ||
                        head == Keyword::Local || head == Keyword::Field;
  return declares && !form.items.empty() && form.items[0].kind != text::TokenKind::Id &&
         form.items[0].kind != text::TokenKind::Annotation;
}

/// The lists of the site's kind that stand in a row with it. A selection limits them to those that
/// it reaches.
std::vector<Form> run_of_lists(const Site& site) {
  const bool is_limited = site.selection.end > site.form.span.end;
  std::vector<Form> run;
  for (const text::Token& item : site.parent.items) {
    if (is_limited && item.span.end <= site.selection.begin) continue;
    if (is_limited && item.span.begin >= site.selection.end) break;
    Form form;
    if (is_group(item, site.form.head.keyword)) form = read_form(site.snapshot, item.span.begin);
    if (is_list_of_types(form)) {
      run.push_back(std::move(form));
    } else if (item.span.begin > site.form.span.begin) {
      break;
    } else {
      run.clear();
    }
  }
  return run;
}

}  // namespace

Offer split_group(const Site& site) {
  const std::vector<text::Token>& types = site.form.items;
  if (!is_list_of_types(site.form) || types.size() < 2) return {};
  const std::string_view keyword = site.source[site.form.head.span];
  Refactoring split{message("Split into one '{}' for each type", keyword), {}, {}};
  for (size_t i = 1; i < types.size(); ++i) {
    split.edits.push_back({Span::at(types[i - 1].span.end), ")"});
    split.edits.push_back({Span::at(types[i].span.begin), message("({} ", keyword)});
  }
  return split;
}

Offer join_groups(const Site& site) {
  if (!is_list_of_types(site.form)) return {};
  const std::vector<Form> run = run_of_lists(site);
  if (run.size() < 2) return {};
  Refactoring join{message("Join into one '{}'", site.source[site.form.head.span]), {}, {}};
  for (size_t i = 1; i < run.size(); ++i) {
    const Span closer = run[i - 1].closer();
    join.edits.push_back({closer, closer.end == run[i].span.begin ? " " : ""});
    join.edits.push_back(removal_of_head(site.source, run[i].span, run[i].head.span.end));
  }
  return join;
}

}  // namespace watc::lsp
