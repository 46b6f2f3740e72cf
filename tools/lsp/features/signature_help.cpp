#include "common/rows.h"
#include "tools/lsp/describe.h"
#include "tools/lsp/features/features.h"
#include "tools/lsp/place.h"

namespace watc::lsp {

std::optional<SignatureHelp> signature_help(const Snapshot& snapshot, Offset cursor) {
  const Place place(snapshot, cursor);
  if (place.in_prose) return std::nullopt;
  // A group that is just being opened is still a question about the one around it.
  const OpenGroup& group = place.group(place.starts_group() ? 1 : 0);
  const bool is_flat = group.instruction.span != group.head.span &&
                       group.instruction.span.begin >= row_start(snapshot.source(), cursor) &&
                       text::is_instruction(group.instruction.keyword);
  const text::Token name = is_flat ? group.instruction : group.head;
  const ir::Op op = text::op_of(name.keyword);
  if (op == ir::Op::Poison || ir::opens_block(op) || ir::divides_block(op) || ir::closes_block(op))
    return std::nullopt;

  const auto function = snapshot.function_at(name.span.begin);
  const ir::Instr* instr =
      function ? snapshot.function(*function).instr_at(name.span.begin) : nullptr;
  const Effect shown = instr != nullptr ? effect(snapshot, *instr, *function) : effect(op);
  if (shown.takes.empty() && ir::info(op).immediate != ir::Immediate::Func) return std::nullopt;

  SignatureHelp help{std::string(ir::info(op).name), {}, is_flat ? 0 : group.instructions};
  if (instr != nullptr && ir::info(instr->op).immediate == ir::Immediate::Func &&
      snapshot.definition(ir::symbol(instr->func))) {
    help.label += " " + snapshot.describe().name(ir::Space::Func, instr->func.value);
  }
  help.label += " : ";
  auto next = static_cast<Offset>(help.label.size() + 1);
  help.label += shown.text();
  for (const std::string& operand : shown.takes) {
    help.parameters.push_back({next, next + static_cast<Offset>(operand.size())});
    next = help.parameters.back().end + 1;
  }
  return help;
}

}  // namespace watc::lsp
