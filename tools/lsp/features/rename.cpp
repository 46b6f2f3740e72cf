#include <algorithm>

#include "common/edits.h"
#include "common/message.h"
#include "tools/lsp/features/features.h"
#include "tools/lsp/forms.h"
#include "tools/lsp/naming.h"

namespace watc::lsp {
namespace {

using ir::Space;
using text::Occurrence;

/// Labels may share a name, but one block inside the other could then catch its branches.
bool can_clash(const Snapshot& snapshot, ir::Symbol a, ir::Symbol b) {
  if (a.space != Space::Label) return a != b;
  const auto blocks = snapshot.function({a.owner}).blocks();
  const auto& outer = blocks[std::min(a.index, b.index)];
  const auto& inner = blocks[std::max(a.index, b.index)];
  return a != b && inner.opener.span.begin < outer.closer.begin;
}

void check_is_free(const Snapshot& snapshot, ir::Symbol symbol, std::string_view spelling) {
  const std::string name = decoded(spelling);
  if (name.empty()) throw Refusal(message("{} is not an identifier", quoted(spelling)));
  for (ir::Symbol other{symbol.space, symbol.owner, 0}; snapshot.definition(other); ++other.index) {
    if (can_clash(snapshot, symbol, other) && decoded(snapshot.name(other)) == name)
      throw Refusal(message("another {} is named {}", ir::noun(symbol.space), quoted(spelling)));
  }
}

/// Adds a name to a definition that has none. `head` is its keyword, or the type of a variable,
/// which must then leave the group that it shares with others.
std::vector<TextEdit> give_name(const Snapshot& snapshot, Space space, Span head,
                                const std::string& name) {
  if (space != Space::Local && space != Space::Field) return {{Span::at(head.end), " " + name}};
  const Source source = snapshot.source();
  const Form group = form_around(snapshot, head);
  const auto is_type = [](const text::Token& item) {
    return item.kind != text::TokenKind::Annotation;
  };
  const auto own = std::ranges::find(group.items, head, &text::Token::span);
  if (own == group.items.end()) throw Refusal("the definition has a syntax error");
  const std::string next_group = message(") ({}", source[group.head.span]);
  const auto insertion = [&](const text::Token& after, const std::string& text) {
    return replacement(source, Span::at(after.span.end), text);
  };
  std::vector edits{std::any_of(group.items.begin(), own, is_type)
                        ? insertion(own[-1], next_group + " " + name)
                        : insertion(group.head, " " + name)};
  if (own + 1 != group.items.end()) edits.push_back(insertion(*own, next_group));
  return edits;
}

bool is_definition(const Occurrence& occurrence) {
  return occurrence.role == Occurrence::Role::Definition;
}

}  // namespace

Occurrence rename_target(const Snapshot& snapshot, Offset cursor) {
  const auto target = snapshot.occurrence_at(cursor);
  if (!target) throw Refusal("there is no name or index here");
  if (std::ranges::none_of(snapshot.occurrences_of(target->symbol), is_definition)) {
    throw Refusal(message("this {} is not written out, so there is no place for a name",
                          ir::noun(target->symbol.space)));
  }
  return *target;
}

std::vector<TextEdit> rename(const Snapshot& snapshot, Offset cursor, std::string_view name) {
  const Occurrence target = rename_target(snapshot, cursor);
  const std::string spelling = message("{}{}", name.starts_with('$') ? "" : "$", name);
  check_is_free(snapshot, target.symbol, spelling);
  // Who starts from a name leaves the numbers as they are, and who starts elsewhere wants them
  // gone.
  const bool replaces_numbers = snapshot.name_in(target.span).empty();
  std::vector<TextEdit> edits;
  for (const Occurrence& occurrence : snapshot.occurrences_of(target.symbol)) {
    const bool is_named = !snapshot.name_in(occurrence.span).empty();
    if (!is_named && is_definition(occurrence)) {
      std::ranges::move(give_name(snapshot, target.symbol.space, occurrence.span, spelling),
                        std::back_inserter(edits));
    } else if (is_named || (replaces_numbers && !must_stay_a_number(snapshot, occurrence))) {
      edits.push_back({occurrence.span, spelling});
    }
  }
  return edits;
}

}  // namespace watc::lsp
