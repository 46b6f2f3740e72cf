#pragma once

#include <cstdint>

#include "assembler/ir/module.h"

namespace watc::validate {

/// The spec's matching (subtyping) over a module's types. A type that is unknown or poison matches
/// everything, as its error is reported elsewhere.
class TypeSystem {
 public:
  explicit TypeSystem(const ir::Module& module);

  bool matches(ir::ValType sub, ir::ValType super) const {
    return sub == super || matches_unequal(sub, super);
  }
  bool matches(ir::HeapType sub, ir::HeapType super) const;
  bool matches(ir::Types sub, ir::Types super) const;
  bool matches(const ir::FieldType& sub, const ir::FieldType& super) const;

  /// The first type that is equivalent to `type`, which must exist.
  ir::TypeIdx canonical(ir::TypeIdx type) const { return {lineages_[type.value].canonical}; }

  /// Any, Func, Extern or Exn.
  ir::HeapType top(ir::HeapType heap) const;

 private:
  /// Where a defined type stands in its chain of supertypes.
  struct Lineage {
    /// The first type that is equivalent to this one.
    uint32_t canonical = 0;
    uint32_t depth = 0;
    uint32_t parent = 0;
    /// A farther ancestor, chosen so that any ancestor is reached in a logarithmic number of steps.
    uint32_t jump = 0;
  };

  using Structure = Buffer<uint32_t, 64>;

  void flatten(const ir::RecGroup& group, Structure& words) const;
  void link_to_supertype(uint32_t index);
  bool matches_unequal(ir::ValType sub, ir::ValType super) const;
  bool descends_from(uint32_t sub, uint32_t super) const;
  /// Func, Struct or Array for a defined type, and Bottom for an unknown one.
  ir::AbstractHeap abstraction(ir::HeapType heap) const;

  const ir::Module& module_;
  Buffer<Lineage, 16> lineages_;
};

}  // namespace watc::validate
