#pragma once

#include <span>

#include "assembler/text/tokenizer.h"
#include "common/buffer.h"

namespace watc::format {

/// What the author left before a token.
enum class Gap : uint8_t { SameRow, NewRow, BlankRow };

/// A token, and what the layout needs to know of its surroundings.
struct Item {
  text::Token token{};
  /// For a token that opens a form, the form's keyword.
  text::Keyword head = text::Keyword::Unknown;
  Gap gap = Gap::SameRow;
  /// Whether it opens a form that the author wrote on one row, and that is short enough to stay so.
  bool is_compact = false;
};

/// Yields the tokens and comments of a text a row at a time, which is as far as the layout has to
/// look ahead.
class RowReader {
 public:
  /// The most bytes in a compact form. Indentation does not count, so that a form looks the same at
  /// any depth.
  static constexpr size_t kCompactWidth = 100;

  explicit RowReader(Source source)
      : tokens_(text::Input{source}, ignored_, text::Trivia::Keep), gap_(gap_before_next()) {}

  /// Empty at the end of the text. The items last until the next call.
  std::span<const Item> next_row();

 private:
  struct Opener {
    size_t item;
    /// The width of the row before it.
    size_t column;
  };

  void read_item();
  Gap gap_before_next() const;

  Reporter ignored_;
  text::Tokenizer tokens_;
  Gap gap_;
  Buffer<Item> row_;
  /// The forms that opened on this row and are still open.
  Buffer<Opener> open_;
  /// The width of the row so far, with single spaces.
  size_t column_ = 0;
  /// Whether the innermost `(` has had only comments after it.
  bool awaits_head_ = false;
};

}  // namespace watc::format
