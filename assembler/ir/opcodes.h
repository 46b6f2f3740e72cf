#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "assembler/ir/features.h"
#include "assembler/ir/types.h"

namespace watc::ir {

enum class Op : uint16_t {
#define WATC_OP(op, ...) op,
#include "assembler/ir/opcodes.def"
  /// Stands for text whose error has been reported. It may take and leave any operands.
  Poison,
};

/// Without Op::Poison.
inline constexpr size_t kOpCount = static_cast<size_t>(Op::Poison);

/// What follows an instruction's name. It says which member of Instr's union is in use.
enum class Immediate : uint8_t {
  None,
  /// Nothing in the text, and a zero byte in the binary.
  Reserved,
  Local,
  Global,
  Func,
  Label,
  Tag,
  Type,
  Table,
  Memory,
  Elem,
  Data,
  I32,
  I64,
  F32,
  F64,
  V128,
  Shuffle,
  Lane,
  MemArg,
  MemArgLane,
  Block,
  TryTable,
  Labels,
  IndirectCall,
  Select,
  HeapType,
  RefType,
  Cast,
  Field,
  ArrayFixed,
  ArrayData,
  ArrayElem,
  ArrayCopy,
  MemoryInit,
  MemoryCopy,
  TableInit,
  TableCopy,
};

/// What an instruction's signature says.
struct OperandTypes {
  /// Poison stands for the address type or a variable.
  std::array<ValType, 5> params{};
  std::array<ValType, 2> results{};
  uint8_t param_count = 0;
  uint8_t result_count = 0;
  /// False if the signature has a sequence such as `t*`, so that the counts mean nothing.
  bool has_fixed_arity = true;
};

struct OpInfo {
  Immediate immediate;
  Feature feature;
  /// The bytes of one memory access or one lane.
  uint8_t width;
  /// Zero if the opcode is a single byte.
  uint8_t prefix;
  uint16_t opcode;
  OperandTypes operands;
  std::string_view name;
  std::string_view signature;
};

extern const std::array<OpInfo, kOpCount + 1> kOpTable;

inline const OpInfo& info(Op op) { return kOpTable[static_cast<size_t>(op)]; }

inline bool opens_block(Op op) {
  return info(op).immediate == Immediate::Block || op == Op::TryTable;
}

/// Whether the instruction ends one arm of a block and starts the next.
constexpr bool divides_block(Op op) {
  return op == Op::Else || op == Op::Catch || op == Op::CatchAll;
}

constexpr bool closes_block(Op op) { return op == Op::End || op == Op::Delegate; }

inline bool is_atomic(Op op) { return info(op).feature == Feature::Threads; }

}  // namespace watc::ir
