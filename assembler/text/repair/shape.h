#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "assembler/text/keywords.h"
#include "common/span.h"

namespace watc::text {

/// A token as bracket repair sees it.
struct Item {
  enum class Kind : uint8_t {
    /// A `(` together with the keyword after it, if there is one.
    Open,
    Close,
    /// A keyword without a `(`.
    Word,
    /// An identifier or a number.
    Atom,
    String,
  };

  Span span;
  /// That of the item's row.
  uint32_t indent = 0;
  Keyword keyword = Keyword::Unknown;
  Kind kind = Kind::Atom;
  bool starts_row = false;

  bool is_word(ir::Op op) const { return kind == Kind::Word && keyword == keyword_of(op); }
};

/// Measures how unlikely a run of items is as what someone meant to write. It knows only which
/// forms nest in which, how many operands instructions have, and how people indent: far less than
/// the parser, and so cheap enough to try on many variants of a text.
class Shape {
 public:
  /// The cost of what the grammar forbids. What is only unusual costs less.
  static constexpr uint32_t kForbidden = 10;
  /// The cost of what is common in valid text, and serves only to break ties.
  static constexpr uint32_t kTieBreak = 1;

  /// Printers stop indenting at about this depth, and from there on it says nothing.
  static constexpr uint32_t kDeepIndent = 80;

  struct Frame {
    /// Unknown for the file itself.
    Keyword head = Keyword::Unknown;
    /// A block that ends at `end`.
    bool is_flat = false;
    bool is_root = false;
    bool has_then = false;
    enum class Style : uint8_t { Unknown, Flat, Folded } style = Style::Unknown;
    uint32_t children = 0;
    uint32_t indent = 0;
    /// That of its first child to start a row, or zero.
    uint32_t child_indent = 0;
    Span opener;
  };

  Shape(bool in_module, bool is_indented);

  /// Takes the next item and returns its cost.
  uint32_t step(const Item& item);

  const Frame& innermost() const { return frames_.back(); }
  /// Where the outermost instruction starts that the next item would be an operand of, if any.
  std::optional<Offset> statement_start() const;
  /// If `item` is code that is indented as if one more block were open: the indentation of that.
  std::optional<uint32_t> skipped_indent(const Item& item) const;
  size_t depth() const { return frames_.size(); }

 private:
  uint32_t indentation_cost(const Item& item);
  uint32_t open(const Item& item);
  uint32_t close();
  uint32_t word(const Item& item);
  uint32_t operand_cost(ir::Op op);
  uint32_t style_cost(Frame::Style style);

  std::vector<Frame> frames_;
  Item::Kind previous_ = Item::Kind::Open;
  bool is_indented_;
};

}  // namespace watc::text
