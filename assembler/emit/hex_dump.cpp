#include "assembler/emit/hex_dump.h"

#include <array>

#include "assembler/emit/module_entries.h"

// The encoder has recorded where each part starts, so nothing here decodes the binary.
namespace watc::emit {
namespace {

using binary::Part;
using ir::Section;
using ir::Space;

constexpr size_t kBytesInRow = 8;

std::string_view word_for(Section section) {
  // In the order of ir::Section, from Type on.
  constexpr auto kWords = std::to_array<std::string_view>(
      {"type", "import", "function", "table", "memory", "tag", "global", "export", "start",
       "element", "data count", "code", "data"});
  return kWords[static_cast<size_t>(section) - 1];
}

/// The declaration and then its constant expressions, on one row.
std::string summary(const Field& field) {
  std::string text = to_text(field.head);
  for (const Entry& instr : field.code) text.append(", ").append(to_text(instr));
  return text;
}

class HexDump {
 public:
  HexDump(const Analysis& analysis, const Rope& binary)
      : module_(analysis.declarations().module),
        layout_(analysis.traced().layout),
        entries_(analysis),
        bytes_(binary.flatten()) {}

  std::string write() && {
    const std::vector<Part>& parts = layout_.parts;
    for (size_t i = 0; i < parts.size(); ++i)
      add_part(parts[i], i + 1 < parts.size() ? parts[i + 1].offset : bytes_.size());
    return std::move(out_);
  }

 private:
  void add_part(const Part& part, size_t end) {
    switch (part.kind) {
      case Part::Kind::Magic: return add(end, "magic number");
      case Part::Kind::Version: return add(end, "version");
      case Part::Kind::SectionId:
        out_ += '\n';
        return add(end, message("{} section", word_for(part.section)));
      case Part::Kind::CustomId: out_ += '\n'; return add(end, "custom section");
      case Part::Kind::SectionSize: return add(end, message("size {}", part.number));
      case Part::Kind::Count: return add(end, message("count {}", part.number));
      case Part::Kind::RecGroup: return add(end, message("rec count={}", part.number));
      case Part::Kind::Item: return add(end, item(part.section, part.number));
      case Part::Kind::Entries: return part.section == Section::Code ? add_code() : add_data();
      case Part::Kind::CustomName:
        add(end - part.number, message("name size {}", part.number));
        return add_characters(end);
      case Part::Kind::CustomPayload: return add_characters(end);
    }
  }

  std::string item(Section section, uint32_t position) {
    const auto defined = [&](Space space) {
      return summary(entries_.member(space, module_.import_count(space) + position));
    };
    switch (section) {
      case Section::Type: return defined(Space::Type);
      case Section::Func: return defined(Space::Func);
      case Section::Table: return defined(Space::Table);
      case Section::Memory: return defined(Space::Memory);
      case Section::Tag: return defined(Space::Tag);
      case Section::Global: return defined(Space::Global);
      case Section::Elem: return defined(Space::Elem);
      case Section::Export: return to_text(entries_.export_entry(module_.exports[position]));
      case Section::Start:
        return module_.start ? to_text(entries_.start_entry(*module_.start)) : "";
      case Section::DataCount: return counted(module_.count(Space::Data), "data segment");
      case Section::Import: {
        const ir::Import& import = module_.imports[position];
        return message("{}, {}", to_text(entries_.import_entry(import)),
                       summary(entries_.member(import.space, import.index)));
      }
      case Section::First:
      case Section::Code:
      case Section::Data:
      case Section::Last: break;
    }
    return {};
  }

  void add_code() {
    for (const binary::CodeMap& map : layout_.code) {
      for (const binary::PlacedFunction& function : map.functions)
        add_function(layout_.code_offset + map.address(function), function, map);
    }
  }

  void add_function(size_t start, const binary::PlacedFunction& function,
                    const binary::CodeMap& map) {
    const Field field = entries_.function(function.index);
    const auto places = function.places.of(map.places);
    add(start, message("size {} of {}", function.size, to_text(field.head)));
    std::string locals;
    for (const Entry& local : field.locals) {
      if (local.kind == "local") locals.append(locals.empty() ? "" : ", ").append(to_text(local));
    }
    add(start + places.front().offset, locals.empty() ? "no locals" : locals);
    for (size_t i = 0; i < places.size(); ++i) {
      const Entry& instr = field.code[i];
      add(start + (i + 1 < places.size() ? places[i + 1].offset : function.size),
          message("{} {}", to_text(instr.position), to_text(instr)));
    }
  }

  void add_data() {
    for (ir::DataIdx index{0}; index.value < module_.count(Space::Data); ++index.value) {
      const ir::DataSegment& segment = entries_.data_segment(index);
      Bytes header;
      binary::put_header(header, segment);
      const size_t end = at_ + header.size() + segment.bytes.size();
      add(end - segment.bytes.size(), summary(entries_.member(Space::Data, index.value)));
      add_characters(end);
    }
  }

  /// Shows the bytes up to `end`, which together have one meaning.
  void add(size_t end, std::string_view meaning) {
    while (at_ < end) {
      const size_t row_end = std::min(end, at_ + kBytesInRow);
      const size_t missing = at_ + kBytesInRow - row_end;
      out_.append(hexadecimal(at_, 7)).append(":");
      for (; at_ < row_end; ++at_) out_.append(" ").append(hexadecimal(bytes_[at_], 2));
      if (!meaning.empty()) out_.append(3 * missing, ' ').append("  ; ").append(meaning);
      out_ += '\n';
      meaning = {};
    }
  }

  /// Shows bytes that mean only themselves.
  void add_characters(size_t end) {
    while (at_ < end) {
      const size_t row_end = std::min(end, at_ + kBytesInRow);
      std::string characters;
      for (size_t i = at_; i < row_end; ++i)
        characters += bytes_[i] >= ' ' && bytes_[i] <= '~' ? static_cast<char>(bytes_[i]) : '.';
      add(row_end, message("|{}|", characters));
    }
  }

  const ir::Module& module_;
  const binary::Layout& layout_;
  ModuleEntries entries_;
  std::vector<uint8_t> bytes_;
  size_t at_ = 0;
  std::string out_;
};

}  // namespace

std::string hex_dump(const Analysis& analysis, const Rope& binary) {
  return HexDump(analysis, binary).write();
}

}  // namespace watc::emit
