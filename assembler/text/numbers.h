#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "common/words.h"

// The values of numeric literals. Each takes a word of a Source, since it may read past the word.
namespace watc::text {

struct Literal {
  enum class Status : uint8_t { Ok, Malformed, OutOfRange };

  /// A negative integer in 64-bit two's complement, or a float in its own format.
  uint64_t bits = 0;
  Status status = Status::Ok;

  bool ok() const { return status == Status::Ok; }
};

inline constexpr Literal kMalformed{0, Literal::Status::Malformed};
inline constexpr Literal kOutOfRange{0, Literal::Status::OutOfRange};

inline constexpr auto kHexDigitValues = [] {
  std::array<uint8_t, 256> values{};
  values.fill(16);
  for (uint8_t value = 0; value < 16; ++value) {
    values[static_cast<uint8_t>("0123456789abcdef"[value])] = value;
    values[static_cast<uint8_t>("0123456789ABCDEF"[value])] = value;
  }
  return values;
}();

/// 16 if `c` is no hexadecimal digit.
constexpr unsigned hex_digit_value(char c) { return kHexDigitValues[static_cast<uint8_t>(c)]; }

/// Digits in base 10 or 16, with single underscores between them.
Literal parse_digits(std::string_view digits, unsigned base);

namespace detail {
Literal parse_long_unsigned(std::string_view word);
}

/// The spec's u64. Up to eight decimal digits are converted at once, without a loop whose length
/// the processor would have to guess.
inline Literal parse_unsigned(std::string_view word) {
  constexpr uint64_t kEachByte = 0x0101'0101'0101'0101;
  if (word.size() - 1 < 8) [[likely]] {
    uint64_t digits = (load_word(word.data()) ^ ('0' * kEachByte)) << (64 - 8 * word.size());
    if ((((digits + (0x80 - 10) * kEachByte) | digits) & (0x80 * kEachByte)) == 0) [[likely]] {
      digits = (digits * (1 + (10 << 8)) >> 8) & 0x00FF'00FF'00FF'00FF;
      digits = (digits * (1 + (100 << 16)) >> 16) & 0x0000'FFFF'0000'FFFF;
      return {digits * (1 + (uint64_t{10000} << 32)) >> 32};
    }
  }
  return detail::parse_long_unsigned(word);
}

/// The spec's uN.
inline Literal parse_unsigned(std::string_view word, unsigned width) {
  const Literal literal = parse_unsigned(word);
  return literal.bits > UINT64_MAX >> (64 - width) ? kOutOfRange : literal;
}

/// The spec's iN: a uN, or an sN if it has a sign.
inline Literal parse_integer(std::string_view word, unsigned width) {
  const bool negative = word.starts_with('-');
  const bool has_sign = negative || word.starts_with('+');
  word.remove_prefix(has_sign ? 1 : 0);
  const Literal magnitude = parse_unsigned(word);
  const uint64_t largest =
      has_sign ? (uint64_t{1} << (width - 1)) - (negative ? 0 : 1) : UINT64_MAX >> (64 - width);
  if (magnitude.bits > largest) return kOutOfRange;
  return {negative ? -magnitude.bits : magnitude.bits, magnitude.status};
}

/// The spec's fN for a width of 32 or 64, rounded once, to nearest even.
Literal parse_float(std::string_view word, unsigned width);

}  // namespace watc::text
