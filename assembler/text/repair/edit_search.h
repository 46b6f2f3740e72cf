#pragma once

#include <cstdint>
#include <vector>

#include "assembler/text/repair/shape.h"

namespace watc::text {

/// The items of one field, as its layout delimits it.
struct Segment {
  std::vector<Item> items;
  /// Whether it starts, and whether it should end, inside `(module ...)`.
  bool starts_in_module = false;
  bool ends_in_module = false;
};

struct Edit {
  enum class Kind : uint8_t {
    InsertClose,
    DeleteClose,
    InsertOpen,
    DeleteOpen,
    InsertEnd,
    DeleteEnd,
    /// Of the flat instruction that starts a block.
    InsertBlock
  };

  Kind kind;
  /// Empty for an insertion.
  Span span;
  /// The opener that the edit concerns.
  Span opener;
  /// Where the folded instruction starts whose operands the edit regroups.
  Offset statement_start = 0;
};

/// Finds the few edits that give a segment the likeliest shape. Wherever the shape is odd it tries
/// each edit nearby, reads on, and keeps the best if that is an improvement. The search spends from
/// `budget`, counted in steps of a Shape, and stops when that is gone.
std::vector<Edit> find_edits(Segment segment, int64_t& budget);

}  // namespace watc::text
