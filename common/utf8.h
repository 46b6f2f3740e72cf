#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace watc {

struct Utf8Character {
  /// Empty for a byte that starts no valid sequence.
  std::optional<char32_t> code_point;
  uint32_t size = 1;
};

/// The first character of a text that is not empty.
Utf8Character decode_utf8(std::string_view text);

/// The index of the first byte that is not part of a valid sequence.
std::optional<size_t> find_invalid_utf8(std::string_view text);

std::string encode_utf8(char32_t code_point);

constexpr bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

}  // namespace watc
