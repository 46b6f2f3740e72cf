// The validation of memory and table instructions, and of others that their signature describes.

#include "assembler/diagnostics/catalog.h"
#include "assembler/validate/code_validator.h"

namespace watc::validate {
namespace {

using ir::Immediate;
using ir::Op;
using ir::ValType;

constexpr unsigned kVectorBytes = 16;

/// The type of a length that must fit both address types.
ValType narrower(ValType a, ValType b) {
  if (a.poisoned() || b.poisoned()) return ir::kPoison;
  return a == b ? a : ir::kI32;
}

}  // namespace

void CodeValidator::check_unusual_memarg(const ir::Instr& instr) {
  const ir::MemArg& memarg = instr.memarg;
  const ir::OpInfo& info = ir::info(instr.op);
  const uint64_t alignment = uint64_t{1} << memarg.align_log2;
  const bool atomic = ir::is_atomic(instr.op);
  if (alignment > info.width || (atomic && alignment < info.width)) {
    reporter_.report(diag::kInvalidAlignment, instr.span, quoted(info.name),
                     atomic ? "exactly" : "at most", info.width);
  }
  if (memarg.offset > UINT32_MAX && lookup_.address(memarg.memory, instr.span) == ir::kI32) {
    reporter_.report(diag::kInvalidOffset, instr.span, memarg.offset);
  }
}

void CodeValidator::check_lane(const ir::Instr& instr, uint8_t lane, unsigned count) {
  if (lane >= count)
    reporter_.report(diag::kInvalidLane, instr.span, lane, quoted(ir::info(instr.op).name),
                     count - 1);
}

void CodeValidator::check_by_immediate(const ir::Instr& instr) {
  const ir::OpInfo& info = ir::info(instr.op);
  ValType address = ir::kPoison;
  switch (info.immediate) {
    case Immediate::MemArgLane:
      check_lane(instr, instr.memarg.lane, kVectorBytes / info.width);
      [[fallthrough]];
    case Immediate::MemArg: address = check_memarg(instr); break;
    case Immediate::Lane: check_lane(instr, instr.lane, kVectorBytes / info.width); break;
    case Immediate::Shuffle:
      check_lane(instr, std::ranges::max(instr.lanes), 2 * kVectorBytes);
      break;
    case Immediate::Memory: address = lookup_.address(instr.memory, instr.span); break;
    case Immediate::MemoryInit:
      address = lookup_.address(instr.memory_init.to, instr.span);
      lookup_.exists(instr.memory_init.from, instr.span);
      break;
    case Immediate::Data: lookup_.exists(instr.data, instr.span); break;
    case Immediate::Elem: lookup_.exists(instr.elem, instr.span); break;
    default: break;
  }
  check_by_signature(instr, address);
}

void CodeValidator::memory_copy(const ir::Instr& instr) {
  const ValType to = lookup_.address(instr.memory_copy.to, instr.span);
  const ValType from = lookup_.address(instr.memory_copy.from, instr.span);
  stack_.pop(instr, to, from, narrower(to, from));
}

void CodeValidator::table_access(const ir::Instr& instr) {
  const ir::TableType table = lookup_.table(instr.table, instr.span);
  const ValType address = table.limits.address;
  if (instr.op == Op::TableGet) stack_.pop(instr, address);
  if (instr.op == Op::TableSet) stack_.pop(instr, address, table.element);
  if (instr.op == Op::TableGrow) stack_.pop(instr, table.element, address);
  if (instr.op == Op::TableFill) stack_.pop(instr, address, table.element, address);
  if (ir::info(instr.op).operands.result_count > 0)
    stack_.push(instr.op == Op::TableGet ? table.element : address, instr.span);
}

void CodeValidator::table_copy(const ir::Instr& instr) {
  const auto [to_index, from_index] = instr.table_copy;
  const ir::TableType to = lookup_.table(to_index, instr.span);
  const ir::TableType from = lookup_.table(from_index, instr.span);
  lookup_.check_elements(from.element, to.element, ir::symbol(from_index), ir::symbol(to_index),
                         instr.span);
  stack_.pop(instr, to.limits.address, from.limits.address,
             narrower(to.limits.address, from.limits.address));
}

void CodeValidator::table_init(const ir::Instr& instr) {
  const auto [to, from] = instr.table_init;
  const ir::TableType table = lookup_.table(to, instr.span);
  lookup_.check_elements(lookup_.element(from, instr.span), table.element, ir::symbol(from),
                         ir::symbol(to), instr.span);
  stack_.pop(instr, table.limits.address, ir::kI32, ir::kI32);
}

}  // namespace watc::validate
