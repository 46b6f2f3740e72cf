#include "common/utf8.h"

#include <utf8proc.h>

#include <array>

#include "common/words.h"

namespace watc {

Utf8Character decode_utf8(std::string_view text) {
  utf8proc_int32_t code_point = 0;
  const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                     static_cast<utf8proc_ssize_t>(text.size()), &code_point);
  if (size <= 0) return {};
  return {static_cast<char32_t>(code_point), static_cast<uint32_t>(size)};
}

std::optional<size_t> find_invalid_utf8(std::string_view text) {
  constexpr uint64_t kHighBits = 0x8080'8080'8080'8080;
  for (size_t index = 0; index < text.size();) {
    if (index + 8 <= text.size() && (load_word(&text[index]) & kHighBits) == 0) {
      index += 8;
      continue;
    }
    if (is_ascii(text[index])) {
      ++index;
      continue;
    }
    const Utf8Character character = decode_utf8(text.substr(index));
    if (!character.code_point) return index;
    index += character.size;
  }
  return std::nullopt;
}

std::string encode_utf8(char32_t code_point) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code_point), bytes.data());
  return {bytes.begin(), bytes.begin() + size};
}

}  // namespace watc
