#include <algorithm>
#include <map>

#include "common/message.h"
#include "tools/lsp/features/features.h"

namespace watc::lsp {
namespace {

using ir::Space;

/// Whether the text can use it without writing its index, so that no count would be true.
bool is_used_silently(const Snapshot& snapshot, ir::Symbol symbol, uint32_t references) {
  switch (symbol.space) {
    case Space::Memory:
    case Space::Table: return symbol.index == 0;
    case Space::Elem:
    case Space::Data: return references == 0;
    case Space::Type: return snapshot.declarations().signatures.is_implicit({symbol.index});
    default: return false;
  }
}

}  // namespace

std::vector<Lens> code_lenses(const Snapshot& snapshot) {
  struct Tally {
    uint32_t references = 0;
    bool is_exported = false;
  };
  const ir::Module& module = snapshot.module();
  std::map<ir::Symbol, Tally> tallies;
  for (const text::Occurrence& one : snapshot.occurrences()) {
    if (is_in_module(one.symbol.space))
      tallies[one.symbol].references += one.role == text::Occurrence::Role::Use ? 1U : 0U;
  }
  for (const ir::Export& entry : module.exports)
    tallies[{entry.space, 0, entry.index}].is_exported = true;

  std::vector<Lens> lenses;
  for (const auto& [symbol, tally] : tallies) {
    const auto head = snapshot.definition(symbol);
    if (!head || is_used_silently(snapshot, symbol, tally.references)) continue;
    lenses.push_back(
        {*head, counted(tally.references, "reference") + (tally.is_exported ? ", exported" : "")});
  }
  std::ranges::sort(lenses, {}, &Lens::head);
  return lenses;
}

}  // namespace watc::lsp
