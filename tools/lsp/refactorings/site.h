#pragma once

#include <optional>

#include "common/edits.h"
#include "tools/lsp/forms.h"
#include "tools/lsp/refactorings/refactorings.h"

/// What the refactorings share. They take the meaning of the text from the front end, and only its
/// layout from here.
namespace watc::lsp {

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
