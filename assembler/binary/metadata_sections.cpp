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
Buffer<std::span<const T>, 16> runs_of(std::span<const T> items, Key key) {
  Buffer<std::span<const T>, 16> runs;
  for (auto begin = items.begin(); begin != items.end();) {
    const auto end =
        std::find_if(begin, items.end(), [&](const T& item) { return key(item) != key(*begin); });
    runs.add() = {begin, end};
    begin = end;
  }
  return runs;
}

using Name = ir::DebugNames::Entry;

void put_names(Bytes& out, Space space, const ir::DebugNames& all) {
  Buffer<const Name*, 64> names;
  for (const Name& name : all.entries()) {
    if (name.symbol.space == space) names.push_back(&name);
  }
  const auto put_name_map = [&](std::span<const Name* const> some) {
    put_vector(out, some, [&](const Name* name) {
      put_unsigned(out, name->symbol.index);
      put_name(out, all.text(*name));
    });
  };
  if (static_cast<size_t>(space) < ir::kModuleSpaces) return put_name_map(names);
  const auto owner = [](const Name* name) { return name->symbol.owner; };
  put_vector(out, runs_of(names.view(), owner), [&](std::span<const Name* const> run) {
    put_unsigned(out, owner(run.front()));
    put_name_map(run);
  });
}

}  // namespace

Bytes name_section(const ir::Module& module) {
  Bytes out;
  if (!module.debug_name && module.debug_names.entries().empty()) return out;
  Bytes contents;
  const auto end_subsection = [&](size_t id) {
    put_unsigned(out, id);
    put_sized(out, contents.view());
    contents.clear();
  };
  if (module.debug_name) {
    put_name(contents, *module.debug_name);
    end_subsection(0);
  }
  std::array<bool, kNamedSpaces.size()> has_names{};
  for (const Name& name : module.debug_names.entries())
    has_names[static_cast<size_t>(name.symbol.space)] = true;
  for (size_t i = 0; i < kNamedSpaces.size(); ++i) {
    if (!has_names[static_cast<size_t>(kNamedSpaces[i])]) continue;
    put_names(contents, kNamedSpaces[i], module.debug_names);
    end_subsection(i + 1);
  }
  return out;
}

std::optional<ir::CustomSection> branch_hint_section(std::span<EncodedCode* const> code) {
  std::vector<PlacedHint> hints;
  for (const EncodedCode* part : code)
    hints.insert(hints.end(), part->hints.begin(), part->hints.end());
  if (hints.empty()) return std::nullopt;
  ir::CustomSection section{"metadata.code.branch_hint", {}, {}, {}};
  Bytes& out = section.payload;
  const auto function = [](const PlacedHint& hint) { return hint.function; };
  put_vector(out, runs_of<PlacedHint>(hints, function), [&](std::span<const PlacedHint> run) {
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
  for (const Name& name : module.debug_names.entries()) {
    if (name.symbol.space == space) names[name.symbol.index] = module.debug_names.text(name);
  }
  return names;
}

}  // namespace watc::binary
