#include "assembler/text/keywords.h"

#include <algorithm>

namespace watc::text {
namespace {

constexpr std::array<std::string_view, kKeywordCount> kSpellings{
#define WATC_OP(op, name, ...) name,
#include "assembler/ir/opcodes.def"
    "",
#define WATC_KEYWORD(name, spelling) spelling,
#include "assembler/text/keywords.def"
};

constexpr Prefix prefix_of(std::string_view word) {
  Prefix prefix;
  for (size_t i = 0; i < std::min<size_t>(word.size(), Prefix::kSize); ++i) {
    (i < 8 ? prefix.low : prefix.high) |= uint64_t{static_cast<uint8_t>(word[i])} << (i % 8 * 8);
  }
  return prefix;
}

constexpr size_t next_slot(size_t slot) { return (slot + 1) % KeywordTable::kSlots; }

/// The instruction table lists common instructions first, so they get their first slot.
constexpr KeywordTable build_table() {
  KeywordTable table;
  table.slots.fill(Keyword::Unknown);
  for (size_t index = 0; index < kKeywordCount; ++index) {
    table.prefixes[index] = prefix_of(kSpellings[index]);
    size_t slot = KeywordTable::slot_of(table.prefixes[index]);
    while (table.slots[slot] != Keyword::Unknown) slot = next_slot(slot);
    table.slots[slot] = static_cast<Keyword>(index);
  }
  return table;
}

}  // namespace

constexpr KeywordTable kKeywordTable = build_table();

Keyword detail::probe_keywords(std::string_view word, size_t slot) {
  for (;; slot = next_slot(slot)) {
    const Keyword keyword = kKeywordTable.slots[slot];
    if (keyword == Keyword::Unknown || spelling(keyword) == word) return keyword;
  }
}

Keyword keyword_named(std::string_view word) {
  return detail::probe_keywords(word, KeywordTable::slot_of(prefix_of(word)));
}

std::string_view spelling(Keyword keyword) { return kSpellings[static_cast<size_t>(keyword)]; }

std::optional<ir::AbstractHeap> heap_of(Keyword keyword) {
  switch (keyword) {
#define WATC_HEAP_TYPE(name, ...) \
  case Keyword::name: return ir::AbstractHeap::name;
#include "assembler/ir/heap_types.def"
    default: return std::nullopt;
  }
}

}  // namespace watc::text
