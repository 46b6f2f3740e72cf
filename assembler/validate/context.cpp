#include "assembler/validate/context.h"

#include "assembler/diagnostics/catalog.h"

namespace watc::validate {

using ir::Space;

Context::Context(Source source, const ir::Module& declarations)
    : module(declarations), describe(source, declarations), types(declarations) {
  referable.assign(module.functions.size(), false);
  const auto declare = [&](uint32_t function) {
    if (function < referable.size()) referable[function] = true;
  };
  const auto declare_in = [&](const ir::Code& code) {
    for (const ir::Instr& instr : code.instrs) {
      if (instr.op == ir::Op::RefFunc) declare(instr.func.value);
    }
  };
  for (const ir::Global& global : module.globals) declare_in(global.init);
  for (const ir::Table& table : module.tables) declare_in(table.init);
  for (const ir::ElemSegment& segment : module.elems) {
    declare_in(segment.expressions);
    for (const auto& use : segment.functions) declare(use.index.value);
  }
  for (const ir::Export& exported : module.exports) {
    if (exported.space == Space::Func) declare(exported.index);
  }
}

std::string describe_range(size_t count, std::string_view owner) {
  if (count == 0) return message("{} has none", owner);
  return message("{} has only {}, numbered from 0", owner, count);
}

void Lookup::report_unknown(Space space, uint32_t index, Span span) const {
  if (index == ir::kPoisonIndex) return;
  const uint32_t count = context_.module.count(space);
  Report& report = reporter_.report(diag::unknown(space), span, index);
  report.advise(describe_range(count, "the module"))
      .caused_by(message("{} number {}", ir::noun(space), index));
  if (count == 0 && space == Space::Memory) report.advise("add one, such as '(memory 1)'");
  if (count == 0 && space == Space::Table) report.advise("add one, such as '(table 1 funcref)'");
}

const ir::SubType* Lookup::composite(ir::TypeIdx index, ir::Composite kind, Span span) const {
  if (!exists(index, span)) return nullptr;
  const ir::SubType& type = context_.module.types[index.value];
  if (type.composite == kind) return &type;
  if (type.composite != ir::Composite::Poison) {
    const std::string_view wanted = kind == ir::Composite::Func     ? "a function"
                                    : kind == ir::Composite::Struct ? "a struct"
                                                                    : "an array";
    reporter_.report(diag::kWrongTypeKind, span, context_.describe.entity(index), wanted)
        .note(context_.module.definition(index).head, "the type is defined here");
  }
  return nullptr;
}

const ir::Signature* Lookup::signature(ir::TypeIdx index, Span span) const {
  const ir::SubType* type = composite(index, ir::Composite::Func, span);
  return type != nullptr ? &type->signature : nullptr;
}

ir::TableType Lookup::table(ir::TableIdx index, Span span) const {
  if (exists(index, span)) return context_.module.tables[index.value].type;
  return {{ir::kPoison, 0, {}, {}}, ir::kPoison};
}

ir::ValType Lookup::element(ir::ElemIdx index, Span span) const {
  return exists(index, span) ? context_.module.elems[index.value].type : ir::kPoison;
}

void Lookup::check_elements(ir::ValType from, ir::ValType to, ir::Symbol giver, ir::Symbol holder,
                            Span span) const {
  if (context_.types.matches(from, to)) return;
  const ir::Describer& describe = context_.describe;
  reporter_.report(diag::kIncompatibleTypes, span,
                   message("{} holds {}, so it cannot take the {} of {}",
                           describe.entity(holder.space, holder.index), describe.type(to),
                           describe.type(from), describe.entity(giver.space, giver.index)));
}

}  // namespace watc::validate
