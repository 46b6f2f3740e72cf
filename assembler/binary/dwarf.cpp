#include "assembler/binary/dwarf.h"

#include <array>
#include <bit>

#include "assembler/binary/dwarf_format.h"
#include "assembler/binary/metadata_sections.h"
#include "common/message.h"

// Each function is a sequence of its own in the line table, so batches are written independently.
namespace watc::binary {
namespace {

using namespace dwarf;  // NOLINT(google-build-using-namespace): for its many constants

constexpr uint16_t kVersion = 4;
/// DW_LANG_Mips_Assembler, which assemblers for every machine use.
constexpr uint16_t kAssemblyLanguage = 0x8001;
constexpr uint8_t kOnlyFile = 1;
constexpr uint32_t kLongestSpecialStep = (256 - kFirstSpecial) / kLineRange - 1;

template <class Integer>
void put_fixed(Bytes& out, Integer value) {
  out.append(std::bit_cast<std::array<uint8_t, sizeof value>>(value));
}

/// A string ends at its first zero byte.
void put_string(Bytes& out, std::string_view text) {
  out.append(as_bytes(text.substr(0, text.find('\0'))));
  out.push_back(0);
}

/// Writes the rows of one function.
class Sequence {
 public:
  Sequence(Bytes& out, uint32_t address) : out_(out) {
    out_.append(std::to_array<uint8_t>({kExtended, 1 + kAddressSize, kSetAddress}));
    put_fixed(out_, address);
  }

  void add_row(uint32_t offset, Position position) {
    uint8_t* at = out_.room(4 * leb128::kMaxSize);
    if (position.column != position_.column) {
      *at = kSetColumn;
      at = leb128::write_unsigned(at + 1, position.column);
    }
    int64_t rows = int64_t{position.row} - position_.row;
    if (rows < kLineBase || rows >= kLineBase + kLineRange) {
      *at = kAdvanceLine;
      at = leb128::write_signed(at + 1, std::exchange(rows, 0));
    }
    uint32_t step = offset - offset_;
    if (step > kLongestSpecialStep) {
      *at = kAdvancePc;
      at = leb128::write_unsigned(at + 1, std::exchange(step, 0));
    }
    *at = static_cast<uint8_t>(kFirstSpecial + int64_t{step} * kLineRange + rows - kLineBase);
    out_.commit(at + 1);
    offset_ = offset;
    position_ = position;
  }

  void end(uint32_t size) {
    out_.push_back(kAdvancePc);
    put_unsigned(out_, size - offset_);
    out_.append(std::to_array<uint8_t>({kExtended, 1, kEndSequence}));
  }

 private:
  Bytes& out_;
  uint32_t offset_ = 0;
  Position position_{1, 0};
};

Bytes abbreviations() {
  Bytes out;
  for (const auto& [number, tag, has_children, attributes] : kAbbreviations) {
    out.append(std::array{number, tag.value, static_cast<uint8_t>(has_children)});
    for (const auto& [code, form] : attributes) out.append(std::array{code.value, form.value});
    out.append(std::array<uint8_t, 2>{});
  }
  out.push_back(0);
  return out;
}

Bytes line_header(std::string_view path) {
  constexpr uint8_t kShortestInstr = 1;
  constexpr uint8_t kOperationsInInstr = 1;
  constexpr uint8_t kRowsAreStatements = 1;
  Bytes fields;
  fields.append(std::array{kShortestInstr, kOperationsInInstr, kRowsAreStatements,
                           static_cast<uint8_t>(kLineBase), kLineRange, kFirstSpecial});
  fields.append(kOperandCounts);
  fields.push_back(0);  // No directory but that of the unit.
  put_string(fields, path);
  fields.append(std::array<uint8_t, 4>{});  // Its directory, time and size, and no other file.

  Bytes out;
  put_fixed(out, static_cast<uint32_t>(fields.size()));
  out.append(fields.view());
  return out;
}

Bytes unit_header(const Layout& layout, std::string_view path, std::string_view directory) {
  const uint32_t low = layout.code.front().address(layout.code.front().functions.front());
  const PlacedFunction& last = layout.code.back().functions.back();
  Bytes out;
  put_fixed(out, uint32_t{0});  // Where the abbreviations start.
  out.push_back(kAddressSize);
  out.push_back(kUnit.number);
  put_string(out, "watc");
  put_fixed(out, kAssemblyLanguage);
  put_string(out, path);
  put_string(out, directory);
  put_fixed(out, uint32_t{0});  // Where the line table starts.
  put_fixed(out, low);
  put_fixed(out, layout.code.back().address(last) + last.size - low);
  return out;
}

/// A section of one unit: its length and version, then `header` and `pieces`.
AddedSection unit_section(std::string name, const Bytes& header, std::vector<Bytes> pieces) {
  size_t length = sizeof kVersion + header.size();
  for (const Bytes& piece : pieces) length += piece.size();
  Bytes start;
  put_fixed(start, static_cast<uint32_t>(length));
  put_fixed(start, kVersion);
  start.append(header.view());
  AddedSection section(std::move(name), std::move(start));
  for (Bytes& piece : pieces) section.payload.take(piece);
  return section;
}

/// A function without a name of its own goes by the one that it is exported under.
std::vector<std::string_view> function_names(const ir::Module& module) {
  std::vector<std::string_view> names = names_in(module, ir::Space::Func);
  for (const ir::Export& exported : module.exports) {
    if (exported.space != ir::Space::Func || exported.index >= names.size()) continue;
    if (names[exported.index].empty()) names[exported.index] = exported.name;
  }
  return names;
}

void put_subprogram(Bytes& out, std::string_view name, uint32_t row, uint32_t address,
                    const PlacedFunction& function) {
  out.push_back(kSubprogram.number);
  put_string(out, name.empty() ? message("wasm-function[{}]", function.index.value) : name);
  out.push_back(kOnlyFile);
  put_unsigned(out, row);
  put_fixed(out, address);
  put_fixed(out, function.size);
}

}  // namespace

std::vector<AddedSection> dwarf_sections(const TracedModule& traced, std::string_view path,
                                         std::string_view directory) {
  const Layout& layout = traced.layout;
  if (layout.code.empty()) return {};
  const std::vector<std::string_view> names = function_names(traced.module);
  std::vector<Bytes> lines(layout.code.size());
  std::vector<Bytes> subprograms(layout.code.size());
  traced.for_each_batch([&](size_t batch, RowIndex& rows) {
    const CodeMap& map = layout.code[batch];
    // Neighbours in `lines` share a cache line, so each thread writes to a buffer of its own.
    Bytes program;
    for (const PlacedFunction& function : map.functions) {
      const Position head = rows.locate(traced.module.definition(function.index).head.begin);
      put_subprogram(subprograms[batch], names[function.index.value], head.row,
                     map.address(function), function);
      Sequence sequence(program, map.address(function));
      sequence.add_row(0, head);
      for (const Place place : function.places.of(map.places))
        sequence.add_row(place.offset, rows.locate(place.source));
      sequence.end(function.size);
    }
    lines[batch] = std::move(program);
  });
  subprograms.back().push_back(0);  // The end of the unit's children.

  std::vector<AddedSection> sections;
  sections.emplace_back(".debug_abbrev", abbreviations());
  sections.push_back(
      unit_section(".debug_info", unit_header(layout, path, directory), std::move(subprograms)));
  sections.push_back(unit_section(".debug_line", line_header(path), std::move(lines)));
  return sections;
}

}  // namespace watc::binary
