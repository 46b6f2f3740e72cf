#include "assembler/ir/addresses.h"

#include <algorithm>

namespace watc::ir {

std::optional<Space> addressed_space(const Import& import) {
  if (import.space != Space::Global) return std::nullopt;
  if (import.module == "GOT.mem") return Space::Data;
  if (import.module == "GOT.func") return Space::Func;
  return std::nullopt;
}

std::unordered_map<std::string_view, uint32_t> members_by_name(const Module& module, Space space) {
  std::unordered_map<std::string_view, uint32_t> members;
  for (const Import& import : module.imports) {
    if (import.space == space) members.emplace(import.name, import.index);
  }
  for (const Export& exported : module.exports) {
    if (exported.space == space) members.emplace(exported.name, exported.index);
  }
  for (const DebugNames::Entry& name : module.debug_names.entries()) {
    if (name.symbol.space == space)
      members.emplace(module.debug_names.text(name), name.symbol.index);
  }
  return members;
}

std::optional<uint64_t> fixed_address(const DataSegment& segment) {
  if (segment.offset.instrs.size() != 2) return std::nullopt;
  const Instr& first = segment.offset.instrs[0];
  if (first.op == Op::I32Const) return static_cast<uint32_t>(first.integer);
  if (first.op == Op::I64Const) return static_cast<uint64_t>(first.integer);
  return std::nullopt;
}

bool needs_constructor(const Global& global) {
  return std::ranges::any_of(global.init.instrs, [](const Instr& instr) {
    return instr.op == Op::GlobalGet || info(instr.op).feature == Feature::Gc ||
           (instr.op == Op::RefNull && instr.ref_type.heap() != AbstractHeap::Extern);
  });
}

}  // namespace watc::ir
