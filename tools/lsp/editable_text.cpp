#include "tools/lsp/editable_text.h"

#include <algorithm>
#include <stdexcept>

#include "common/rows.h"

namespace watc::lsp {
namespace {

constexpr uint32_t kStride = 256;

constexpr bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

/// A character's units are counted at its first byte.
constexpr uint32_t utf16_units(char byte) {
  return (continues_character(byte) ? 0U : 1U) + (static_cast<uint8_t>(byte) >= 0xF0 ? 1U : 0U);
}

uint32_t utf16_length(std::string_view text) {
  uint32_t units = 0;
  for (const char byte : text) units += utf16_units(byte);
  return units;
}

}  // namespace

void EditableText::replace(Span span, std::string_view text) {
  if (source().size() - span.size() + text.size() > Source::kMaxSize)
    throw std::length_error("the document is too large");
  bytes_.replace(span.begin, span.size(), text);
  checkpoints_.resize(std::min<size_t>(checkpoints_.size(), span.begin / kStride + 1));

  // Whether a line starts at an offset depends on the bytes on both sides of it, for CR LF.
  const Offset end = span.begin + static_cast<Offset>(text.size());
  std::vector<Offset> added;
  for (Offset at = std::max<Offset>(span.begin, 1); at <= end; ++at) {
    const char before = bytes_[at - 1];
    if (before == '\n' || (before == '\r' && bytes_[at] != '\n')) added.push_back(at);
  }
  const auto first = std::lower_bound(line_starts_.begin() + 1, line_starts_.end(), span.begin);
  const auto last = std::upper_bound(first, line_starts_.end(), span.end);
  std::for_each(last, line_starts_.end(), [&](Offset& start) { start += end - span.end; });
  line_starts_.insert(line_starts_.erase(first, last), added.begin(), added.end());
}

Offset EditableText::offset(Point point) const {
  if (point.line >= line_starts_.size()) return source().size();
  Offset at = line_starts_[point.line];
  const Offset end = row_end(source(), at);
  if (encoding_ == Encoding::Utf8) {
    at += std::min(point.character, end - at);
    while (continues_character(bytes_[at])) --at;
    return at;
  }
  for (uint32_t left = point.character; at < end && utf16_units(bytes_[at]) <= left; ++at)
    left -= utf16_units(bytes_[at]);
  return at;
}

uint32_t EditableText::line(Offset offset) const {
  const auto next = std::ranges::upper_bound(line_starts_, offset);
  return static_cast<uint32_t>(next - line_starts_.begin()) - 1;
}

Point EditableText::point(Offset offset) const {
  const uint32_t row = line(offset);
  const Span before{line_starts_[row], std::min(offset, source().size())};
  return {row, units(before)};
}

uint32_t EditableText::units(Span span) const {
  if (encoding_ == Encoding::Utf8) return span.size();
  if (span.size() <= kStride) return utf16_length(source()[span]);
  return utf16_before(span.end) - utf16_before(span.begin);
}

uint32_t EditableText::utf16_before(Offset offset) const {
  const uint32_t stride = offset / kStride;
  while (checkpoints_.size() <= stride) {
    const auto end = static_cast<Offset>(checkpoints_.size() * kStride);
    checkpoints_.push_back(checkpoints_.back() + utf16_length(source()[{end - kStride, end}]));
  }
  return checkpoints_[stride] + utf16_length(source()[{stride * kStride, offset}]);
}

}  // namespace watc::lsp
