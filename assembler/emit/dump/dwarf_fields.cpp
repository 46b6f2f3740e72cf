#include "assembler/binary/dwarf_format.h"
#include "assembler/emit/dump/custom_fields.h"
#include "common/message.h"

namespace watc::emit {
namespace {

namespace dwarf = binary::dwarf;

void string(Fields& in, std::string_view label) {
  in.characters(label, in.upcoming().find('\0'));
  in.fixed("end of string", 1);
}

void abbreviations(Fields& in) {
  const auto code = [&](std::string_view label, std::string_view name) {
    in.read_unsigned();
    in.explain(label, name);
  };
  for (const dwarf::Abbreviation& abbreviation : dwarf::kAbbreviations) {
    in.number("abbreviation code");
    in.indented([&] {
      code("tag", abbreviation.tag.name);
      in.choice("has children", std::to_array<std::string_view>({"no", "yes"}));
      for (const dwarf::Attribute& attribute : abbreviation.attributes) {
        code("attribute", attribute.code.name);
        code("form", attribute.form.name);
      }
      in.fixed("end of attributes", 2);
    });
  }
  in.number("end of abbreviations");
}

void attribute_value(Fields& in, const dwarf::Attribute& attribute) {
  const auto& [code, form] = attribute;
  if (form.value == dwarf::kString.value) return string(in, code.name);
  form.size == 0 ? in.number(code.name) : in.fixed(code.name, form.size);
}

void entries(Fields& in) {
  in.fixed("offset of abbreviations", 4);
  in.fixed("address size", 1);
  while (in.peek() != 0) {
    const dwarf::Abbreviation& abbreviation = dwarf::kAbbreviations.at(in.read_unsigned() - 1);
    in.explain("abbreviation", abbreviation.tag.name);
    in.indented([&] {
      for (const dwarf::Attribute& each : abbreviation.attributes) attribute_value(in, each);
    });
  }
  in.number("end of children");
}

void line_header(Fields& in) {
  in.fixed("header length", 4);
  for (const char* label :
       {"minimum instruction length", "maximum operations per instruction", "default is_stmt"}) {
    in.fixed(label, 1);
  }
  in.explain("line base", std::to_string(static_cast<int8_t>(in.read_byte())));
  in.fixed("line range", 1);
  const uint64_t first_special = in.fixed("opcode base", 1);
  for (uint64_t opcode = 1; opcode < first_special; ++opcode)
    in.fixed(message("operands of opcode {}", opcode), 1);
  in.fixed("end of directories", 1);
  string(in, "file name");
  for (const char* label : {"directory index", "file time", "file size", "end of files"})
    in.number(label);
}

void extended_instruction(Fields& in) {
  in.number("length");
  const bool sets_address = in.read_byte() == dwarf::kSetAddress;
  in.explain("extended opcode", sets_address ? "DW_LNE_set_address" : "DW_LNE_end_sequence");
  if (sets_address) in.fixed("address", dwarf::kAddressSize);
}

void line_instruction(Fields& in) {
  const auto standard = [&](std::string_view name, auto name_operands) {
    in.explain("opcode", name);
    in.indented(name_operands);
  };
  switch (const uint8_t opcode = in.read_byte()) {
    case dwarf::kExtended: return standard("extended", [&] { extended_instruction(in); });
    case dwarf::kAdvancePc: return standard("DW_LNS_advance_pc", [&] { in.number("bytes"); });
    case dwarf::kSetColumn: return standard("DW_LNS_set_column", [&] { in.number("column"); });
    case dwarf::kAdvanceLine:
      return standard("DW_LNS_advance_line",
                      [&] { in.explain("lines", std::to_string(in.read_signed())); });
    default:
      const int special = opcode - dwarf::kFirstSpecial;
      in.explain("special opcode",
                 message("a row after address += {}, line += {}", special / dwarf::kLineRange,
                         special % dwarf::kLineRange + dwarf::kLineBase));
  }
}

}  // namespace

void name_dwarf_fields(Fields& in, std::string_view name) {
  if (name == ".debug_abbrev") return abbreviations(in);
  in.fixed("unit length", 4);
  in.fixed("version", 2);
  if (name == ".debug_info") return entries(in);
  line_header(in);
  while (in.has_more()) line_instruction(in);
}

}  // namespace watc::emit
