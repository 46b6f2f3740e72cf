#include <algorithm>

#include "tools/lsp/features/features.h"

namespace watc::lsp {
namespace {

using ir::Op;

/// `instr` is one of `function`.
std::optional<ir::Symbol> variable_set_by(const ir::Instr& instr, ir::FuncIdx function) {
  switch (instr.op) {
    case Op::LocalSet:
    case Op::LocalTee: return {{ir::Space::Local, function.value, instr.local.value}};
    case Op::GlobalSet: return ir::symbol(instr.global);
    case Op::StructSet:
      return {{ir::Space::Field, instr.field.type.value, instr.field.field.value}};
    default: return std::nullopt;
  }
}

}  // namespace

std::vector<Span> writes_to(const Snapshot& snapshot, ir::Symbol variable) {
  std::vector<Span> writes;
  for (const ir::FuncIdx function : snapshot.users_of(variable)) {
    for (const ir::Instr& instr : snapshot.function(function).instrs()) {
      if (variable_set_by(instr, function) == variable) writes.push_back(instr.span);
    }
  }
  std::ranges::sort(writes);
  return writes;
}

std::vector<Highlight> highlights(const Snapshot& snapshot, ir::Symbol symbol) {
  using enum Highlight::Kind;
  const bool is_read_and_written = is_variable(symbol.space);
  const auto writes = is_read_and_written ? writes_to(snapshot, symbol) : std::vector<Span>();
  std::vector<Highlight> all;
  for (const text::Occurrence& one : snapshot.occurrences_of(symbol)) {
    Highlight::Kind kind = Text;
    if (is_read_and_written && one.role == text::Occurrence::Role::Use) {
      const auto next = std::ranges::lower_bound(writes, one.span.end, {}, &Span::end);
      kind = next != writes.end() && next->contains(one.span.begin) ? Write : Read;
    }
    all.push_back({one.span, kind});
  }
  return all;
}

}  // namespace watc::lsp
