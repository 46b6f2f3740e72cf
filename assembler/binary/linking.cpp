#include "assembler/binary/linking.h"

#include <unordered_map>
#include <unordered_set>

#include "assembler/binary/metadata_sections.h"
#include "assembler/binary/type_encoder.h"
#include "assembler/ir/symbols.h"
#include "common/message.h"

namespace watc::binary {
namespace {

using ir::Space;
using enum ir::SymbolFlag;

constexpr uint8_t kLinkingVersion = 2;
/// The text cannot say how data is to be aligned, and nothing needs more than a v128 does.
constexpr uint8_t kDataAlignmentLog2 = 4;

template <class Kind, size_t Count>
uint8_t code_of(const std::array<Kind, Count>& kinds, Space space) {
  return std::ranges::find(kinds, space, &Kind::space)->code;
}

/// Gives a symbol to each import, to each export, and to each definition under its `$name`. So
/// other objects can call an exported function by either of its names.
class SymbolTable {
 public:
  SymbolTable(const ir::Module& module, const Object& object, const Encoding& encoding)
      : object_(object), encoding_(encoding) {
    for (const SymbolKind& kind : kSymbolKinds)
      numbers(kind.space).resize(module.count(kind.space), kNone);
    for (const ir::Import& import : module.imports) {
      if (has_symbol(import.space, import.index)) add_import(import);
    }
    for (const ir::Export& exported : module.exports) {
      if (!has_symbol(exported.space, exported.index)) continue;
      taken_.insert(exported.name);
      add(exported.space, exported.index, bit(Exported) | bit(NoStrip) | bit(Hidden),
          exported.name);
    }
    for (const auto& [global, address] : object.addresses) {
      if (!address.index) add_undefined_data(address.name);
    }
    for (const Constructor& function : object.constructors) {
      add(Space::Func, function.index.value, bit(function.is_exclusive ? Hidden : Local),
          function.name);
    }
    for (const SymbolKind& kind : kSymbolKinds) add_definitions(module, kind.space);
    // A global's relocation against data or a function asks for a global that holds the address.
    for (const auto& [global, address] : object.addresses) {
      numbers(Space::Global)[global] =
          address.index ? number(address.space, *address.index) : undefined_data_[address.name];
    }
  }

  /// An index that is out of range, as an unchecked module may have, gets no symbol's number.
  uint32_t number(Space space, uint32_t index) const {
    const std::vector<uint32_t>& all = numbers_[static_cast<size_t>(space)];
    return index < all.size() ? all[index] : kNone;
  }

  void put_into(Bytes& out) const {
    put_unsigned(out, count_);
    out.append(entries_.view());
  }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  std::vector<uint32_t>& numbers(Space space) { return numbers_[static_cast<size_t>(space)]; }

  bool has_symbol(Space space, uint32_t index) const {
    if (space == Space::Global) return !object_.addresses.contains(index);
    return space != Space::Memory && (space != Space::Table || encoding_.relocates_tables());
  }

  /// Returns the symbol's number.
  uint32_t begin_entry(Space space, unsigned flags) {
    entries_.push_back(code_of(kSymbolKinds, space));
    put_unsigned(entries_, flags);
    return count_++;
  }

  void add(Space space, uint32_t index, unsigned flags, std::optional<std::string_view> name) {
    const uint32_t symbol = begin_entry(space, flags);
    if (index < numbers(space).size() && number(space, index) == kNone)
      numbers(space)[index] = symbol;
    if (space != Space::Data) put_unsigned(entries_, index);
    if (name) put_name(entries_, *name);
    if (space != Space::Data) return;
    put_unsigned(entries_, index);
    put_unsigned(entries_, 0);  // It starts where its segment does.
    put_unsigned(entries_, object_.data[index].size);
  }

  void add_undefined_data(std::string_view name) {
    if (undefined_data_.contains(name)) return;
    taken_.insert(name);
    undefined_data_[name] = begin_entry(Space::Data, bit(Undefined));
    put_name(entries_, name);
  }

  /// If no object defines a symbol with an explicit name, the linker keeps its import. That suits
  /// what comes from the host, while a missing "env" symbol is an error, as it is in C.
  void add_import(const ir::Import& import) {
    const bool is_new = taken_.insert(import.name).second;
    if (is_new && import.module == "env")
      return add(import.space, import.index, bit(Undefined), std::nullopt);
    add(import.space, import.index, bit(Undefined) | bit(ExplicitName),
        is_new ? import.name : message("{}.{}", import.module, import.name));
  }

  void add_definitions(const ir::Module& module, Space space) {
    const std::vector<std::string_view> names = names_in(module, space);
    for (uint32_t index = module.import_count(space); index < names.size(); ++index) {
      const std::string_view name = names[index];
      // Linkers allow a table only one symbol.
      if (!has_symbol(space, index) || (space == Space::Table && number(space, index) != kNone))
        continue;
      // The symbol of fixed data is that of the copy which the linker places.
      const bool is_fixed = space == Space::Data && object_.data[index].address;
      if (!name.empty() && !is_fixed && taken_.insert(name).second) {
        add(space, index, 0, name);
      } else if (number(space, index) == kNone) {
        add(space, index, bit(Local),
            name.empty() ? message("{}{}", ir::noun(space), index) : name);
      }
    }
  }

  const Object& object_;
  const Encoding& encoding_;
  Bytes entries_;
  uint32_t count_ = 0;
  std::array<std::vector<uint32_t>, ir::kModuleSpaces> numbers_;
  std::unordered_map<std::string_view, uint32_t> undefined_data_;
  std::unordered_set<std::string_view> taken_;
};

Bytes linking_section(const ir::Module& module, const Object& object, const SymbolTable& symbols) {
  Bytes out;
  Bytes payload;
  const auto put_subsection = [&](LinkingSubsection id) {
    out.push_back(static_cast<uint8_t>(id));
    put_sized(out, std::exchange(payload, {}).view());
  };
  out.push_back(kLinkingVersion);
  symbols.put_into(payload);
  put_subsection(LinkingSubsection::SymbolTable);

  if (!object.data.empty()) {
    put_vector(payload, names_in(module, Space::Data), [&](std::string_view name) {
      put_name(payload, message(".data.{}", name));
      put_unsigned(payload, kDataAlignmentLog2);
      put_unsigned(payload, 0);  // No flags.
    });
    put_subsection(LinkingSubsection::SegmentInfo);
  }

  if (object.constructors.empty()) return out;
  put_vector(payload, object.constructors, [&](const Constructor& constructor) {
    put_unsigned(payload, constructor.priority);
    put_unsigned(payload, symbols.number(Space::Func, constructor.index.value));
  });
  put_subsection(LinkingSubsection::InitFunctions);
  return out;
}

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
        out.push_back(code_of(kRelocationKinds, space));
        put_unsigned(out, map.address(function) + offset);
        put_unsigned(out, space == Space::Type ? index : symbols.number(space, index));
      }
    }
  }
  return out;
}

bool shares_mutable_global(const ir::Module& module, const Object& object) {
  const auto is_mutable_global = [&](const ir::Import& import) {
    return import.space == Space::Global && module.globals[import.index].type.is_mutable &&
           !object.addresses.contains(import.index);
  };
  // wasm-ld takes every exported global for a mutable one.
  return std::ranges::any_of(module.imports, is_mutable_global) ||
         std::ranges::count(module.exports, Space::Global, &ir::Export::space) > 0;
}

}  // namespace

std::vector<AddedSection> linking_sections(const ir::Module& module, const Object& object,
                                           const Layout& layout, const Encoding& encoding) {
  const SymbolTable symbols(module, object, encoding);
  std::vector<AddedSection> sections;
  sections.emplace_back("linking", linking_section(module, object, symbols));
  if (Bytes relocations = code_relocations(layout, symbols); !relocations.empty())
    sections.emplace_back("reloc.CODE", std::move(relocations));
  return sections;
}

std::optional<Bytes> target_features(const ir::Module& module, const Object& object) {
  std::vector<std::string_view> features;
  if (std::ranges::any_of(module.memories, &ir::MemoryType::shared))
    features = {"+atomics", "+bulk-memory"};
  if (shares_mutable_global(module, object)) features.emplace_back("+mutable-globals");
  if (object.sets_up_instance) features.emplace_back("-shared-mem");
  if (features.empty()) return std::nullopt;
  Bytes out;
  put_vector(out, features, [&](std::string_view feature) {
    out.append(as_bytes(feature.substr(0, 1)));
    put_name(out, feature.substr(1));
  });
  return out;
}

}  // namespace watc::binary
