// `call 3` and `call $name`.

#include <algorithm>

#include "common/message.h"
#include "tools/lsp/naming.h"
#include "tools/lsp/refactorings/site.h"

namespace watc::lsp {
namespace {

using text::Occurrence;

/// The two ways to write one index.
struct Spellings {
  std::string_view name;
  uint32_t number;
};

std::optional<Spellings> spell_label(const Site& site, const Occurrence& use) {
  if (site.function == nullptr) return {};
  // The label after `else` or `end` only repeats a name.
  const ir::Instr* instr = site.function->instr_at(use.span.begin);
  if (instr != nullptr && ir::divides_block(instr->op)) return {};
  const std::vector<uint32_t> labels = site.function->labels_at(use.span.begin);
  const auto target = std::ranges::find(labels, use.symbol.index);
  if (target == labels.end()) return {};
  const auto name_of = [&](uint32_t label) {
    return site.snapshot.name({ir::Space::Label, use.symbol.owner, label});
  };
  const std::string name = decoded(name_of(*target));
  const bool is_hidden = std::any_of(
      labels.begin(), target, [&](uint32_t inner) { return decoded(name_of(inner)) == name; });
  return {{is_hidden ? "" : name_of(*target), static_cast<uint32_t>(target - labels.begin())}};
}

std::optional<Spellings> spell(const Site& site, const Occurrence& use) {
  if (use.symbol.space == ir::Space::Label) return spell_label(site, use);
  // A name that is defined twice leads to the first.
  if (!site.snapshot.is_sound(site.snapshot.definition(use.symbol).value())) return {};
  return {{site.snapshot.name(use.symbol), use.symbol.index}};
}

}  // namespace

Offer swap_name_and_number(const Site& site) {
  const auto use = site.snapshot.occurrence_at(site.selection.begin);
  if (!use || use->role != Occurrence::Role::Use) return {};
  const auto spellings = spell(site, *use);
  if (!spellings) return {};
  const bool is_named = !site.snapshot.name_in(use->span).empty();
  if (!is_named && (spellings->name.empty() || must_stay_a_number(site.snapshot, *use))) return {};
  const std::string other =
      is_named ? std::to_string(spellings->number) : std::string(spellings->name);
  return {{message("Replace with the {} {}", is_named ? "index" : "name", other),
           {},
           {{use->span, other}}}};
}

}  // namespace watc::lsp
