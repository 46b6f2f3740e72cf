#include "assembler/emit/dump/hex_dump.h"

#include <array>

#include "assembler/emit/dump/core_fields.h"
#include "assembler/emit/dump/custom_fields.h"
#include "assembler/emit/entry.h"
#include "common/locator.h"

// The encoder has recorded where each section, entry and instruction starts. The fields inside them
// are read back from the bytes, which keeps all thought of the dump out of the encoder's loops.
namespace watc::emit {
namespace {

using binary::Part;
using ir::Section;
using ir::Space;

struct SectionInfo {
  std::string_view word;
  /// Of which it defines the members.
  std::optional<Space> space;
};

const SectionInfo& info(Section section) {
  // In the order of ir::Section, from Type on.
  static constexpr auto kSections = std::to_array<SectionInfo>({{"type", Space::Type},
                                                                {"import", {}},
                                                                {"function", Space::Func},
                                                                {"table", Space::Table},
                                                                {"memory", Space::Memory},
                                                                {"tag", Space::Tag},
                                                                {"global", Space::Global},
                                                                {"export", {}},
                                                                {"start", {}},
                                                                {"element", Space::Elem},
                                                                {"data count", {}},
                                                                {"code", {}},
                                                                {"data", {}}});
  return kSections[static_cast<size_t>(section) - 1];
}

class HexDump {
 public:
  HexDump(const Analysis& analysis, const Options& options, const Rope& binary)
      : module_(analysis.declarations().module),
        layout_(analysis.traced().layout),
        options_(options),
        locator_(analysis.input().source),
        bytes_(binary.flatten()),
        in_(bytes_, module_, analysis.input().source) {}

  std::string write() && {
    const std::vector<Part>& parts = layout_.parts;
    for (size_t i = 0; i < parts.size(); ++i) {
      const size_t end = i + 1 < parts.size() ? parts[i + 1].offset : bytes_.size();
      in_.up_to(end, [&] { add_part(parts[i]); });
    }
    return std::move(in_).finish();
  }

 private:
  void add_part(const Part& part) {
    switch (part.kind) {
      case Part::Kind::Magic: in_.rest("magic number"); break;
      case Part::Kind::Version: in_.fixed("version", 4); break;
      case Part::Kind::SectionId: add_section_id(info(part.section).word); break;
      case Part::Kind::CustomId: add_section_id("custom"); break;
      case Part::Kind::SectionSize: in_.number("section size"); break;
      case Part::Kind::Count: in_.number("count of entries"); break;
      case Part::Kind::RecGroup:
        in_.read_byte();
        in_.explain("form", "rec");
        in_.number("count of types");
        break;
      case Part::Kind::Item: add_item(part.section, part.number); break;
      case Part::Kind::Entries: part.section == Section::Code ? add_code() : add_data(); break;
      case Part::Kind::CustomName: custom_name_ = in_.name("section name"); break;
      case Part::Kind::CustomPayload: name_custom_fields(in_, custom_name_, options_); break;
    }
  }

  void add_section_id(std::string_view word) {
    in_.heading("");
    in_.read_byte();
    in_.explain("section id", word);
  }

  void add_item(Section section, uint32_t position) {
    if (const std::optional<Space> space = info(section).space) {
      add_member(*space, module_.import_count(*space) + position, [&] { core_.member(*space); });
    } else if (section == Section::Import) {
      const ir::Import& import = module_.imports[position];
      add_member(import.space, import.index, [&] { core_.import(); });
    } else if (section == Section::Export) {
      in_.heading(message("export {}", position));
      in_.indented([&] { core_.export_entry(); });
    } else if (section == Section::Start) {
      in_.index(Space::Func);
    } else {
      in_.number("count of data segments");
    }
  }

  template <class NameFields>
  void add_member(Space space, uint32_t index, NameFields name_fields) {
    const Span head = module_.definitions(space)[index].head;
    in_.heading(
        message("{} {}{}", noun(space), in_.numbered(space, index), place(head, head.begin)));
    in_.indented(name_fields);
  }

  /// What `-r` adds to the module has no place in the text.
  std::string place(Span owner, Offset offset) {
    return owner.empty() ? "" : " at " + to_text(locator_.locate(offset));
  }

  void add_code() {
    for (const binary::CodeMap& map : layout_.code) {
      for (const binary::PlacedFunction& function : map.functions) {
        add_member(Space::Func, function.index.value,
                   [&] { in_.sized("body size", [&] { add_body(function, map); }); });
      }
    }
  }

  void add_body(const binary::PlacedFunction& function, const binary::CodeMap& map) {
    core_.locals();
    for (const binary::Place instr : function.places.of(map.places))
      core_.instruction(place(module_.definition(function.index).head, instr.source));
  }

  void add_data() {
    for (uint32_t index = 0; index < module_.count(Space::Data); ++index)
      add_member(Space::Data, index, [&] { core_.member(Space::Data); });
  }

  const ir::Module& module_;
  const binary::Layout& layout_;
  const Options& options_;
  Locator locator_;
  std::vector<uint8_t> bytes_;
  Fields in_;
  CoreFields core_{in_};
  std::string_view custom_name_;
};

}  // namespace

std::string hex_dump(const Analysis& analysis, const Options& options, const Rope& binary) {
  return HexDump(analysis, options, binary).write();
}

}  // namespace watc::emit
