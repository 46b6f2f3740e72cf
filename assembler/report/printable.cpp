#include "assembler/report/printable.h"

#include "common/message.h"
#include "common/utf8.h"

#include <utf8proc.h>

namespace watc::report {
namespace {

bool is_safe_to_show(char32_t code_point) {
  // Emoji and several scripts are spelt with these two joiners.
  if (code_point == U'\u200C' || code_point == U'\u200D') return true;
  const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(code_point));
  return category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_CF &&
         category != UTF8PROC_CATEGORY_ZL && category != UTF8PROC_CATEGORY_ZP;
}

Glyph stand_in(std::string shown, uint32_t size) {
  const auto width = shown.size();
  return {std::move(shown), size, width};
}

}  // namespace

Glyph first_glyph(std::string_view text) {
  if (text[0] >= ' ' && text[0] <= '~') return {std::string(1, text[0])};
  const auto [code_point, size] = decode_utf8(text);
  if (!code_point)
    return stand_in(message("<{}>", hexadecimal(static_cast<uint8_t>(text[0]), 2)), 1);
  if (!is_safe_to_show(*code_point)) {
    return stand_in(message("<U+{}>", hexadecimal(*code_point, 4)), size);
  }
  const int width = utf8proc_charwidth(static_cast<utf8proc_int32_t>(*code_point));
  return {std::string(text.substr(0, size)), size, static_cast<size_t>(width)};
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const Glyph glyph = first_glyph(text);
    result += glyph.shown;
    text.remove_prefix(glyph.size);
  }
  return result;
}

std::string printable_rows(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const bool is_layout = text[0] == '\t' || text[0] == '\n' || text.starts_with("\r\n");
    const Glyph glyph = is_layout ? Glyph{std::string(1, text[0])} : first_glyph(text);
    result += glyph.shown;
    text.remove_prefix(glyph.size);
  }
  return result;
}

std::string percent_encoded(std::string_view text, bool (*is_special)(char)) {
  std::string result;
  for (const char c : text) {
    result +=
        is_special(c) ? message("%{}", hexadecimal(static_cast<uint8_t>(c), 2)) : std::string(1, c);
  }
  return result;
}

std::string uri_of_path(std::string_view path) {
  const auto is_reserved = [](char c) {
    constexpr std::string_view kUnreserved =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
    return kUnreserved.find(c) == std::string_view::npos;
  };
  return (path.starts_with('/') ? "file://" : "") + percent_encoded(path, is_reserved);
}

}  // namespace watc::report
