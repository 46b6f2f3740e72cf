#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "assembler/ir/opcodes.h"
#include "common/words.h"

namespace watc::text {

/// The values below Unknown are the instructions, numbered as in ir::Op.
enum class Keyword : uint16_t {
  Unknown = static_cast<uint16_t>(ir::Op::Poison),
#define WATC_KEYWORD(name, spelling) name,
#include "assembler/text/keywords.def"
  Count,
};

inline constexpr size_t kKeywordCount = static_cast<size_t>(Keyword::Count);

constexpr bool is_instruction(Keyword keyword) { return keyword < Keyword::Unknown; }
constexpr Keyword keyword_of(ir::Op op) { return static_cast<Keyword>(op); }
/// Op::Poison unless the keyword is an instruction.
constexpr ir::Op op_of(Keyword keyword) {
  return is_instruction(keyword) ? static_cast<ir::Op>(keyword) : ir::Op::Poison;
}

std::string_view spelling(Keyword keyword);

inline constexpr std::array kFieldKeywords{Keyword::Func,   Keyword::Type,   Keyword::Import,
                                           Keyword::Export, Keyword::Global, Keyword::Memory,
                                           Keyword::Table,  Keyword::Data,   Keyword::Elem,
                                           Keyword::Start,  Keyword::Tag,    Keyword::Rec};

/// Whether the keyword starts a module field.
inline bool is_field(Keyword keyword) {
  static constexpr auto kIsField = [] {
    std::array<bool, kKeywordCount> is{};
    for (const Keyword field : kFieldKeywords) is[static_cast<size_t>(field)] = true;
    return is;
  }();
  return kIsField[static_cast<size_t>(keyword)];
}

/// The index space of the field that the keyword starts, if it adds to one.
constexpr std::optional<ir::Space> space_of(Keyword keyword) {
  switch (keyword) {
    case Keyword::Func: return ir::Space::Func;
    case Keyword::Table: return ir::Space::Table;
    case Keyword::Memory: return ir::Space::Memory;
    case Keyword::Global: return ir::Space::Global;
    case Keyword::Tag: return ir::Space::Tag;
    case Keyword::Type: return ir::Space::Type;
    case Keyword::Elem: return ir::Space::Elem;
    case Keyword::Data: return ir::Space::Data;
    default: return std::nullopt;
  }
}

/// The type that a keyword such as `i32` or `funcref` stands for, or poison. Packed types are
/// included.
inline ir::ValType type_or_poison(Keyword keyword) {
  static constexpr auto kTypes = [] {
    std::array<ir::ValType, kKeywordCount> types{};
    const auto set = [&](Keyword name, ir::ValType type) {
      types[static_cast<size_t>(name)] = type;
    };
    set(Keyword::I8, ir::kI8);
    set(Keyword::I16, ir::kI16);
    set(Keyword::I32, ir::kI32);
    set(Keyword::I64, ir::kI64);
    set(Keyword::F32, ir::kF32);
    set(Keyword::F64, ir::kF64);
    set(Keyword::V128, ir::kV128);
#define WATC_HEAP_TYPE(name, ...) set(Keyword::name##Ref, ir::ref_null(ir::AbstractHeap::name));
#include "assembler/ir/heap_types.def"
    return types;
  }();
  return kTypes[static_cast<size_t>(keyword)];
}

inline std::optional<ir::ValType> type_of(Keyword keyword) {
  const ir::ValType type = type_or_poison(keyword);
  return type.poisoned() ? std::nullopt : std::optional(type);
}
std::optional<ir::AbstractHeap> heap_of(Keyword keyword);

/// A hash table of all keywords, built by the compiler.
struct KeywordTable {
  static constexpr unsigned kSlotBits = 13;
  static constexpr size_t kSlots = size_t{1} << kSlotBits;

  static constexpr size_t slot_of(Prefix prefix) {
    return ((prefix.low + prefix.high * 0x2545'F491) * 0x9E37'79B9'7F4A'7C15) >> (64 - kSlotBits);
  }

  /// Open addressing. Unknown marks a free slot.
  std::array<Keyword, kSlots> slots{};
  std::array<Prefix, kKeywordCount> prefixes{};
};

extern const KeywordTable kKeywordTable;

/// As find_keyword, for text without padding.
Keyword keyword_named(std::string_view word);

namespace detail {
Keyword probe_keywords(std::string_view word, size_t slot);
}

/// `word` must be padded. Most words are short and in their first slot, or hit a free one, and
/// both of those cases take the same branch.
inline Keyword find_keyword(std::string_view word) {
  const Prefix prefix = Prefix::of(word.data(), word.size());
  const size_t slot = KeywordTable::slot_of(prefix);
  const Keyword first = kKeywordTable.slots[slot];
  const Prefix& expected = kKeywordTable.prefixes[static_cast<size_t>(first)];
  const uint64_t difference =
      (expected.low ^ prefix.low) | (expected.high ^ prefix.high) | word.size() / Prefix::kSize;
  if ((difference & -uint64_t{first != Keyword::Unknown}) == 0) [[likely]]
    return first;
  return detail::probe_keywords(word, slot);
}

}  // namespace watc::text
