#include "assembler/text/signature_table.h"

#include "common/words.h"

namespace watc::text {

size_t SignatureTable::Hash::operator()(const ir::Signature& signature) const {
  uint64_t hash = signature.param_count;
  for (const ir::ValType type : signature.types) hash = mix(hash, uint64_t{type.bits()} << 32);
  return hash;
}

void SignatureTable::index_explicit_types(const ir::Module& module) {
  explicit_count_ = static_cast<uint32_t>(module.types.size());
  for (const ir::RecGroup& group : module.rec_groups) {
    if (group.count != 1) continue;
    const ir::SubType& type = module.types[group.first];
    if (type.composite == ir::Composite::Func && type.is_final && type.supertypes.empty()) {
      types_.try_emplace(type.signature, ir::TypeIdx{group.first});
    }
  }
}

std::optional<ir::TypeIdx> SignatureTable::find(const ir::Signature& signature) const {
  const auto found = types_.find(signature);
  return found == types_.end() ? std::nullopt : std::optional(found->second);
}

ir::TypeIdx SignatureTable::find_or_add(const ir::Signature& signature, Span span,
                                        ir::Module& module) {
  const ir::TypeIdx next{static_cast<uint32_t>(module.types.size())};
  const auto [entry, is_new] = types_.try_emplace(signature, next);
  if (is_new) {
    module.types.push_back({ir::Composite::Func, true, {}, signature, {}});
    module.rec_groups.push_back({next.value, 1, false, span});
    module.definitions(ir::Space::Type).push_back({span, span});
  }
  return entry->second;
}

}  // namespace watc::text
