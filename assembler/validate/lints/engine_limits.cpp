#include "assembler/validate/lints/engine_limits.h"

#include <algorithm>
#include <vector>

#include "assembler/diagnostics/catalog.h"

namespace watc::validate {
namespace {

using ir::Space;

constexpr uint64_t kMillion = 1'000'000;
constexpr EngineLimit kParams{1000, "parameters"};
constexpr EngineLimit kResults{1000, "results"};
constexpr EngineLimit kFields{10'000, "fields in a struct"};
constexpr EngineLimit kSubtypeDepth{63, "supertypes above a type"};
constexpr EngineLimit kTableSize{10 * kMillion, "elements in a table"};
constexpr EngineLimit kSegmentSize{10 * kMillion, "elements in a segment"};
constexpr EngineLimit kMemoryPages{(uint64_t{1} << 37) - 1, "pages in a memory"};

/// Reports at the first item that is one too many.
template <class T>
void check_count(EngineLimit limit, std::span<const T> items, Span T::* place, Reporter& reporter) {
  if (items.size() > limit.most) limit.check(items.size(), items[limit.most].*place, reporter);
}

void check_counts(const ir::Module& module, Reporter& reporter) {
  const auto check_space = [&](EngineLimit limit, Space space, bool with_imports) {
    const auto all = std::span(module.definitions(space));
    check_count(limit, all.subspan(with_imports ? 0 : module.import_count(space)),
                &ir::Definition::head, reporter);
  };
  check_space({kMillion, "types"}, Space::Type, true);
  check_space({kMillion, "defined functions"}, Space::Func, false);
  check_space({kMillion, "defined globals"}, Space::Global, false);
  check_space({kMillion, "defined tags"}, Space::Tag, false);
  check_space({100'000, "data segments"}, Space::Data, true);
  check_space({100'000, "tables"}, Space::Table, true);
  check_space({100, "memories"}, Space::Memory, true);
  check_count({kMillion, "rec groups"}, std::span(module.rec_groups), &ir::RecGroup::span,
              reporter);
  check_count({kMillion, "imports"}, std::span(module.imports), &ir::Import::span, reporter);
  check_count({kMillion, "exports"}, std::span(module.exports), &ir::Export::span, reporter);
}

void check_types(const ir::Module& module, Reporter& reporter) {
  std::vector<uint32_t> depths(module.types.size());
  for (ir::TypeIdx index{0}; index.value < module.types.size(); ++index.value) {
    const ir::SubType& type = module.types[index.value];
    const Span head = module.definition(index).head;
    kParams.check(type.signature.params().size(), head, reporter);
    kResults.check(type.signature.results().size(), head, reporter);
    kFields.check(type.fields.size(), head, reporter);
    if (type.supertypes.empty() || type.supertypes.front().value >= index.value) continue;
    const uint32_t depth = depths[index.value] = depths[type.supertypes.front().value] + 1;
    // Only the first type that is too deep, not all those below it.
    if (depth == kSubtypeDepth.most + 1) kSubtypeDepth.check(depth, head, reporter);
  }
}

}  // namespace

void EngineLimit::check(uint64_t actual, Span span, Reporter& reporter) const {
  if (actual > most) reporter.report(diag::kEngineLimit, span, most, what, actual);
}

void check_engine_limits(const ir::Module& module, Reporter& reporter) {
  check_counts(module, reporter);
  check_types(module, reporter);
  for (const ir::Table& table : module.tables)
    kTableSize.check(table.type.limits.min, table.type.limits.span, reporter);
  for (const ir::MemoryType& memory : module.memories) {
    if (memory.page_size_log2 == 0) continue;
    kMemoryPages.check(memory.limits.max.value_or(memory.limits.min), memory.limits.span, reporter);
  }
  for (ir::ElemIdx index{0}; index.value < module.elems.size(); ++index.value) {
    kSegmentSize.check(module.elems[index.value].size(), module.definition(index).head, reporter);
  }
}

}  // namespace watc::validate
