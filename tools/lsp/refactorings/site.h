#pragma once

#include <optional>
#include <vector>

#include "assembler/text/token.h"
#include "tools/lsp/refactorings/refactorings.h"

/// What the refactorings share. They take the meaning of the text from the front end, and only its
/// layout from here.
namespace watc::lsp {

/// A group and what it holds, one level deep and without comments.
struct Form {
  Span span;
  text::Token head{{}, text::Keyword::Unknown, text::TokenKind::End, false};
  /// After the head. A group is one item, with its whole span and the keyword of its head.
  std::vector<text::Token> items;

  Span closer() const { return {span.end - 1, span.end}; }
};

/// `begin` is that of a `(` in sound text.
Form read_form(const Snapshot& snapshot, Offset begin);

inline bool is_group(const text::Token& item, text::Keyword head) {
  return item.opens() && item.keyword == head;
}

/// Whether the span has neither an error nor a repair.
bool is_sound(const Snapshot& snapshot, Span span);

/// A cursor in a sound field.
struct Site {
  Site(const Snapshot& analysed, const text::Field& holder, Span selected);

  const Snapshot& snapshot;
  const text::Field& field;
  Source source;
  Span selection;
  /// The innermost group at the cursor, and the one around that, which is empty for a field.
  Form form;
  Form parent;
  /// The function at the cursor and the instruction under it. Either may be null.
  const FunctionView* function = nullptr;
  const ir::Instr* instr = nullptr;
};

/// The innermost group that holds `offset`, in the site's field.
Form form_around(const Site& site, Offset offset);

/// Adds spaces where `text` would otherwise run into its neighbours.
TextEdit replacement(Source source, Span span, std::string_view text);
/// Also takes the space that would be left over, or the row if that would be left empty.
TextEdit removal(Source source, Span span);
/// Takes the start of a group, up to the first thing after its head on that row.
TextEdit removal_of_head(Source source, const Form& form);
/// What goes between the item at `offset` and a new one after it: a line ending and the same
/// indentation if the item starts its row, or else a space.
std::string separator_like(Source source, Offset offset);

using Offer = std::optional<Refactoring>;

// indices.cpp
Offer swap_name_and_number(const Site& site);
// groups.cpp
Offer split_group(const Site& site);
Offer join_groups(const Site& site);
// exports.cpp
Offer inline_export(const Site& site);
Offer extract_export(const Site& site);
Offer add_export(const Site& site);
// branches.cpp
Offer if_to_br_if(const Site& site);
Offer br_if_to_if(const Site& site);
// tail_calls.cpp
Offer make_tail_call(const Site& site);
// types.cpp
Offer spell_out_signature(const Site& site);
Offer abbreviate_reference(const Site& site);
Offer remove_mut(const Site& site);

}  // namespace watc::lsp
