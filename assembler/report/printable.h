#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace watc::report {

/// How the first character of a text is shown.
struct Glyph {
  /// The character itself, or a stand-in such as `<U+202E>` or `<FF>`.
  std::string shown;
  /// The bytes that it takes in the text, and the cells that it takes in a terminal.
  uint32_t size = 1;
  size_t width = 1;
};

/// `text` must not be empty.
Glyph first_glyph(std::string_view text);

/// Valid UTF-8 on one line that a terminal or a log shows and does not act on: control characters,
/// those that reorder text or cannot be seen, and bytes that are not UTF-8 give way to stand-ins.
std::string printable(std::string_view text);

/// The same for a text of many rows, which keeps its tabs and its LF and CR LF line ends.
std::string printable_rows(std::string_view text);

/// With `%XX` in place of each special byte.
std::string percent_encoded(std::string_view text, bool (*is_special)(char));

/// A path as a URI reference: relative if the path is, and `file://...` if not.
std::string uri_of_path(std::string_view path);

}  // namespace watc::report
