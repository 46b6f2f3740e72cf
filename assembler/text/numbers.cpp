#include "assembler/text/numbers.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <bit>
#include <optional>
#include <string>

namespace watc::text {
namespace {

bool take(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  if (found) text.remove_prefix(prefix.size());
  return found;
}

/// Takes a sign if there is one, and returns whether it was a minus.
bool take_sign(std::string_view& text) { return !take(text, "+") && take(text, "-"); }

/// Takes as many digits as there are, with single underscores between them.
std::string_view take_digits(std::string_view& text, unsigned base) {
  const auto is_digit_at = [&](size_t i) {
    return i < text.size() && hex_digit_value(text[i]) < base;
  };
  size_t size = 0;
  while (is_digit_at(size) || (size > 0 && is_digit_at(size + 1) && text[size] == '_')) ++size;
  const std::string_view digits = text.substr(0, size);
  text.remove_prefix(size);
  return digits;
}

struct FloatParts {
  std::string_view whole;
  std::string_view fraction;
  std::string_view exponent;
  bool negative_exponent = false;
};

std::optional<FloatParts> split_float(std::string_view text, unsigned base) {
  FloatParts parts;
  parts.whole = take_digits(text, base);
  if (take(text, ".")) parts.fraction = take_digits(text, base);
  if (!text.empty() && (text.front() | 0x20) == (base == 16 ? 'p' : 'e')) {
    text.remove_prefix(1);
    parts.negative_exponent = take_sign(text);
    parts.exponent = take_digits(text, 10);
    if (parts.exponent.empty()) return std::nullopt;
  }
  if (parts.whole.empty() || !text.empty()) return std::nullopt;
  return parts;
}

/// An IEEE 754 binary format.
struct Format {
  int fraction_bits;
  int exponent_bits;

  uint64_t infinity() const { return ((uint64_t{1} << exponent_bits) - 1) << fraction_bits; }
  int64_t min_exponent() const { return 2 - (int64_t{1} << (exponent_bits - 1)); }
};

/// Rounds significand * 2^exponent. `inexact` says that lower nonzero bits were dropped.
uint64_t round_to(Format format, uint64_t significand, int64_t exponent, bool inexact) {
  if (significand == 0) return 0;
  const int leading = std::countl_zero(significand);
  significand <<= leading;
  const int64_t magnitude = exponent - leading + 63;
  if (magnitude > 1 - format.min_exponent()) return format.infinity();

  const int64_t scale = std::max(magnitude, format.min_exponent());
  const int64_t dropped = 63 - format.fraction_bits + (scale - magnitude);
  if (dropped > 64) return 0;
  const uint64_t kept = dropped == 64 ? 0 : significand >> dropped;
  const uint64_t rest = significand << (64 - dropped);
  const uint64_t half = uint64_t{1} << 63;
  const bool up = rest > half || (rest == half && (inexact || (kept & 1) != 0));
  // The leading one of a normal number, and any carry from rounding, add to the exponent field.
  return (static_cast<uint64_t>(scale - format.min_exponent()) << format.fraction_bits) + kept +
         (up ? 1 : 0);
}

uint64_t hexadecimal_bits(const FloatParts& parts, Format format) {
  // Far beyond what the digits of any text can make up for.
  constexpr uint64_t kHugeExponent = uint64_t{1} << 40;
  int64_t exponent = 0;
  if (!parts.exponent.empty()) {
    const Literal written = parse_digits(parts.exponent, 10);
    exponent =
        static_cast<int64_t>(written.ok() ? std::min(written.bits, kHugeExponent) : kHugeExponent);
    if (parts.negative_exponent) exponent = -exponent;
  }
  uint64_t significand = 0;
  bool inexact = false;
  const auto accumulate = [&](std::string_view digits, int64_t exponent_step) {
    for (const char digit : digits) {
      if (digit == '_') continue;
      exponent += exponent_step;
      if (significand >> 60 == 0) {
        significand = significand << 4 | hex_digit_value(digit);
      } else {
        exponent += 4;
        inexact = inexact || digit != '0';
      }
    }
  };
  accumulate(parts.whole, 0);
  accumulate(parts.fraction, -4);
  return round_to(format, significand, exponent, inexact);
}

template <class Float, class Bits>
uint64_t decimal_bits(std::string_view text) {
  std::string plain;
  if (text.find('_') != std::string_view::npos) {
    plain = text;
    std::erase(plain, '_');
    text = plain;
  }
  Float value = 0;
  fast_float::from_chars(text.data(), text.data() + text.size(), value);
  return std::bit_cast<Bits>(value);
}

Literal parse_magnitude(std::string_view text, unsigned width) {
  const Format format = width == 32 ? Format{23, 8} : Format{52, 11};
  if (text == "inf") return {format.infinity()};
  if (text == "nan") return {format.infinity() | uint64_t{1} << (format.fraction_bits - 1)};
  if (take(text, "nan:0x")) {
    const Literal payload = parse_digits(text, 16);
    if (!payload.ok()) return payload;
    if (payload.bits == 0 || payload.bits >> format.fraction_bits != 0) return kOutOfRange;
    return {format.infinity() | payload.bits};
  }
  const bool hexadecimal = take(text, "0x");
  const auto parts = split_float(text, hexadecimal ? 16 : 10);
  if (!parts) return kMalformed;
  const uint64_t bits = hexadecimal   ? hexadecimal_bits(*parts, format)
                        : width == 32 ? decimal_bits<float, uint32_t>(text)
                                      : decimal_bits<double, uint64_t>(text);
  return bits >= format.infinity() ? kOutOfRange : Literal{bits};
}

}  // namespace

Literal parse_digits(std::string_view digits, unsigned base) {
  uint64_t value = 0;
  bool overflow = false;
  bool after_digit = false;
  for (const char c : digits) {
    const unsigned digit = hex_digit_value(c);
    if (digit < base) {
      overflow |= __builtin_mul_overflow(value, base, &value);
      overflow |= __builtin_add_overflow(value, digit, &value);
    } else if (c != '_' || !after_digit) {
      return kMalformed;
    }
    after_digit = digit < base;
  }
  if (!after_digit) return kMalformed;
  return overflow ? kOutOfRange : Literal{value};
}

Literal detail::parse_long_unsigned(std::string_view word) {
  const unsigned base = take(word, "0x") ? 16 : 10;
  return parse_digits(word, base);
}

Literal parse_float(std::string_view word, unsigned width) {
  const bool negative = take_sign(word);
  Literal literal = parse_magnitude(word, width);
  if (negative && literal.ok()) literal.bits |= uint64_t{1} << (width - 1);
  return literal;
}

}  // namespace watc::text
