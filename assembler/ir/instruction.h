#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "assembler/ir/opcodes.h"
#include "assembler/ir/types.h"
#include "common/buffer.h"
#include "common/span.h"

namespace watc::ir {

/// A run of elements in one of Code's lists.
struct Slice {
  uint32_t first;
  uint32_t count;

  template <class List>
  auto of(const List& list) const {
    return std::span(list).subspan(first, count);
  }
};

struct BlockType {
  enum class Form : uint8_t { Empty, Value, Index };

  Form form;
  union {
    ValType value;
    TypeIdx index;
  };
};

/// The values are those of the binary format.
enum class CatchKind : uint8_t { Catch, CatchRef, CatchAll, CatchAllRef };

struct Catch {
  CatchKind kind;
  TagIdx tag;
  LabelIdx label;
  Span span;

  bool has_tag() const { return kind == CatchKind::Catch || kind == CatchKind::CatchRef; }
  bool has_ref() const { return kind == CatchKind::CatchRef || kind == CatchKind::CatchAllRef; }
};

struct Block {
  BlockType type;
  /// Of a try_table, in Code::catches.
  Slice catches;
};

struct MemArg {
  uint64_t offset;
  MemIdx memory;
  uint8_t align_log2;
  uint8_t lane;
};

struct IndirectCall {
  TypeIdx type;
  TableIdx table;
};

struct Select {
  bool is_typed;
  /// In Code::types. A valid typed select has exactly one.
  Slice results;
};

struct Cast {
  LabelIdx label;
  ValType from;
  ValType to;
};

struct FieldAccess {
  TypeIdx type;
  FieldIdx field;
};

struct ArrayFixed {
  TypeIdx type;
  uint32_t length;
};

/// The operands of an instruction that copies or initialises.
template <class To, class From>
struct Transfer {
  To to;
  From from;
};

enum class BranchHint : uint8_t { None, Unlikely, Likely };

/// One instruction, with its names resolved. Instructions are flat: a block is its opening
/// instruction, then those inside, then Op::End.
struct Instr {
  /// The name and its immediates, without folded operands. A folded block ends at its `)`.
  Span span;
  Op op;
  bool folded;
  BranchHint hint;

  /// info(op).immediate says which member is in use.
  union {
    LocalIdx local;
    GlobalIdx global;
    FuncIdx func;
    LabelIdx label;
    TagIdx tag;
    TypeIdx type;
    TableIdx table;
    MemIdx memory;
    ElemIdx elem;
    DataIdx data;
    /// I32, sign-extended, and I64.
    int64_t integer;
    /// F32 and F64.
    uint64_t float_bits;
    /// V128 and Shuffle.
    std::array<uint8_t, 16> lanes;
    uint8_t lane;
    /// MemArg and MemArgLane.
    MemArg memarg;
    /// Block and TryTable.
    Block block;
    /// In Code::labels. The last is the default.
    Slice labels;
    IndirectCall indirect;
    Select select;
    /// RefType, and HeapType as its nullable reference.
    ValType ref_type;
    Cast cast;
    FieldAccess field;
    ArrayFixed array_fixed;
    Transfer<TypeIdx, DataIdx> array_data;
    Transfer<TypeIdx, ElemIdx> array_elem;
    Transfer<TypeIdx, TypeIdx> array_copy;
    Transfer<MemIdx, DataIdx> memory_init;
    Transfer<MemIdx, MemIdx> memory_copy;
    Transfer<TableIdx, ElemIdx> table_init;
    Transfer<TableIdx, TableIdx> table_copy;
  };
};

static_assert(sizeof(Instr) == 32, "two instructions fill a cache line");

/// Instructions and the lists that their immediates refer to. Each expression ends in Op::End.
struct Code {
  /// Nearly every constant expression is one instruction and its end.
  Buffer<Instr, 2> instrs;
  Buffer<LabelIdx, 2> labels;
  Buffer<Catch> catches;
  TypeList types;

  void clear() {
    instrs.clear();
    labels.clear();
    catches.clear();
    types.clear();
  }
};

}  // namespace watc::ir
