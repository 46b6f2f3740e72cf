#pragma once

#include <string>
#include <vector>

#include "common/source.h"

namespace watc::lsp {

/// What a column counts.
enum class Encoding : uint8_t { Utf8, Utf16 };

/// The protocol's position. Both parts count from 0.
struct Point {
  uint32_t line = 0;
  uint32_t character = 0;
};

/// Valid UTF-8 that an editor changes, and the mapping between its offsets and the editor's points.
class EditableText {
 public:
  explicit EditableText(Encoding encoding) : encoding_(encoding) {}

  /// Lasts until the next `replace`.
  Source source() const {
    return Source::from_padded({bytes_.data(), bytes_.size() - Source::kPadding});
  }

  void replace(Span span, std::string_view text);

  /// A point past the end of its line or of the text stands for that end, and one inside a
  /// character for the character's start.
  Offset offset(Point point) const;
  Point point(Offset offset) const;
  /// The length of `span` as the client counts it.
  uint32_t units(Span span) const;
  uint32_t line(Offset offset) const;

 private:
  uint32_t utf16_before(Offset offset) const;

  Encoding encoding_;
  std::string bytes_ = std::string(Source::kPadding, '\0');
  std::vector<Offset> line_starts_{0};
  /// The UTF-16 units before each stride of bytes. Filled only as far as long lines need it.
  mutable std::vector<uint32_t> checkpoints_{0};
};

}  // namespace watc::lsp
