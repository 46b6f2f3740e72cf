#pragma once

#include <algorithm>

#include "assembler/ir/instruction.h"

// For writing code that is in no text.
namespace watc::ir::build {

inline Instr plain(Op op) {
  Instr instr{{}, op, false, BranchHint::None, {}};
  // That makes a block's type empty, and each memory index zero.
  instr.lanes = {};
  return instr;
}

template <class Value>
Instr with(Op op, Value Instr::* immediate, Value value) {
  Instr instr = plain(op);
  instr.*immediate = value;
  return instr;
}

inline Instr get(GlobalIdx global) { return with(Op::GlobalGet, &Instr::global, global); }
inline Instr set(GlobalIdx global) { return with(Op::GlobalSet, &Instr::global, global); }

inline Instr number(ValType type, uint64_t value) {
  if (type == kI64) return with(Op::I64Const, &Instr::integer, static_cast<int64_t>(value));
  return with(Op::I32Const, &Instr::integer, int64_t{static_cast<int32_t>(value)});
}

inline void append(Code& code, std::initializer_list<Instr> instrs) { code.instrs.append(instrs); }

inline Code default_value(ValType type) {
  Instr value = number(type, 0);
  if (type == kF32) value = plain(Op::F32Const);
  if (type == kF64) value = plain(Op::F64Const);
  if (type.is_ref()) value = with(Op::RefNull, &Instr::ref_type, type);
  Code code;
  append(code, {value, plain(Op::End)});
  return code;
}

/// Appends the first of `expressions` without its end, and takes it from them.
inline void take_expression(std::span<const Instr>& expressions, Code& code) {
  const auto end = std::ranges::find(expressions, Op::End, &Instr::op);
  for (const Instr& instr : std::span(expressions.begin(), end)) {
    // Only an unchecked module has these here, and their lists would stay behind.
    const bool has_list =
        instr.op == Op::BrTable || instr.op == Op::TryTable || instr.op == Op::Select;
    code.instrs.push_back(has_list ? plain(Op::Unreachable) : instr);
  }
  expressions = {end == expressions.end() ? end : end + 1, expressions.end()};
}

inline void append_expression(const Code& expression, Code& code) {
  std::span<const Instr> instrs = expression.instrs.view();
  take_expression(instrs, code);
}

}  // namespace watc::ir::build
