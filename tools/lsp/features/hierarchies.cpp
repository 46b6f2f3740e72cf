#include <algorithm>
#include <map>

#include "tools/lsp/describe.h"
#include "tools/lsp/features/features.h"

namespace watc::lsp {

std::vector<Calls> callees(const Snapshot& snapshot, ir::FuncIdx caller) {
  std::map<uint32_t, std::vector<Span>> sites;
  for (const ir::Instr& instr : snapshot.function(caller).instrs()) {
    const bool calls = instr.op == ir::Op::Call || instr.op == ir::Op::ReturnCall;
    if (calls && snapshot.definition(ir::symbol(instr.func)))
      sites[instr.func.value].push_back(instr.span);
  }
  std::vector<Calls> result;
  result.reserve(sites.size());
  for (auto& [callee, spans] : sites) result.push_back({{callee}, std::move(spans)});
  return result;
}

std::vector<Calls> callers(const Snapshot& snapshot, ir::FuncIdx callee) {
  std::vector<Calls> result;
  for (const ir::FuncIdx caller : snapshot.users_of(ir::symbol(callee))) {
    for (Calls& calls : callees(snapshot, caller)) {
      if (calls.function == callee) result.push_back({caller, std::move(calls.sites)});
    }
  }
  return result;
}

std::vector<ir::TypeIdx> supertypes(const Snapshot& snapshot, ir::TypeIdx type) {
  const auto& listed = snapshot.module().types[type.value].supertypes;
  std::vector<ir::TypeIdx> result(listed.begin(), listed.end());
  std::erase_if(result,
                [&](ir::TypeIdx parent) { return !snapshot.definition(ir::symbol(parent)); });
  return result;
}

std::vector<ir::TypeIdx> subtypes(const Snapshot& snapshot, ir::TypeIdx type) {
  const std::vector<ir::SubType>& types = snapshot.module().types;
  std::vector<ir::TypeIdx> result;
  for (uint32_t i = 0; i < types.size(); ++i) {
    if (std::ranges::count(types[i].supertypes, type) > 0) result.push_back({i});
  }
  return result;
}

std::optional<ir::Symbol> defined_type_of(const Snapshot& snapshot, ir::Symbol symbol) {
  const ir::Module& module = snapshot.module();
  if (symbol.space == ir::Space::Type) return symbol;
  if (symbol.space == ir::Space::Func) return ir::symbol(module.functions[symbol.index].index);
  if (symbol.space == ir::Space::Tag) return ir::symbol(module.tags[symbol.index].index);
  const ir::HeapType heap = value_type(snapshot, symbol).heap();
  return heap.is_index() ? std::optional(ir::symbol(heap.index())) : std::nullopt;
}

}  // namespace watc::lsp
