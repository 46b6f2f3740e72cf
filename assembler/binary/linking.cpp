#include "assembler/binary/linking.h"

#include <array>
#include <unordered_set>

#include "assembler/binary/metadata_sections.h"
#include "common/message.h"

namespace watc::binary {
namespace {

using ir::Space;

constexpr uint8_t kLinkingVersion = 2;
constexpr uint8_t kSymbolTable = 8;
constexpr uint8_t kTypeRelocation = 6;

// The flags of a symbol.
constexpr unsigned kLocal = 0x02;
constexpr unsigned kHidden = 0x04;
constexpr unsigned kUndefined = 0x10;
constexpr unsigned kExported = 0x20;
constexpr unsigned kExplicitName = 0x40;
constexpr unsigned kNoStrip = 0x80;

struct SymbolKind {
  Space space;
  uint8_t code;
  uint8_t relocation;
};

constexpr auto kSymbolKinds = std::to_array<SymbolKind>(
    {{Space::Func, 0, 0}, {Space::Global, 2, 7}, {Space::Tag, 4, 10}, {Space::Table, 5, 20}});

const SymbolKind& kind_of(Space space) {
  return *std::ranges::find(kSymbolKinds, space, &SymbolKind::space);
}

/// Gives a symbol to each import, to each export, and to each definition under its `$name`. So
/// other objects can call an exported function by either of its names.
class SymbolTable {
 public:
  SymbolTable(const ir::Module& module, const Encoding& encoding) {
    const auto has_symbols = [&](Space space) {
      return space != Space::Memory && (space != Space::Table || encoding.relocates_tables());
    };
    for (const SymbolKind& kind : kSymbolKinds)
      numbers(kind.space).resize(module.count(kind.space), kNone);
    for (const ir::Import& import : module.imports) {
      if (has_symbols(import.space)) add_import(import);
    }
    for (const ir::Export& exported : module.exports) {
      if (!has_symbols(exported.space)) continue;
      taken_.insert(exported.name);
      add(exported.space, exported.index, kExported | kNoStrip | kHidden, exported.name);
    }
    for (const SymbolKind& kind : kSymbolKinds) {
      if (has_symbols(kind.space)) add_definitions(module, kind.space);
    }
  }

  /// An index that is out of range, as an unchecked module may have, gets no symbol's number.
  uint32_t number(Space space, uint32_t index) const {
    const std::vector<uint32_t>& all = numbers_[static_cast<size_t>(space)];
    return index < all.size() ? all[index] : kNone;
  }

  Bytes linking_section() const {
    Bytes table;
    put_unsigned(table, count_);
    table.append(entries_.view());
    Bytes out;
    out.append(std::array{kLinkingVersion, kSymbolTable});
    put_sized(out, table.view());
    return out;
  }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  std::vector<uint32_t>& numbers(Space space) { return numbers_[static_cast<size_t>(space)]; }

  void add(Space space, uint32_t index, unsigned flags, std::optional<std::string_view> name) {
    if (index < numbers(space).size() && number(space, index) == kNone)
      numbers(space)[index] = count_;
    ++count_;
    entries_.push_back(kind_of(space).code);
    put_unsigned(entries_, flags);
    put_unsigned(entries_, index);
    if (name) put_name(entries_, *name);
  }

  /// If no object defines a symbol with an explicit name, the linker keeps its import. That suits
  /// what comes from the host, while a missing "env" symbol is an error, as it is in C.
  void add_import(const ir::Import& import) {
    const bool is_new = taken_.insert(import.name).second;
    if (is_new && import.module == "env")
      return add(import.space, import.index, kUndefined, std::nullopt);
    add(import.space, import.index, kUndefined | kExplicitName,
        is_new ? import.name : message("{}.{}", import.module, import.name));
  }

  void add_definitions(const ir::Module& module, Space space) {
    const std::vector<std::string_view> names = names_in(module, space);
    for (uint32_t index = module.import_count(space); index < names.size(); ++index) {
      const std::string_view name = names[index];
      // Linkers allow a table only one symbol.
      if (space == Space::Table && number(space, index) != kNone) continue;
      if (!name.empty() && taken_.insert(name).second) {
        add(space, index, 0, name);
      } else if (number(space, index) == kNone) {
        add(space, index, kLocal, name.empty() ? message("{}{}", ir::noun(space), index) : name);
      }
    }
  }

  Bytes entries_;
  uint32_t count_ = 0;
  std::array<std::vector<uint32_t>, ir::kModuleSpaces> numbers_;
  std::unordered_set<std::string_view> taken_;
};

Bytes code_relocations(const Layout& layout, const SymbolTable& symbols) {
  size_t count = 0;
  for (const CodeMap& map : layout.code) count += map.relocations.size();
  Bytes out;
  if (count == 0) return out;
  put_unsigned(out, layout.code_section);
  put_unsigned(out, count);
  for (const CodeMap& map : layout.code) {
    for (const PlacedFunction& function : map.functions) {
      for (const auto [offset, space, index] : function.relocations.of(map.relocations)) {
        out.push_back(space == Space::Type ? kTypeRelocation : kind_of(space).relocation);
        put_unsigned(out, map.address(function) + offset);
        put_unsigned(out, space == Space::Type ? index : symbols.number(space, index));
      }
    }
  }
  return out;
}

}  // namespace

std::vector<AddedSection> linking_sections(const ir::Module& module, const Layout& layout,
                                           const Encoding& encoding) {
  const SymbolTable symbols(module, encoding);
  std::vector<AddedSection> sections;
  sections.emplace_back("linking", symbols.linking_section());
  if (Bytes relocations = code_relocations(layout, symbols); !relocations.empty())
    sections.emplace_back("reloc.CODE", std::move(relocations));
  return sections;
}

std::optional<Bytes> target_features(const ir::Module& module) {
  const bool imports_one = std::ranges::any_of(module.imports, [&](const ir::Import& import) {
    return import.space == Space::Global && module.globals[import.index].type.is_mutable;
  });
  // wasm-ld takes every exported global for a mutable one.
  const bool exports_one =
      std::ranges::count(module.exports, Space::Global, &ir::Export::space) > 0;
  if (!imports_one && !exports_one) return std::nullopt;
  Bytes out;
  put_unsigned(out, 1);
  out.push_back('+');
  put_name(out, "mutable-globals");
  return out;
}

}  // namespace watc::binary
