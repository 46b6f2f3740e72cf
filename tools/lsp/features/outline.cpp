#include <algorithm>

#include "tools/lsp/describe.h"
#include "tools/lsp/features/features.h"

namespace watc::lsp {
namespace {

using ir::Space;

void add_locals(const Snapshot& snapshot, ir::FuncIdx function, OutlineEntry& entry) {
  const FunctionView header(snapshot.analysis(), function, FunctionView::Depth::Header);
  for (const ir::Local& local : header.body().locals) {
    const std::string name(snapshot.name_in(local.span));
    if (name.empty()) continue;
    entry.children.push_back(
        {Space::Local, name, snapshot.describe().type(local.type), local.span, local.span, {}});
  }
}

void add_fields(const Snapshot& snapshot, ir::TypeIdx type, OutlineEntry& entry) {
  for (ir::Symbol field{Space::Field, type.value, 0}; const auto head = snapshot.definition(field);
       ++field.index) {
    const std::string name(snapshot.name_in(*head));
    if (!name.empty())
      entry.children.push_back({Space::Field, name, type_text(snapshot, field), *head, *head, {}});
  }
}

}  // namespace

OutlineEntry outline_entry(const Snapshot& snapshot, ir::Symbol symbol) {
  const auto [extent, head] = snapshot.module().definitions(symbol.space)[symbol.index];
  // Editors insist that the one lies inside the other, also in broken text.
  const Span around{std::min(extent.begin, head.begin), std::max(extent.end, head.end)};
  return {symbol.space, title(snapshot, symbol), type_text(snapshot, symbol), around, head, {}};
}

std::vector<OutlineEntry> outline(const Snapshot& snapshot) {
  std::vector<OutlineEntry> entries;
  for (size_t i = 0; i < ir::kModuleSpaces; ++i) {
    const auto space = static_cast<Space>(i);
    const uint32_t written = space == Space::Type
                                 ? snapshot.declarations().signatures.explicit_count()
                                 : snapshot.module().count(space);
    for (uint32_t index = 0; index < written; ++index) {
      entries.push_back(outline_entry(snapshot, {space, 0, index}));
      if (space == Space::Func) add_locals(snapshot, {index}, entries.back());
      if (space == Space::Type) add_fields(snapshot, {index}, entries.back());
    }
  }
  std::ranges::sort(entries, {}, &OutlineEntry::extent);
  return entries;
}

}  // namespace watc::lsp
