#include "assembler/emit/dump/custom_fields.h"

#include <algorithm>

#include "assembler/binary/codes.h"
#include "assembler/binary/linking.h"
#include "assembler/ir/symbols.h"
#include "common/message.h"

namespace watc::emit {
namespace {

using ir::Space;

/// Goes through subsections up to the end. `title` names one by its id, or is empty if it cannot.
template <class Title, class NameFields>
void subsections(Fields& in, Title title, NameFields name_fields) {
  while (in.has_more()) {
    const uint8_t id = in.read_byte();
    const std::string name(title(id));
    in.explain("subsection id", name.empty() ? std::to_string(id) : name);
    in.indented([&] {
      in.sized("subsection size", [&] { name.empty() ? in.rest("contents") : name_fields(id); });
    });
  }
}

void name_map(Fields& in, Space space) {
  in.vector("names", [&] {
    in.number(message("{} index", noun(space)));
    in.name("name");
  });
}

void names(Fields& in) {
  const auto title = [](uint8_t id) -> std::string {
    if (id > binary::kNamedSpaces.size()) return {};
    return id == 0 ? "module name" : message("{} names", noun(binary::kNamedSpaces[id - 1U]));
  };
  subsections(in, title, [&](uint8_t id) {
    if (id == 0) return static_cast<void>(in.name("name"));
    const Space space = binary::kNamedSpaces[id - 1U];
    if (static_cast<size_t>(space) < ir::kModuleSpaces) return name_map(in, space);
    const Space owner = space == Space::Field ? Space::Type : Space::Func;
    in.vector(message("{}s", noun(owner)), [&] {
      in.index(owner);
      in.indented([&] { name_map(in, space); });
    });
  });
}

void branch_hints(Fields& in) {
  in.vector("functions", [&] {
    in.index(Space::Func);
    in.vector("hints", [&] {
      in.number("offset in the body");
      in.sized("hint size",
               [&] { in.choice("hint", std::to_array<std::string_view>({"unlikely", "likely"})); });
    });
  });
}

void producers(Fields& in) {
  in.vector("fields", [&] {
    in.name("field name");
    in.vector("values", [&] {
      in.name("name");
      in.name("version");
    });
  });
}

void target_features(Fields& in) {
  in.vector("features", [&] {
    const uint8_t prefix = in.read_byte();
    if (prefix != '+' && prefix != '-') in.reject();
    in.explain("prefix", prefix == '+' ? "used" : "disallowed");
    in.name("feature");
  });
}

void dylink(Fields& in) {
  const auto title = [](uint8_t id) {
    return id > 0 && id <= ir::kDylinkNames.size() ? ir::kDylinkNames[id - 1U] : "";
  };
  subsections(in, title, [&](uint8_t id) {
    const auto kind = static_cast<ir::Dylink>(id);
    if (kind == ir::Dylink::MemInfo) {
      for (const char* space : {"memory", "table"}) {
        in.number(message("{} size", space));
        in.number(message("log2 of {} alignment", space));
      }
    } else if (kind == ir::Dylink::Needed || kind == ir::Dylink::RuntimePath) {
      in.vector("paths", [&] { in.name("path"); });
    } else {
      in.vector("symbols", [&] {
        if (kind == ir::Dylink::ImportInfo) in.name("module name");
        in.name("name");
        in.flags("symbol flags", ir::kSymbolFlagNames);
      });
    }
  });
}

void symbol(Fields& in) {
  const Space space =
      std::ranges::find(binary::kSymbolKinds, in.read_byte(), &binary::SymbolKind::code)->space;
  in.explain("kind", noun(space));
  const uint64_t flags = in.flags("symbol flags", ir::kSymbolFlagNames);
  const bool is_defined = (flags & bit(ir::SymbolFlag::Undefined)) == 0;
  if (space != Space::Data) in.index(space);
  if (space == Space::Data || is_defined || (flags & bit(ir::SymbolFlag::ExplicitName)) != 0)
    in.name("name");
  if (space != Space::Data || !is_defined) return;
  in.index(space);
  in.number("offset in the segment");
  in.number("size");
}

void linking(Fields& in) {
  using enum binary::LinkingSubsection;
  const auto title = [](uint8_t id) {
    const binary::LinkingSubsection kind{id};
    if (kind == SymbolTable) return "symbol table";
    return kind == SegmentInfo ? "segment info" : "init functions";
  };
  in.number("version");
  subsections(in, title, [&](uint8_t id) {
    switch (binary::LinkingSubsection{id}) {
      case SymbolTable:
        return in.vector("symbols", [&, number = 0]() mutable {
          in.heading(message("symbol {}", number++));
          in.indented([&] { symbol(in); });
        });
      case SegmentInfo:
        return in.vector("segments", [&] {
          in.name("name");
          in.number("log2 of alignment");
          in.flags("segment flags", {});
        });
      case InitFunctions:
        return in.vector("functions", [&] {
          in.number("priority");
          in.number("symbol index");
        });
    }
  });
}

void relocations(Fields& in) {
  in.number("section index");
  in.vector("relocations", [&] {
    const binary::RelocationKind& kind =
        *std::ranges::find(binary::kRelocationKinds, in.read_byte(), &binary::RelocationKind::code);
    in.explain("relocation type", kind.name);
    in.indented([&] {
      in.number("offset in the section");
      in.number(kind.space == Space::Type ? "type index" : "symbol index");
    });
  });
}

}  // namespace

void name_custom_fields(Fields& in, std::string_view name, const Options& options) {
  if (name == "name") return names(in);
  if (name == "metadata.code.branch_hint") return branch_hints(in);
  if (name == "producers") return producers(in);
  if (name == "target_features") return target_features(in);
  if (name == "dylink.0") return dylink(in);
  if (name == "sourceMappingURL") return static_cast<void>(in.name("URL"));
  if (options.relocatable && name == "linking") return linking(in);
  if (options.relocatable && name == "reloc.CODE") return relocations(in);
  if (options.dwarf && name.starts_with(".debug_")) return name_dwarf_fields(in, name);
  in.rest("contents");
}

}  // namespace watc::emit
