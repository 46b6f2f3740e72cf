#include "assembler/validate/type_system.h"

#include <algorithm>
#include <numeric>

#include "common/index_set.h"
#include "common/words.h"

namespace watc::validate {
namespace {

using ir::AbstractHeap;
using ir::HeapType;
using ir::ValType;

bool is_bottom_of_hierarchy(AbstractHeap heap) {
  return heap == AbstractHeap::None || heap == AbstractHeap::NoFunc ||
         heap == AbstractHeap::NoExtern || heap == AbstractHeap::NoExn;
}

}  // namespace

TypeSystem::TypeSystem(const ir::Module& module) : module_(module) {
  lineages_.assign(module.types.size(), {});
  IndexSet distinct_groups;
  Structure structure;
  Structure other_structure;
  const auto is_equivalent = [&](uint32_t other) {
    flatten(module.rec_groups[other], other_structure);
    return other_structure == structure;
  };
  for (uint32_t number = 0; number < module.rec_groups.size(); ++number) {
    const ir::RecGroup& group = module.rec_groups[number];
    flatten(group, structure);
    const uint64_t hash = std::accumulate(structure.begin(), structure.end(), uint64_t{1}, mix);
    const uint32_t first =
        module.rec_groups[distinct_groups.find_or_add(hash, number, is_equivalent)].first;
    for (uint32_t i = 0; i < group.count; ++i) {
      lineages_[group.first + i].canonical = first + i;
      link_to_supertype(group.first + i);
    }
  }
}

/// Equivalent groups give the same words: earlier types appear as their canonical indices, and the
/// group's own as positions in it.
void TypeSystem::flatten(const ir::RecGroup& group, Structure& words) const {
  words.clear();
  const auto add_count = [&](size_t count) { words.push_back(static_cast<uint32_t>(count)); };
  const auto add_index = [&](ir::TypeIdx index) {
    const bool earlier = index.value < group.first;
    words.push_back(earlier ? lineages_[index.value].canonical * 2
                            : (index.value - group.first) * 2 + 1);
  };
  const auto add_type = [&](ValType type) {
    words.push_back(type.heap().is_index() ? static_cast<uint32_t>(type.kind()) : type.bits());
    if (type.heap().is_index()) add_index(type.heap().index());
  };
  for (const ir::SubType& type : std::span(module_.types).subspan(group.first, group.count)) {
    words.push_back(static_cast<uint32_t>(type.composite) * 2 + (type.is_final ? 1 : 0));
    add_count(type.supertypes.size());
    std::ranges::for_each(type.supertypes, add_index);
    add_count(type.signature.param_count);
    add_count(type.signature.types.size() + type.fields.size());
    std::ranges::for_each(type.signature.types, add_type);
    for (const ir::FieldType& field : type.fields) {
      words.push_back(field.is_mutable ? 1 : 0);
      add_type(field.type);
    }
  }
}

void TypeSystem::link_to_supertype(uint32_t index) {
  Lineage& lineage = lineages_[index];
  lineage.parent = lineage.jump = index;
  const auto& supertypes = module_.types[index].supertypes;
  if (supertypes.empty() || supertypes.front().value >= index) return;
  lineage.parent = supertypes.front().value;
  const Lineage& parent = lineages_[lineage.parent];
  const Lineage& beyond = lineages_[parent.jump];
  lineage.depth = parent.depth + 1;
  const bool equal_strides =
      parent.depth - beyond.depth == beyond.depth - lineages_[beyond.jump].depth;
  lineage.jump = equal_strides ? beyond.jump : lineage.parent;
}

bool TypeSystem::descends_from(uint32_t sub, uint32_t super) const {
  const uint32_t depth = lineages_[super].depth;
  while (lineages_[sub].depth > depth) {
    const Lineage& lineage = lineages_[sub];
    sub = lineages_[lineage.jump].depth >= depth ? lineage.jump : lineage.parent;
  }
  const auto& root_supertypes = module_.types[sub].supertypes;
  return lineages_[sub].canonical == lineages_[super].canonical ||
         (!root_supertypes.empty() && root_supertypes.front().poisoned());
}

AbstractHeap TypeSystem::abstraction(HeapType heap) const {
  if (!heap.is_index()) return heap.abstract();
  if (heap.index().value >= module_.types.size()) return AbstractHeap::Bottom;
  switch (module_.types[heap.index().value].composite) {
    case ir::Composite::Func: return AbstractHeap::Func;
    case ir::Composite::Struct: return AbstractHeap::Struct;
    case ir::Composite::Array: return AbstractHeap::Array;
    case ir::Composite::Poison: break;
  }
  return AbstractHeap::Bottom;
}

HeapType TypeSystem::top(HeapType heap) const {
  switch (abstraction(heap)) {
    case AbstractHeap::Func:
    case AbstractHeap::NoFunc: return AbstractHeap::Func;
    case AbstractHeap::Extern:
    case AbstractHeap::NoExtern: return AbstractHeap::Extern;
    case AbstractHeap::Exn:
    case AbstractHeap::NoExn: return AbstractHeap::Exn;
    case AbstractHeap::Any:
    case AbstractHeap::Eq:
    case AbstractHeap::I31:
    case AbstractHeap::Struct:
    case AbstractHeap::Array:
    case AbstractHeap::None: return AbstractHeap::Any;
    case AbstractHeap::Bottom: break;
  }
  return AbstractHeap::Bottom;
}

bool TypeSystem::matches(HeapType sub, HeapType super) const {
  const AbstractHeap lower = abstraction(sub);
  const AbstractHeap upper = abstraction(super);
  if (lower == AbstractHeap::Bottom || upper == AbstractHeap::Bottom) return true;
  if (is_bottom_of_hierarchy(lower)) return top(sub) == top(super);
  if (super.is_index())
    return sub.is_index() && descends_from(sub.index().value, super.index().value);
  if (lower == upper || super == top(sub)) return true;
  return upper == AbstractHeap::Eq && lower != AbstractHeap::Any && top(sub) == AbstractHeap::Any;
}

bool TypeSystem::matches_unequal(ValType sub, ValType super) const {
  if (sub.poisoned() || super.poisoned()) return true;
  return sub.is_ref() && super.is_ref() && (super.nullable() || !sub.nullable()) &&
         matches(sub.heap(), super.heap());
}

bool TypeSystem::matches(ir::Types sub, ir::Types super) const {
  return std::ranges::equal(sub, super, [&](ValType a, ValType b) { return matches(a, b); });
}

bool TypeSystem::matches(const ir::FieldType& sub, const ir::FieldType& super) const {
  return sub.is_mutable == super.is_mutable && matches(sub.type, super.type) &&
         (!sub.is_mutable || matches(super.type, sub.type));
}

}  // namespace watc::validate
