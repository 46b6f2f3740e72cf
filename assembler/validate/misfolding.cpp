#include "assembler/validate/misfolding.h"

#include <algorithm>
#include <vector>

namespace watc::validate {
namespace {

using Instrs = std::span<const ir::Instr>;

/// Searches go no further, so that many errors take linear time.
constexpr size_t kReach = 128;

struct Arity {
  size_t operands;
  size_t results;
};

const ir::Signature* callee_of(const ir::Instr& instr, const ir::Module& module) {
  const bool is_known = instr.op == ir::Op::Call && instr.func.value < module.functions.size();
  return is_known ? module.signature(module.functions[instr.func.value].index) : nullptr;
}

std::optional<Arity> arity_of(const ir::Instr& instr, const ir::Module& module) {
  if (const ir::Signature* callee = callee_of(instr, module))
    return Arity{callee->params().size(), callee->results().size()};
  if (instr.op == ir::Op::StructNew && instr.type.value < module.types.size() &&
      module.types[instr.type.value].composite == ir::Composite::Struct) {
    return Arity{module.types[instr.type.value].fields.size(), 1};
  }
  const ir::OperandTypes& types = ir::info(instr.op).operands;
  return types.has_fixed_arity ? std::optional(Arity{types.param_count, types.result_count})
                               : std::nullopt;
}

/// The first of `instrs` whose operands in the text are not as many as it takes.
std::optional<Misfolding> first_misfolding(Instrs instrs, const ir::Module& module) {
  std::vector<Offset> producers;
  for (const ir::Instr& instr : instrs) {
    const auto arity = arity_of(instr, module);
    if (!arity) break;
    size_t given = 0;
    for (; !producers.empty() && producers.back() > instr.span.begin; producers.pop_back()) ++given;
    if (given != arity->operands)
      return instr.folded ? std::optional(Misfolding{&instr, arity->operands, given})
                          : std::nullopt;
    producers.insert(producers.end(), std::min(arity->results, kReach), instr.span.begin);
  }
  return std::nullopt;
}

/// Operands come before their instruction in the code, and after its name in the text.
Instrs operands_of(const ir::Instr& outer, const ir::Code& code) {
  const ir::Instr* first = &outer;
  while (first != code.instrs.begin() && first[-1].span.begin > outer.span.begin) {
    if (static_cast<size_t>(&outer - --first) > kReach) return {};
  }
  return {first, &outer};
}

}  // namespace

Instrs instrs_from(Span span, const ir::Code& code) {
  const Instrs recent = code.instrs.view().last(std::min(code.instrs.size(), 4 * kReach));
  return {std::ranges::find(recent, span, &ir::Instr::span), recent.end()};
}

std::optional<Misfolding> find_misfolding_in(const ir::Instr& outer, const ir::Code& code,
                                             const ir::Module& module) {
  return first_misfolding(operands_of(outer, code), module);
}

std::optional<Misfolding> find_misfolding_around(Span producer, const ir::Code& code,
                                                 const ir::Module& module) {
  const Instrs recent = instrs_from(producer, code);
  const auto parent = std::ranges::find_if(
      recent, [&](const ir::Instr& instr) { return instr.span.begin < producer.begin; });
  if (parent == recent.end()) return std::nullopt;
  const auto found =
      first_misfolding(Instrs(parent - std::ssize(operands_of(*parent, code)), parent + 1), module);
  return found && found->given > found->wanted ? found : std::nullopt;
}

std::optional<ir::FuncIdx> find_resultless_operand(const ir::Instr& consumer, const ir::Code& code,
                                                   const ir::Module& module) {
  const bool follows_flat = !consumer.folded && &consumer != code.instrs.begin();
  for (const ir::Instr& instr :
       follows_flat ? Instrs(&consumer - 1, 1) : operands_of(consumer, code)) {
    const ir::Signature* callee = callee_of(instr, module);
    if (callee != nullptr && callee->results().empty()) return instr.func;
  }
  return std::nullopt;
}

}  // namespace watc::validate
