#pragma once

#include <optional>

#include "assembler/ir/module.h"
#include "common/index_set.h"

namespace watc::text {

/// An inline signature that the module's types may have to grow for.
struct SignatureUse {
  ir::Signature signature;
  Span span;
  /// Where it comes in the order in which implicit types are added.
  Offset order = 0;
};

/// Finds the type that an inline signature abbreviates: the first function type that is final, has
/// no supertype and is alone in its rec group, or else one that is added for it.
class SignatureTable {
 public:
  /// Takes in the module's explicit types.
  void index_explicit_types(const ir::Module& module);

  std::optional<ir::TypeIdx> find(const ir::Signature& signature, const ir::Module& module) const;
  ir::TypeIdx find_or_add(const ir::Signature& signature, Span span, ir::Module& module);

  bool is_implicit(ir::TypeIdx type) const { return type.value >= explicit_count_; }
  uint32_t explicit_count() const { return explicit_count_; }

 private:
  IndexSet types_;
  uint32_t explicit_count_ = 0;
};

}  // namespace watc::text
