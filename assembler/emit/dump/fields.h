#pragma once

#include <span>
#include <string>
#include <string_view>

#include "assembler/ir/describe.h"
#include "common/bytes.h"

namespace watc::emit {

/// Steps through a binary, and writes a row of the dump for each field. The `read` functions take
/// bytes, and `explain` shows all those taken since its last call. The rest do both.
class Fields {
 public:
  Fields(std::span<const uint8_t> bytes, const ir::Module& module, Source source)
      : bytes_(bytes), module_(module), describe_(source, module) {}

  /// Has `name_fields` go through the bytes up to `end`. If they are not what it expects, as in a
  /// custom section that the text spells out, they are shown as characters instead.
  template <class NameFields>
  void up_to(size_t end, NameFields name_fields) {
    const Region outer = enter(end);
    name_fields();
    leave(outer);
  }

  std::string_view upcoming() const { return as_text(bytes_.subspan(at_, end_ - at_)); }
  bool has_more() const { return at_ < end_ && !is_malformed_; }
  uint8_t peek() const { return at_ < end_ ? bytes_[at_] : 0; }
  /// Where a type index may stand too, the codes of types are negative numbers of one byte.
  bool at_type_code() const { return (peek() & 0xC0) == 0x40; }

  const ir::Describer& describe() const { return describe_; }
  /// "3 $main", or "3" if it has no name.
  std::string numbered(ir::Space space, uint64_t index) const;

  /// Little-endian, in at most eight bytes.
  uint64_t read_fixed(size_t size);
  uint8_t read_byte() { return static_cast<uint8_t>(read_fixed(1)); }
  uint64_t read_unsigned();
  int64_t read_signed();
  std::string_view read_text(size_t size);
  void reject() { is_malformed_ = true; }

  void explain(std::string_view meaning);
  void explain(std::string_view label, std::string_view value);
  /// A row without bytes, or an empty one.
  void heading(std::string_view text);

  uint64_t number(std::string_view label);
  uint64_t fixed(std::string_view label, size_t size);
  /// One byte, whose value is a position in `words`.
  uint8_t choice(std::string_view label, std::span<const std::string_view> words);
  /// `names` goes by bit.
  uint64_t flags(std::string_view label, std::span<const std::string_view> names);
  void index(ir::Space space, std::string_view role = {});
  /// A length and as many characters.
  std::string_view name(std::string_view label);
  /// Bytes that mean only themselves.
  void characters(std::string_view label, size_t size);
  void rest(std::string_view label) { characters(label, end_ - at_); }

  /// A count, and then `name_item` for each.
  template <class NameItem>
  void vector(std::string_view items, NameItem name_item) {
    uint64_t left = number("count of " + std::string(items));
    for (; left > 0 && has_more(); --left) name_item();
    if (left > 0) reject();
  }

  /// A size, and then `name_fields` for as many bytes.
  template <class NameFields>
  void sized(std::string_view label, NameFields name_fields) {
    const uint64_t size = number(label);
    size <= end_ - at_ ? up_to(at_ + size, name_fields) : reject();
  }

  /// Indents the rows that `name_fields` writes.
  template <class NameFields>
  void indented(NameFields name_fields) {
    ++depth_;
    name_fields();
    --depth_;
  }

  std::string finish() && { return std::move(out_); }

 private:
  struct Region {
    size_t begin;
    size_t outer_end;
    size_t text_size;
    bool was_malformed;
  };

  Region enter(size_t end);
  void leave(const Region& region);

  std::span<const uint8_t> bytes_;
  const ir::Module& module_;
  ir::Describer describe_;
  size_t at_ = 0;
  /// The bytes before this have their rows.
  size_t shown_ = 0;
  size_t end_ = 0;
  bool is_malformed_ = false;
  size_t depth_ = 0;
  std::string out_;
};

}  // namespace watc::emit
