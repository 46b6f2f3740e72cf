#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "common/buffer.h"
#include "common/span.h"

namespace watc {

/// Source text followed by zero bytes, so that scanners can read whole vectors without a bounds
/// check. It does not own the text.
class Source {
 public:
  static constexpr size_t kPadding = 192;
  /// Every position, also inside the padding, must fit an Offset.
  static constexpr size_t kMaxSize = 4'000'000'000;

  /// `text` must be followed by kPadding readable zero bytes.
  static Source from_padded(std::string_view text) { return Source(text); }

  std::string_view text() const { return text_; }
  const char* data() const { return text_.data(); }
  Offset size() const { return static_cast<Offset>(text_.size()); }
  Span span() const { return {0, size()}; }

  /// Reads zero in the padding.
  char operator[](Offset offset) const { return data()[offset]; }
  std::string_view operator[](Span span) const { return {data() + span.begin, span.size()}; }
  std::string_view from(Offset offset) const { return text_.substr(offset); }

  /// Where the text proper starts: after the byte order mark, if there is one.
  Offset start() const { return text_.starts_with("\xEF\xBB\xBF") ? 3 : 0; }

 private:
  explicit Source(std::string_view text) : text_(text) {}

  std::string_view text_;
};

/// Owns a text and the padding that a Source needs. Moving it invalidates its Source.
class SourceBuffer {
 public:
  explicit SourceBuffer(std::string_view text) {
    bytes_.room(text.size() + Source::kPadding);
    bytes_.append(text);
    bytes_.append(kZeros);
  }

  Source source() const {
    return Source::from_padded({bytes_.begin(), bytes_.size() - Source::kPadding});
  }

 private:
  static constexpr std::array<char, Source::kPadding> kZeros{};

  Buffer<char, 4096> bytes_;
};

}  // namespace watc
