#pragma once

#include "assembler/ir/instruction.h"

namespace watc::ir {

/// Calls `visit` with each typed index and each ValType among the immediates of `instr`.
template <class Visit>
void for_each_reference(const Instr& instr, const Code& code, Visit visit) {
  const auto visit_all = [&](const auto&... parts) { (visit(parts), ...); };
  switch (info(instr.op).immediate) {
    case Immediate::None:
    case Immediate::Reserved:
    case Immediate::I32:
    case Immediate::I64:
    case Immediate::F32:
    case Immediate::F64:
    case Immediate::V128:
    case Immediate::Shuffle:
    case Immediate::Lane: return;
    case Immediate::Local: return visit(instr.local);
    case Immediate::Global: return visit(instr.global);
    case Immediate::Func: return visit(instr.func);
    case Immediate::Label: return visit(instr.label);
    case Immediate::Tag: return visit(instr.tag);
    case Immediate::Type: return visit(instr.type);
    case Immediate::Table: return visit(instr.table);
    case Immediate::Memory: return visit(instr.memory);
    case Immediate::Elem: return visit(instr.elem);
    case Immediate::Data: return visit(instr.data);
    case Immediate::MemArg:
    case Immediate::MemArgLane: return visit(instr.memarg.memory);
    case Immediate::Block:
    case Immediate::TryTable:
      if (instr.block.type.form == BlockType::Form::Value) visit(instr.block.type.value);
      if (instr.block.type.form == BlockType::Form::Index) visit(instr.block.type.index);
      for (const Catch& clause : instr.block.catches.of(code.catches)) {
        if (clause.has_tag()) visit(clause.tag);
        visit(clause.label);
      }
      return;
    case Immediate::Labels:
      for (const LabelIdx label : instr.labels.of(code.labels)) visit(label);
      return;
    case Immediate::Select:
      for (const ValType type : instr.select.results.of(code.types)) visit(type);
      return;
    case Immediate::IndirectCall: return visit_all(instr.indirect.type, instr.indirect.table);
    case Immediate::HeapType:
    case Immediate::RefType: return visit(instr.ref_type);
    case Immediate::Cast: return visit_all(instr.cast.label, instr.cast.from, instr.cast.to);
    case Immediate::Field: return visit_all(instr.field.type, instr.field.field);
    case Immediate::ArrayFixed: return visit(instr.array_fixed.type);
    case Immediate::ArrayData: return visit_all(instr.array_data.to, instr.array_data.from);
    case Immediate::ArrayElem: return visit_all(instr.array_elem.to, instr.array_elem.from);
    case Immediate::ArrayCopy: return visit_all(instr.array_copy.to, instr.array_copy.from);
    case Immediate::MemoryInit: return visit_all(instr.memory_init.to, instr.memory_init.from);
    case Immediate::MemoryCopy: return visit_all(instr.memory_copy.to, instr.memory_copy.from);
    case Immediate::TableInit: return visit_all(instr.table_init.to, instr.table_init.from);
    case Immediate::TableCopy: return visit_all(instr.table_copy.to, instr.table_copy.from);
  }
}

}  // namespace watc::ir
