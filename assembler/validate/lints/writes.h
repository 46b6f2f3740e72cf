#pragma once

#include <atomic>
#include <vector>

#include "assembler/validate/context.h"

namespace watc::validate {

/// Which globals, fields and arrays some instruction writes. Any thread may mark one.
class Writes {
 public:
  explicit Writes(const ir::Module& module);

  /// Marks what `instr` writes, if anything.
  void mark(const ir::Instr& instr);

  /// Warns of each `mut` that neither this module nor any other can make use of.
  void report_needless_mut(const Context& context, Reporter& reporter) const;

 private:
  void mark_global(ir::GlobalIdx global);
  void mark_field(ir::TypeIdx type, uint32_t field);
  void report_globals(const Context& context, Reporter& reporter) const;
  void report_fields(const Context& context, Reporter& reporter) const;
  std::vector<size_t> field_origins(const Context& context) const;

  std::vector<std::atomic<bool>> globals_;
  /// The fields of all types in one row. An array has one.
  std::vector<std::atomic<bool>> fields_;
  /// By type: where its fields start in `fields_`. The last is where they all end.
  std::vector<size_t> first_field_;
};

/// Reading first keeps threads from fighting over the cache line.
inline void raise(std::atomic<bool>& flag) {
  if (!flag.load(std::memory_order_relaxed)) flag.store(true, std::memory_order_relaxed);
}

inline void Writes::mark(const ir::Instr& instr) {
  switch (instr.op) {
    case ir::Op::GlobalSet: return mark_global(instr.global);
    case ir::Op::StructSet: return mark_field(instr.field.type, instr.field.field.value);
    case ir::Op::ArraySet:
    case ir::Op::ArrayFill: return mark_field(instr.type, 0);
    case ir::Op::ArrayCopy: return mark_field(instr.array_copy.to, 0);
    case ir::Op::ArrayInitData: return mark_field(instr.array_data.to, 0);
    case ir::Op::ArrayInitElem: return mark_field(instr.array_elem.to, 0);
    default: return;
  }
}

}  // namespace watc::validate
