// Tests on 64 bytes at once, whose answers are the bits of an integer. Highway includes this header
// once for each instruction set, hence the unusual guard.
#if defined(WATC_BYTE_MASKS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WATC_BYTE_MASKS_INL_H
#undef WATC_BYTE_MASKS_INL_H
#else
#define WATC_BYTE_MASKS_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstdint>

#include "common/span.h"
#include "common/words.h"

HWY_BEFORE_NAMESPACE();
namespace watc::text::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr Offset kBlock = 64;

/// Bit i is the answer for byte i of a block.
using Mask = uint64_t;

HWY_INLINE Offset first(Mask mask) { return static_cast<Offset>(std::countr_zero(mask)); }
HWY_INLINE uint32_t count(Mask mask) { return static_cast<uint32_t>(std::popcount(mask)); }

// The bytes are signed, so those above ASCII compare below the control characters.
using Lanes = hn::CappedTag<int8_t, kBlock>;
using Vector = hn::Vec<Lanes>;
using Answers = hn::Mask<Lanes>;
using Test = Answers (*)(Vector);

HWY_INLINE Vector load(const char* bytes) {
  return hn::LoadU(Lanes(), reinterpret_cast<const int8_t*>(bytes));
}
HWY_INLINE Vector all(int value) { return hn::Set(Lanes(), static_cast<int8_t>(value)); }

template <Test kTest>
HWY_INLINE Mask where(const char* block) {
  Mask mask = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < kBlock; i += hn::Lanes(Lanes())) {
    std::array<uint8_t, 8> bits{};
    hn::StoreMaskBits(Lanes(), kTest(load(block + i)), bits.data());
    mask |= load_word(bits.data()) << i;
  }
  return mask;
}

template <char kFirst, char... kOthers>
HWY_INLINE Answers is(Vector bytes) {
  Answers answers = hn::Eq(bytes, all(kFirst));
  ((answers = hn::Or(answers, hn::Eq(bytes, all(kOthers)))), ...);
  return answers;
}

/// As `is`, for characters that differ in their low four bits, which then index a table of them.
template <char... kCharacters>
HWY_INLINE Answers is_one_of(Vector bytes) {
#if HWY_TARGET == HWY_SCALAR
  return is<kCharacters...>(bytes);
#else
  alignas(16) static constexpr auto kTable = [] {
    // No byte with these low bits equals an unused entry.
    std::array<int8_t, 16> table{1};
    ((table[kCharacters & 0x0F] = kCharacters), ...);
    return table;
  }();
  const Vector table = hn::LoadDup128(Lanes(), kTable.data());
  return hn::Eq(bytes, hn::TableLookupBytes(table, hn::And(bytes, all(0x0F))));
#endif
}

template <char kLow, char kHigh>
HWY_INLINE Answers is_between(Vector bytes) {
  return hn::And(hn::Gt(bytes, all(kLow - 1)), hn::Lt(bytes, all(kHigh + 1)));
}

/// Those of `candidates` at which the two characters stand.
template <char kFirst, char kSecond>
HWY_INLINE Mask where_pair(const char* block, Mask candidates) {
  return candidates & where<is<kFirst>>(block) & where<is<kSecond>>(block + 1);
}

HWY_INLINE Vector lower_case(Vector bytes) { return hn::Or(bytes, all(0x20)); }

HWY_INLINE Answers is_white(Vector bytes) { return is_one_of<' ', '\n', '\t', '\r'>(bytes); }
HWY_INLINE Answers is_paren(Vector bytes) { return is<')'>(hn::Or(bytes, all(1))); }

/// An idchar other than `@`, which may start an annotation.
HWY_INLINE Answers is_plain_idchar(Vector bytes) {
  const Answers punctuation = is_one_of<'"', ',', ';', '@', '(', ')', 0x7F>(bytes);
  const Answers brackets = is<'{', '}'>(lower_case(bytes));
  return hn::AndNot(hn::Or(punctuation, brackets), hn::Gt(bytes, all(' ')));
}

HWY_INLINE Answers is_control_or_high(Vector bytes) {
  return hn::Or(hn::Lt(bytes, all(' ')), is<0x7F>(bytes));
}
HWY_INLINE Answers is_unplain(Vector bytes) {
  return hn::Or(is<'"', '\\'>(bytes), is_control_or_high(bytes));
}
HWY_INLINE Answers is_quote_or_control(Vector bytes) {
  return hn::Or(is<'"'>(bytes), is<0>(hn::And(bytes, all(0xE0))));
}
/// Odd bytes are zero and those above ASCII.
HWY_INLINE Answers is_semicolon_or_odd(Vector bytes) {
  return hn::Or(is<';'>(bytes), hn::Lt(bytes, all(1)));
}
HWY_INLINE Answers is_semicolon_or_zero(Vector bytes) { return is<';', 0>(bytes); }
HWY_INLINE Answers is_semicolon_or_quote(Vector bytes) { return is<';', '"'>(bytes); }
HWY_INLINE Answers is_row_end_or_zero(Vector bytes) { return is<'\n', '\r', 0>(bytes); }
HWY_INLINE Answers is_hex_digit(Vector bytes) {
  return hn::Or(is_between<'0', '9'>(bytes), is_between<'a', 'f'>(lower_case(bytes)));
}

HWY_INLINE Vector hex_value(Vector digits) {
  return hn::Add(hn::And(digits, all(0x0F)), hn::IfThenElseZero(hn::Gt(digits, all('9')), all(9)));
}

/// Copies a block, with each backslash replaced by the value of the two digits after it.
HWY_INLINE void unescape_each(const char* block, uint8_t* out) {
#pragma GCC unroll 4
  for (size_t i = 0; i < kBlock; i += hn::Lanes(Lanes())) {
    const Vector bytes = load(block + i);
    const Vector high = hn::ShiftLeft<4>(hex_value(load(block + i + 1)));
    const Vector escaped = hn::Or(high, hex_value(load(block + i + 2)));
    hn::StoreU(hn::IfThenElse(is<'\\'>(bytes), escaped, bytes), Lanes(),
               reinterpret_cast<int8_t*>(out + i));
  }
}

/// Copies the bytes of a block that `kept` selects, and returns their end. It writes up to 8 more.
HWY_INLINE uint8_t* copy_where(const uint8_t* block, Mask kept, uint8_t* out) {
#if HWY_TARGET == HWY_SCALAR
  for (; kept != 0; kept &= kept - 1) *out++ = block[first(kept)];
#else
  // For each choice among eight bytes, their positions.
  static constexpr auto kPositions = [] {
    std::array<std::array<uint8_t, 8>, 256> table{};
    for (unsigned choice = 0; choice < table.size(); ++choice) {
      for (uint8_t bit = 0, taken = 0; bit < 8; ++bit) {
        if ((choice >> bit & 1) != 0) table[choice][taken++] = bit;
      }
    }
    return table;
  }();
  const hn::CappedTag<uint8_t, 8> eight;
#pragma GCC unroll 8
  for (size_t i = 0; i < kBlock; i += 8, kept >>= 8) {
    const auto positions = hn::LoadU(eight, kPositions[kept & 0xFF].data());
    hn::StoreU(hn::TableLookupBytes(hn::LoadU(eight, block + i), positions), eight, out);
    out += count(kept & 0xFF);
  }
#endif
  return out;
}

}  // namespace watc::text::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
