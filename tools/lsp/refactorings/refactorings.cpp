#include "tools/lsp/refactorings/refactorings.h"

#include <algorithm>

#include "assembler/text/tokenizer.h"
#include "tools/lsp/refactorings/site.h"

namespace watc::lsp {
namespace {

/// Whether the edit would take away a comment or an annotation.
bool drops_a_remark(const Snapshot& snapshot, const TextEdit& edit) {
  using text::TokenKind;
  Reporter unheard;
  text::Tokenizer in(snapshot.analysis().input(), unheard, edit.span.begin, text::Trivia::Keep);
  for (; in.peek().kind != TokenKind::End && in.peek().span.begin < edit.span.end; in.advance()) {
    if (in.peek().kind == TokenKind::Comment || in.peek().kind == TokenKind::Annotation)
      return true;
  }
  return false;
}

}  // namespace

std::vector<Refactoring> refactorings(const Snapshot& snapshot, Span selection) {
  const text::Field* field = snapshot.field_from(selection.begin);
  if (field == nullptr || !field->extent.contains(selection.begin) ||
      !snapshot.is_sound(field->extent)) {
    return {};
  }
  const Site site(snapshot, *field, selection);
  std::vector<Refactoring> found;
  for (const auto attempt : {swap_name_and_number, split_group, join_groups, inline_export,
                             extract_export, add_export, if_to_br_if, br_if_to_if, make_tail_call,
                             spell_out_signature, abbreviate_reference, remove_mut}) {
    Offer offer = attempt(site);
    const auto is_lossy = [&](const TextEdit& edit) { return drops_a_remark(snapshot, edit); };
    if (!offer || std::ranges::any_of(offer->edits, is_lossy)) continue;
    std::ranges::stable_sort(offer->edits, {}, &TextEdit::span);
    found.push_back(std::move(*offer));
  }
  return found;
}

}  // namespace watc::lsp
