#pragma once

#include <array>
#include <cstdint>

#include "assembler/ir/indices.h"

// The numbers of the binary format that the IR does not hold, for the encoder and the hex dump.
namespace watc::binary {

inline constexpr uint8_t kSub = 0x50;
inline constexpr uint8_t kSubFinal = 0x4F;
inline constexpr uint8_t kTypedSelect = 0x1C;
inline constexpr std::array<uint8_t, 2> kTableWithInit{0x40, 0};

// The flags of limits.
inline constexpr unsigned kHasMax = 1;
inline constexpr unsigned kShared = 2;
inline constexpr unsigned kIs64 = 4;
inline constexpr unsigned kHasPageSize = 8;

// The flags of segments. The second means that an active one names its table or memory.
inline constexpr unsigned kNotActive = 1;
inline constexpr unsigned kTargetOrDeclare = 2;
inline constexpr unsigned kExpressions = 4;

/// By the id of their subsection in the name section, from 1 on.
inline constexpr auto kNamedSpaces = [] {
  using enum ir::Space;
  return std::array{Func, Local, Label, Type, Table, Memory, Global, Elem, Data, Field, Tag};
}();

}  // namespace watc::binary
