#include "assembler/emit/dump/fields.h"

#include <algorithm>

#include "assembler/report/printable.h"
#include "common/message.h"

namespace watc::emit {
namespace {

constexpr size_t kBytesInRow = 8;
constexpr int kOffsetDigits = 7;
/// The column of the `;` before a meaning.
constexpr size_t kMeaningColumn = kOffsetDigits + 1 + 3 * kBytesInRow + 2;

}  // namespace

Fields::Region Fields::enter(size_t end) {
  return {at_, std::exchange(end_, end), out_.size(), std::exchange(is_malformed_, false)};
}

void Fields::leave(const Region& region) {
  if (is_malformed_ || at_ != end_) {
    at_ = shown_ = region.begin;
    out_.resize(region.text_size);
    is_malformed_ = false;
    rest("malformed");
  }
  end_ = region.outer_end;
  is_malformed_ = region.was_malformed;
}

std::string_view Fields::read_text(size_t size) {
  if (size > end_ - at_) {
    reject();
    return {};
  }
  at_ += size;
  return as_text(bytes_.subspan(at_ - size, size));
}

uint64_t Fields::read_fixed(size_t size) {
  uint64_t value = 0;
  unsigned shift = 0;
  for (const uint8_t byte : as_bytes(read_text(size)))
    value |= uint64_t{byte} << std::exchange(shift, shift + 8);
  return value;
}

uint64_t Fields::read_unsigned() {
  uint64_t value = 0;
  for (unsigned shift = 0; shift < 64; shift += 7) {
    const uint8_t byte = read_byte();
    value |= uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return value;
  }
  reject();
  return 0;
}

int64_t Fields::read_signed() {
  const size_t begin = at_;
  const uint64_t value = read_unsigned();
  const size_t unused_bits = 64 - std::clamp<size_t>(7 * (at_ - begin), 1, 64);
  return static_cast<int64_t>(value << unused_bits) >> unused_bits;
}

void Fields::explain(std::string_view meaning) {
  const std::string text = report::printable(meaning);
  for (bool is_first = true; is_first || shown_ < at_; is_first = false) {
    const size_t row_start = out_.size();
    const size_t row_end = std::min(at_, shown_ + kBytesInRow);
    if (shown_ < at_) out_.append(hexadecimal(shown_, kOffsetDigits)).append(":");
    for (; shown_ < row_end; ++shown_) out_.append(" ").append(hexadecimal(bytes_[shown_], 2));
    out_.resize(std::max(out_.size(), row_start + kMeaningColumn), ' ');
    out_.append("; ").append(2 * depth_, ' ').append(is_first ? text : "(continued)").append("\n");
  }
}

void Fields::explain(std::string_view label, std::string_view value) {
  explain(std::string(label).append(": ").append(value));
}

void Fields::heading(std::string_view text) {
  if (text.empty()) return out_.push_back('\n');
  explain(text);
}

uint64_t Fields::number(std::string_view label) {
  const uint64_t value = read_unsigned();
  explain(label, std::to_string(value));
  return value;
}

uint64_t Fields::fixed(std::string_view label, size_t size) {
  const uint64_t value = read_fixed(size);
  explain(label, std::to_string(value));
  return value;
}

uint8_t Fields::choice(std::string_view label, std::span<const std::string_view> words) {
  const uint8_t value = read_byte();
  value < words.size() ? explain(label, words[value]) : reject();
  return value;
}

uint64_t Fields::flags(std::string_view label, std::span<const std::string_view> names) {
  const uint64_t value = read_unsigned();
  std::string set;
  for (size_t bit = 0; bit < 64; ++bit) {
    if ((value >> bit & 1) == 0) continue;
    const bool is_named = bit < names.size() && !names[bit].empty();
    set.append(set.empty() ? "" : ", ").append(is_named ? names[bit] : message("bit {}", bit));
  }
  explain(label, set.empty() ? "none" : set);
  return value;
}

std::string Fields::numbered(ir::Space space, uint64_t index) const {
  // A long name at each use would make the dump grow faster than the text.
  constexpr size_t kLongestName = 200;
  std::string text = std::to_string(index);
  if (static_cast<size_t>(space) >= ir::kModuleSpaces || index >= module_.count(space)) return text;
  const std::string_view head = describe_.source()[module_.definitions(space)[index].head];
  return head.starts_with('$') ? message("{} {}", text, head.substr(0, kLongestName)) : text;
}

void Fields::index(ir::Space space, std::string_view role) {
  explain(message("{}{}{} index", role, role.empty() ? "" : " ", noun(space)),
          numbered(space, read_unsigned()));
}

std::string_view Fields::name(std::string_view label) {
  const uint64_t size = number(message("length of {}", label));
  const size_t begin = at_;
  characters(label, size);
  return as_text(bytes_.subspan(begin, at_ - begin));
}

void Fields::characters(std::string_view label, size_t size) {
  if (size > end_ - at_) return reject();
  for (const size_t end = at_ + size; at_ < end;) {
    std::string row(read_text(std::min(end - at_, kBytesInRow)));
    std::ranges::replace_if(row, [](char c) { return c < ' ' || c > '~'; }, '.');
    explain(label, '|' + row + '|');
  }
}

}  // namespace watc::emit
