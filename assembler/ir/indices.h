#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace watc::ir {

/// The index spaces. Those of the module come first, then those of a function or a struct.
enum class Space : uint8_t {
  Func,
  Table,
  Memory,
  Global,
  Tag,
  Type,
  Elem,
  Data,
  Local,
  Label,
  Field
};

inline constexpr size_t kModuleSpaces = 8;

/// What messages call a member of the space, such as "function".
constexpr std::string_view noun(Space space) {
  switch (space) {
    case Space::Func: return "function";
    case Space::Table: return "table";
    case Space::Memory: return "memory";
    case Space::Global: return "global";
    case Space::Tag: return "tag";
    case Space::Type: return "type";
    case Space::Elem: return "element segment";
    case Space::Data: return "data segment";
    case Space::Local: return "local";
    case Space::Label: return "label";
    case Space::Field: return "field";
  }
  return {};
}

/// Stands for an index whose error has been reported. It passes every later check.
inline constexpr uint32_t kPoisonIndex = UINT32_MAX;

template <Space S>
struct Index {
  static constexpr Space kSpace = S;

  uint32_t value;

  static constexpr Index poison() { return {kPoisonIndex}; }
  constexpr bool poisoned() const { return value == kPoisonIndex; }

  friend constexpr bool operator==(Index, Index) = default;
};

using FuncIdx = Index<Space::Func>;
using TableIdx = Index<Space::Table>;
using MemIdx = Index<Space::Memory>;
using GlobalIdx = Index<Space::Global>;
using TagIdx = Index<Space::Tag>;
using TypeIdx = Index<Space::Type>;
using ElemIdx = Index<Space::Elem>;
using DataIdx = Index<Space::Data>;
using LocalIdx = Index<Space::Local>;
/// Counts outwards from the innermost block.
using LabelIdx = Index<Space::Label>;
using FieldIdx = Index<Space::Field>;

/// Anything that can have a name.
struct Symbol {
  Space space = Space::Func;
  /// The function of a local or label, or the type of a field. Zero otherwise.
  uint32_t owner = 0;
  /// Labels are numbered in the order in which their blocks start, as in the name section.
  uint32_t index = 0;

  friend constexpr auto operator<=>(Symbol, Symbol) = default;
};

template <Space S>
constexpr Symbol symbol(Index<S> index) {
  return {S, 0, index.value};
}

}  // namespace watc::ir
