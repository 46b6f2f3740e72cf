// `br_if $l` and `if br $l end`, flat or folded. The `if` has a label too, so a number shifts by
// one.

#include "common/message.h"
#include "tools/lsp/refactorings/site.h"

namespace watc::lsp {
namespace {

using ir::Op;

/// The label of `branch` as it is written, or else the number `depth`.
std::string label_text(const Site& site, const ir::Instr& branch, uint32_t depth) {
  const auto use = site.snapshot.occurrence_at(branch.span.end);
  const std::string_view name = use ? site.snapshot.name_in(use->span) : "";
  return name.empty() ? std::to_string(depth) : std::string(name);
}

}  // namespace

Offer if_to_br_if(const Site& site) {
  if (site.instr == nullptr || site.instr->op != Op::If) return {};
  const std::span<const ir::Instr> code(site.instr, std::to_address(site.function->instrs().end()));
  if (code.size() < 3 || code[0].block.type.form != ir::BlockType::Form::Empty ||
      code[1].op != Op::Br || code[1].label.value == 0 || code[2].op != Op::End) {
    return {};
  }
  const std::string br_if = "br_if " + label_text(site, code[1], code[1].label.value - 1);
  Refactoring result{"Turn into 'br_if'", {}, {}};
  if (code[0].folded) {
    const text::Token arm = form_around(site.snapshot, Span::at(code[0].span.begin)).items.back();
    if (!is_group(arm, text::Keyword::Then)) return {};
    result.edits = {{code[0].span, br_if}, removal(site.source, arm.span)};
  } else {
    // A label may follow the `end`.
    Offset end = code[2].span.end;
    const auto all = site.function->occurrences();
    const auto next = std::ranges::lower_bound(all, Span::at(end), {}, &text::Occurrence::span);
    const bool repeats = next != all.end() && next->role == text::Occurrence::Role::Use &&
                         site.function->instr_at(next->span.begin) == nullptr;
    if (repeats) end = next->span.end;
    result.edits = {replacement(site.source, {code[0].span.begin, end}, br_if)};
  }
  return result;
}

Offer br_if_to_if(const Site& site) {
  if (site.instr == nullptr || site.instr->op != Op::BrIf) return {};
  const ir::Instr& branch = *site.instr;
  // An `if` without a type could not hand values to the branch inside it.
  const auto values = site.function->label_types(branch.label, branch.span.begin);
  if (!values || !values->empty()) return {};
  const std::string br = "br " + label_text(site, branch, branch.label.value + 1);
  const Form form =
      branch.folded ? form_around(site.snapshot, Span::at(branch.span.begin)) : Form();
  const std::string outer =
      separator_like(site.source, (branch.folded ? form.span : branch.span).begin);
  const std::string inner = outer == " " ? outer : outer + (outer.ends_with('\t') ? "\t" : "  ");
  Refactoring result{"Turn into 'if' and 'br'", {}, {}};
  if (branch.folded) {
    result.edits = {{branch.span, "if"},
                    {Span::at(form.items.back().span.end), message("{}(then ({}))", inner, br)}};
  } else {
    result.edits = {{branch.span, message("if{}{}{}end", inner, br, outer)}};
  }
  return result;
}

}  // namespace watc::lsp
