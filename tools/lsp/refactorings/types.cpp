// Other ways to write a type.

#include <algorithm>

#include "common/message.h"
#include "tools/lsp/describe.h"
#include "tools/lsp/features/features.h"
#include "tools/lsp/refactorings/site.h"

namespace watc::lsp {

using text::Keyword;

/// `(type $t)` becomes `(type $t) (param i32) (result i32)`.
Offer spell_out_signature(const Site& site) {
  if (site.form.head.keyword != Keyword::Type || site.form.items.size() != 1) return {};
  const auto use = site.snapshot.occurrence_at(site.form.items[0].span.begin);
  if (!use || use->role != text::Occurrence::Role::Use || use->symbol.space != ir::Space::Type ||
      !site.snapshot.is_sound(site.snapshot.definition(use->symbol).value())) {
    return {};
  }
  const std::vector<text::Token>& siblings = site.parent.items;
  const auto next = std::ranges::upper_bound(siblings, site.form.span, {}, &text::Token::span);
  const bool is_spelt_out = next != siblings.end() &&
                            (is_group(*next, Keyword::Param) || is_group(*next, Keyword::Result));
  const std::string signature = signature_text(site.snapshot, {use->symbol.index});
  if (is_spelt_out || signature.empty()) return {};
  return {{"Write out the parameters and results",
           Refactoring::Kind::Inline,
           {{Span::at(site.form.span.end), " " + signature}}}};
}

/// `(ref null func)` becomes `funcref`.
Offer abbreviate_reference(const Site& site) {
  const std::vector<text::Token>& items = site.form.items;
  if (site.form.head.keyword != Keyword::Ref || items.size() != 2) return {};
  const auto heap = text::heap_of(items[1].keyword);
  if (!heap) return {};
  const std::string word = site.snapshot.describe().type(ir::ref_null(*heap));
  return {{message("Shorten to '{}'", word), {}, {replacement(site.source, site.form.span, word)}}};
}

/// For a global that nothing sets, and that no other module can reach.
Offer remove_mut(const Site& site) {
  const Snapshot& snapshot = site.snapshot;
  const ir::Symbol global{ir::Space::Global, 0, site.field.index};
  if (site.form.head.keyword != Keyword::Mut || site.field.keyword != Keyword::Global ||
      !snapshot.external_name(global).empty() || !snapshot.is_sound(site.source.span()) ||
      !writes_to(snapshot, global).empty()) {
    return {};
  }
  return {{"Remove 'mut', as nothing sets the global",
           {},
           unwrapping(site.source, site.form.span, site.form.head.span.end)}};
}

}  // namespace watc::lsp
