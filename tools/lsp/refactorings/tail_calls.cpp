// `call $f return` becomes `return_call $f`, and likewise for the other calls.

#include <algorithm>

#include "common/message.h"
#include "tools/lsp/refactorings/site.h"

namespace watc::lsp {
namespace {

using ir::Op;

/// Null unless the instruction is a call that returns.
const ir::Signature* signature_of_call(const ir::Module& module, const ir::Instr& call) {
  if (call.op == Op::CallIndirect) return module.signature(call.indirect.type);
  if (call.op == Op::CallRef) return module.signature(call.type);
  const bool is_direct = call.op == Op::Call && call.func.value < module.functions.size();
  return is_direct ? module.signature(module.functions[call.func.value].index) : nullptr;
}

/// A tail call leaves the function first, so what the callee throws would no longer be caught.
bool is_guarded(const FunctionView& function, const ir::Instr& call) {
  return std::ranges::any_of(function.labels_at(call.span.begin), [&](uint32_t label) {
    const Op op = function.blocks()[label].opener.op;
    return op == Op::Try || op == Op::TryTable;
  });
}

}  // namespace

Offer make_tail_call(const Site& site) {
  if (site.instr == nullptr) return {};
  const auto code = site.function->instrs();
  const auto index = static_cast<size_t>(site.instr - code.data());
  const size_t second = site.instr->op == Op::Return ? index : index + 1;
  if (second == 0 || second >= code.size() || code[second].op != Op::Return) return {};
  const ir::Instr& call = code[second - 1];
  const ir::Instr& exit = code[second];

  const ir::Signature* callee = signature_of_call(site.snapshot.module(), call);
  const ir::Signature* caller = site.snapshot.module().signature(site.function->body().type);
  if (callee == nullptr || caller == nullptr || is_guarded(*site.function, call) ||
      !std::ranges::equal(callee->results(), caller->results())) {
    return {};
  }
  Refactoring result{message("Turn into 'return_{}'", ir::info(call.op).name),
                     {},
                     {{Span::at(call.span.begin), "return_"}}};
  const Form form = exit.folded ? form_around(site.snapshot, Span::at(exit.span.begin)) : Form();
  if (form.items.empty()) {
    result.edits.push_back(removal(site.source, exit.folded ? form.span : exit.span));
  } else {
    std::ranges::move(unwrapping(site.source, form.span, form.head.span.end),
                      std::back_inserter(result.edits));
  }
  return result;
}

}  // namespace watc::lsp
