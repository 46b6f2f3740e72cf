#pragma once

#include <compare>
#include <cstdint>

namespace watc {

/// A position in the source, in bytes from its start.
using Offset = uint32_t;

/// The bytes from `begin` up to, but not including, `end`.
struct Span {
  Offset begin = 0;
  Offset end = 0;

  static constexpr Span at(Offset offset) { return {offset, offset}; }

  constexpr uint32_t size() const { return end - begin; }
  constexpr bool empty() const { return begin == end; }
  constexpr bool contains(Offset offset) const { return begin <= offset && offset < end; }

  friend constexpr auto operator<=>(Span, Span) = default;
};

}  // namespace watc
