#include "assembler/validate/relocatable.h"

#include <set>

#include "assembler/diagnostics/catalog.h"

namespace watc::validate {
namespace {

using ir::Space;

void check_segments(const ir::Module& module, Reporter& reporter) {
  for (const ir::Definition& data : module.definitions(Space::Data)) {
    reporter.report(diag::kNotRelocatable, data.head, "a data segment",
                    "the linker moves data, and the text cannot say which numbers are addresses");
  }
  for (ir::ElemIdx index{0}; index.value < module.elems.size(); ++index.value) {
    if (module.elems[index.value].mode == ir::SegmentMode::Declarative) continue;
    reporter.report(diag::kNotRelocatable, module.definition(index).head, "an element segment",
                    "the linker drops it");
  }
}

void check_imports_and_exports(const ir::Module& module, Reporter& reporter) {
  std::set<std::pair<std::string_view, std::string_view>> imports;
  std::set<std::string_view> import_names;
  for (const ir::Import& import : module.imports) {
    if (import.space == Space::Memory) continue;
    import_names.insert(import.name);
    if (!imports.emplace(import.module, import.name).second) {
      reporter.report(diag::kNotRelocatable, import.span, "a second import of one name",
                      "a name stands for one symbol");
    }
  }
  std::set<ir::Symbol> exported;
  for (const auto& [name, space, index, span] : module.exports) {
    const auto refuse = [&reporter, place = span](const char* what, const char* why) {
      reporter.report(diag::kNotRelocatable, place, what, why);
    };
    if (space == Space::Memory) {
      if (name != "memory") refuse("this export", "the linker exports the memory as 'memory'");
    } else if (index < module.import_count(space)) {
      refuse("the export of an import", "an object exports only what it defines");
    } else if (import_names.contains(name)) {
      refuse("an export with the name of an import", "a name stands for one symbol");
    } else if (!exported.insert({space, 0, index}).second &&
               (space == Space::Func || space == Space::Table)) {
      refuse("a second export of one function or table", "the linker keeps one name for each");
    }
  }
}

}  // namespace

void check_relocatable(const Context& context, Reporter& reporter) {
  const ir::Module& module = context.module;
  check_segments(module, reporter);
  check_imports_and_exports(module, reporter);
  if (module.start) {
    reporter.report(diag::kNotRelocatable, module.start->span, "a start function",
                    "the linker drops it");
  }
  for (const ir::Global& global : module.globals) {
    for (const ir::Instr& instr : global.init.instrs) {
      if (instr.op != ir::Op::GlobalGet && instr.op != ir::Op::RefFunc) continue;
      reporter.report(diag::kNotRelocatable, instr.span, "an index in a global's initial value",
                      "the linker renumbers only in functions");
    }
  }
}

RelocatableCodeChecker::RelocatableCodeChecker(const Context& context, Reporter& reporter)
    : context_(context), reporter_(reporter), exported_(context.module.count(Space::Func)) {
  for (const ir::Export& exported : context.module.exports) {
    if (exported.space == Space::Func && exported.index < exported_.size())
      exported_[exported.index] = true;
  }
}

void RelocatableCodeChecker::check(const ir::Code& code) {
  for (const ir::Instr& instr : code.instrs) {
    if (instr.hint != ir::BranchHint::None) {
      reporter_.report(diag::kNotRelocatable, instr.span, "a branch hint",
                       "the linker does not renumber the functions that hints name");
    }
    if (instr.op == ir::Op::RefFunc && instr.func.value < exported_.size() &&
        !exported_[instr.func.value]) {
      reporter_.report(diag::kNotRelocatable, instr.span,
                       message("a reference to {}", context_.describe.entity(instr.func)),
                       "the linker keeps no declaration of it but an export");
    }
    if (instr.op != ir::Op::ElemDrop && instr.op != ir::Op::TableInit) continue;
    // Any other kind of segment has its own error.
    const uint32_t segment =
        instr.op == ir::Op::ElemDrop ? instr.elem.value : instr.table_init.from.value;
    const auto& elems = context_.module.elems;
    if (segment < elems.size() && elems[segment].mode == ir::SegmentMode::Declarative) {
      reporter_.report(diag::kNotRelocatable, instr.span, "the use of an element segment",
                       "the linker drops the segment");
    }
  }
}

}  // namespace watc::validate
