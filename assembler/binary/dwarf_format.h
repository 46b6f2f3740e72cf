#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

// The part of DWARF 4 that watc writes.
namespace watc::binary::dwarf {

struct Code {
  uint8_t value;
  std::string_view name;
};

struct Form : Code {
  /// In bytes, or zero if it varies.
  uint8_t size;
};

inline constexpr uint8_t kAddressSize = 4;

inline constexpr Form kAddr{{0x01, "DW_FORM_addr"}, kAddressSize};
inline constexpr Form kData1{{0x0B, "DW_FORM_data1"}, 1};
inline constexpr Form kData2{{0x05, "DW_FORM_data2"}, 2};
inline constexpr Form kData4{{0x06, "DW_FORM_data4"}, 4};
inline constexpr Form kSecOffset{{0x17, "DW_FORM_sec_offset"}, 4};
inline constexpr Form kString{{0x08, "DW_FORM_string"}, 0};
inline constexpr Form kUdata{{0x0F, "DW_FORM_udata"}, 0};

struct Attribute {
  Code code;
  Form form;
};

inline constexpr Attribute kName{{0x03, "DW_AT_name"}, kString};
inline constexpr Attribute kLowPc{{0x11, "DW_AT_low_pc"}, kAddr};
inline constexpr Attribute kHighPc{{0x12, "DW_AT_high_pc"}, kData4};

inline constexpr auto kUnitAttributes =
    std::to_array<Attribute>({{{0x25, "DW_AT_producer"}, kString},
                              {{0x13, "DW_AT_language"}, kData2},
                              kName,
                              {{0x1B, "DW_AT_comp_dir"}, kString},
                              {{0x10, "DW_AT_stmt_list"}, kSecOffset},
                              kLowPc,
                              kHighPc});
inline constexpr auto kSubprogramAttributes =
    std::to_array<Attribute>({kName,
                              {{0x3A, "DW_AT_decl_file"}, kData1},
                              {{0x3B, "DW_AT_decl_line"}, kUdata},
                              kLowPc,
                              kHighPc});

struct Abbreviation {
  uint8_t number;
  Code tag;
  bool has_children;
  std::span<const Attribute> attributes;
};

inline constexpr Abbreviation kUnit{1, {0x11, "DW_TAG_compile_unit"}, true, kUnitAttributes};
inline constexpr Abbreviation kSubprogram{
    2, {0x2E, "DW_TAG_subprogram"}, false, kSubprogramAttributes};
inline constexpr std::array kAbbreviations{kUnit, kSubprogram};

enum LineOpcode : uint8_t { kExtended = 0, kAdvancePc = 2, kAdvanceLine = 3, kSetColumn = 5 };
enum ExtendedOpcode : uint8_t { kEndSequence = 1, kSetAddress = 2 };

/// How many operands each standard opcode has.
inline constexpr auto kOperandCounts = std::to_array<uint8_t>({0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1});
// A special opcode adds a row after a short step. Folded code often steps back.
inline constexpr uint8_t kFirstSpecial = kOperandCounts.size() + 1;
inline constexpr int8_t kLineBase = -6;
inline constexpr uint8_t kLineRange = 13;

}  // namespace watc::binary::dwarf
