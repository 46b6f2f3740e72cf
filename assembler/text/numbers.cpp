#include "assembler/text/numbers.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <bit>
#include <optional>
#include <string>

namespace watc::text {
namespace {

[[gnu::always_inline]] inline bool take(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  if (found) text.remove_prefix(prefix.size());
  return found;
}

/// Takes a sign if there is one, and returns whether it was a minus.
bool take_sign(std::string_view& text) {
  const char first = text.empty() ? '\0' : text.front();
  text.remove_prefix(first == '-' || first == '+' ? 1 : 0);
  return first == '-';
}

/// `text` without its underscores, if each stands between two digits.
std::optional<std::string> without_underscores(std::string_view text, unsigned base) {
  const auto is_digit_at = [&](size_t i) {
    return i < text.size() && hex_digit_value(text[i]) < base;
  };
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '_') {
      plain += text[i];
    } else if (!is_digit_at(i - 1) || !is_digit_at(i + 1)) {
      return std::nullopt;
    }
  }
  return plain;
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

std::optional<int64_t> parse_exponent(std::string_view text) {
  // Far beyond what the digits of any text can make up for.
  constexpr uint64_t kHuge = uint64_t{1} << 40;
  if (text.empty()) return 0;
  if (text.front() != 'p' && text.front() != 'P') return std::nullopt;
  text.remove_prefix(1);
  const bool negative = take_sign(text);
  const Literal written = parse_digits(text, 10);
  if (written.status == Literal::Status::Malformed) return std::nullopt;
  const auto magnitude = static_cast<int64_t>(written.ok() ? std::min(written.bits, kHuge) : kHuge);
  return negative ? -magnitude : magnitude;
}

std::optional<uint64_t> hexadecimal_bits(std::string_view text, Format format) {
  uint64_t significand = 0;
  int64_t scale = 0;
  bool inexact = false;
  const auto take_digits = [&](int64_t scale_step) {
    for (; !text.empty() && hex_digit_value(text.front()) < 16; text.remove_prefix(1)) {
      scale += scale_step;
      if (significand >> 60 == 0) {
        significand = significand << 4 | hex_digit_value(text.front());
      } else {
        scale += 4;
        inexact = inexact || text.front() != '0';
      }
    }
  };
  take_digits(0);
  if (take(text, ".")) take_digits(-4);
  const auto exponent = parse_exponent(text);
  if (!exponent) return std::nullopt;
  return round_to(format, significand, scale + *exponent, inexact);
}

/// After a leading digit, the library's grammar is that of the text format.
template <class Float, class Bits>
std::optional<uint64_t> decimal_bits(std::string_view text) {
  Float value = 0;
  const char* end = text.data() + text.size();
  if (fast_float::from_chars(&text.front(), end, value).ptr != end) return std::nullopt;
  return std::bit_cast<Bits>(value);
}

/// A number that has no underscores, and is not a NaN or an infinity.
std::optional<uint64_t> finite_bits(std::string_view text, unsigned base, Format format) {
  if (text.empty() || hex_digit_value(text.front()) >= base) return std::nullopt;
  if (base == 16) return hexadecimal_bits(text, format);
  return format.exponent_bits == 8 ? decimal_bits<float, uint32_t>(text)
                                   : decimal_bits<double, uint64_t>(text);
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
  const unsigned base = take(text, "0x") ? 16 : 10;
  auto bits = finite_bits(text, base, format);
  if (!bits) {
    if (const auto plain = without_underscores(text, base))
      bits = finite_bits(*plain, base, format);
  }
  if (!bits) return kMalformed;
  return *bits >= format.infinity() ? kOutOfRange : Literal{*bits};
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
