#include "assembler/diagnostics/catalog.h"

#include <algorithm>
#include <array>

namespace watc::diag {

std::span<const DiagnosticKind* const> all() {
  static constexpr auto kAll = std::to_array<const DiagnosticKind*>({
#define WATC_DIAGNOSTIC(name, ...) &(name),
#include "assembler/diagnostics/catalog.def"
  });
  return kAll;
}

const DiagnosticKind* find(std::string_view code) {
  const auto kinds = all();
  const auto found = std::ranges::find(kinds, code, &DiagnosticKind::code);
  return found == kinds.end() ? nullptr : *found;
}

const CheckedKind<1>& unknown(ir::Space space) {
  switch (space) {
    case ir::Space::Func: return kUnknownFunction;
    case ir::Space::Table: return kUnknownTable;
    case ir::Space::Memory: return kUnknownMemory;
    case ir::Space::Global: return kUnknownGlobal;
    case ir::Space::Tag: return kUnknownTag;
    case ir::Space::Type: return kUnknownType;
    case ir::Space::Elem: return kUnknownElem;
    case ir::Space::Data: return kUnknownData;
    case ir::Space::Local: return kUnknownLocal;
    case ir::Space::Label: return kUnknownLabel;
    case ir::Space::Field: break;
  }
  return kUnknownField;
}

}  // namespace watc::diag
