#include "assembler/binary/metadata_sections.h"

#include <algorithm>
#include <array>

#include "assembler/binary/codes.h"
#include "assembler/binary/type_encoder.h"

namespace watc::binary {
namespace {

using ir::Space;

/// Splits `items` where `key` changes.
template <class T, class Key>
std::vector<std::span<const T>> runs_of(const std::vector<T>& items, Key key) {
  std::vector<std::span<const T>> runs;
  for (auto begin = items.begin(); begin != items.end();) {
    const auto end =
        std::find_if(begin, items.end(), [&](const T& item) { return key(item) != key(*begin); });
    runs.emplace_back(begin, end);
    begin = end;
  }
  return runs;
}

void put_name_map(Bytes& out, std::span<const ir::DebugName* const> names) {
  put_vector(out, names, [&](const ir::DebugName* name) {
    put_unsigned(out, name->symbol.index);
    put_name(out, name->text);
  });
}

Bytes subsection_for(Space space, const ir::Module& module) {
  std::vector<const ir::DebugName*> names;
  for (const ir::DebugName& name : module.debug_names) {
    if (name.symbol.space == space) names.push_back(&name);
  }
  Bytes out;
  if (names.empty()) return out;
  if (static_cast<size_t>(space) < ir::kModuleSpaces) {
    put_name_map(out, names);
    return out;
  }
  const auto owner = [](const ir::DebugName* name) { return name->symbol.owner; };
  put_vector(out, runs_of(names, owner), [&](std::span<const ir::DebugName* const> run) {
    put_unsigned(out, owner(run.front()));
    put_name_map(out, run);
  });
  return out;
}

}  // namespace

std::optional<ir::CustomSection> name_section(const ir::Module& module) {
  if (!module.debug_name && module.debug_names.empty()) return std::nullopt;
  ir::CustomSection section{"name", {}, {}, {}};
  const auto put_subsection = [&](size_t id, const Bytes& contents) {
    if (contents.empty()) return;
    put_unsigned(section.payload, id);
    put_sized(section.payload, contents.view());
  };
  Bytes module_name;
  if (module.debug_name) put_name(module_name, *module.debug_name);
  put_subsection(0, module_name);
  for (size_t i = 0; i < kNamedSpaces.size(); ++i)
    put_subsection(i + 1, subsection_for(kNamedSpaces[i], module));
  return section;
}

std::optional<ir::CustomSection> branch_hint_section(std::span<EncodedCode* const> code) {
  std::vector<PlacedHint> hints;
  for (const EncodedCode* part : code)
    hints.insert(hints.end(), part->hints.begin(), part->hints.end());
  if (hints.empty()) return std::nullopt;
  ir::CustomSection section{"metadata.code.branch_hint", {}, {}, {}};
  Bytes& out = section.payload;
  const auto function = [](const PlacedHint& hint) { return hint.function; };
  put_vector(out, runs_of(hints, function), [&](std::span<const PlacedHint> run) {
    put(out, run.front().function);
    put_vector(out, run, [&](const PlacedHint& hint) {
      put_unsigned(out, hint.offset);
      put_sized(out, std::array{static_cast<uint8_t>(hint.hint == ir::BranchHint::Likely)});
    });
  });
  return section;
}

std::vector<std::string_view> names_in(const ir::Module& module, Space space) {
  std::vector<std::string_view> names(module.count(space));
  for (const ir::DebugName& name : module.debug_names) {
    if (name.symbol.space == space) names[name.symbol.index] = name.text;
  }
  return names;
}

}  // namespace watc::binary
