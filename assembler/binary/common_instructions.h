#pragma once

#include "assembler/ir/instruction.h"
#include "common/buffer.h"
#include "common/leb128.h"

// The binary format of the instructions that make up nearly all code, for inlining into its loop.
namespace watc::binary {

inline constexpr uint8_t kEmptyBlockType = 0x40;
inline constexpr uint8_t kHasMemoryIndex = 0x40;
/// A prefixed opcode, an alignment, a memory index and a 64-bit offset, with room to spare.
inline constexpr size_t kLongestCommonInstr = 32;

inline uint8_t* write_opcode(uint8_t* out, const ir::OpInfo& info) {
  if (info.prefix == 0) [[likely]] {
    *out = static_cast<uint8_t>(info.opcode);
    return out + 1;
  }
  *out = info.prefix;
  return leb128::write_unsigned(out + 1, info.opcode);
}

inline uint8_t* write_memarg(uint8_t* out, const ir::MemArg& memarg) {
  if (memarg.memory.value == 0) [[likely]] {
    *out++ = memarg.align_log2;
  } else {
    *out++ = memarg.align_log2 | kHasMemoryIndex;
    out = leb128::write_unsigned(out, memarg.memory.value);
  }
  return leb128::write_unsigned(out, memarg.offset);
}

/// Appends `instr` if it is one of the common ones, and returns whether it is.
inline bool put_if_common(Bytes& out, const ir::Instr& instr) {
  using ir::Immediate;
  const ir::OpInfo& info = ir::info(instr.op);
  uint8_t* at = write_opcode(out.room(kLongestCommonInstr), info);
  switch (info.immediate) {
    case Immediate::None: break;
    case Immediate::Local: at = leb128::write_unsigned(at, instr.local.value); break;
    case Immediate::Global: at = leb128::write_unsigned(at, instr.global.value); break;
    case Immediate::Func: at = leb128::write_unsigned(at, instr.func.value); break;
    case Immediate::Label: at = leb128::write_unsigned(at, instr.label.value); break;
    case Immediate::I32:
    case Immediate::I64: at = leb128::write_signed(at, instr.integer); break;
    case Immediate::MemArg: at = write_memarg(at, instr.memarg); break;
    case Immediate::Block:
      if (instr.block.type.form != ir::BlockType::Form::Empty) return false;
      *at++ = kEmptyBlockType;
      break;
    default: return false;
  }
  out.commit(at);
  return true;
}

}  // namespace watc::binary
