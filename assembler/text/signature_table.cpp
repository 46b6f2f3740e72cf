#include "assembler/text/signature_table.h"

#include "common/words.h"

namespace watc::text {

namespace {

uint64_t hash_of(const ir::Signature& signature) {
  uint64_t hash = signature.param_count;
  for (const ir::ValType type : signature.types) hash = mix(hash, uint64_t{type.bits()} << 32);
  return hash;
}

auto has(const ir::Signature& signature, const ir::Module& module) {
  return [&](uint32_t type) { return module.types[type].signature == signature; };
}

}  // namespace

void SignatureTable::index_explicit_types(const ir::Module& module) {
  explicit_count_ = static_cast<uint32_t>(module.types.size());
  for (const ir::RecGroup& group : module.rec_groups) {
    if (group.count != 1) continue;
    const ir::SubType& type = module.types[group.first];
    if (type.composite == ir::Composite::Func && type.is_final && type.supertypes.empty()) {
      types_.find_or_add(hash_of(type.signature), group.first, has(type.signature, module));
    }
  }
}

std::optional<ir::TypeIdx> SignatureTable::find(const ir::Signature& signature,
                                                const ir::Module& module) const {
  const auto found = types_.find(hash_of(signature), has(signature, module));
  return found ? std::optional(ir::TypeIdx{*found}) : std::nullopt;
}

ir::TypeIdx SignatureTable::find_or_add(const ir::Signature& signature, Span span,
                                        ir::Module& module) {
  const ir::TypeIdx next{static_cast<uint32_t>(module.types.size())};
  const ir::TypeIdx type{
      types_.find_or_add(hash_of(signature), next.value, has(signature, module))};
  if (type == next) {
    ir::SubType& added = module.types.emplace_back(ir::Composite::Func);
    added.signature.param_count = signature.param_count;
    for (const ir::ValType each : signature.types) added.signature.types.push_back(each);
    module.rec_groups.push_back({next.value, 1, false, span});
    module.definitions(ir::Space::Type).push_back({span, span});
  }
  return type;
}

}  // namespace watc::text
