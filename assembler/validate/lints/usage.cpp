#include "assembler/validate/lints/usage.h"

#include "assembler/diagnostics/catalog.h"
#include "assembler/ir/references.h"

namespace watc::validate {

Usage::Usage(const ir::Module& module) : writes_(module) {
  for (size_t space = 0; space < ir::kModuleSpaces; ++space) {
    used_[space] = std::vector<std::atomic<bool>>(module.all_definitions[space].size());
  }
  for (const ir::SubType& type : module.types) {
    for (const ir::TypeIdx super : type.supertypes) mark(super);
    for (const ir::ValType value : type.signature.types) mark(value);
    for (const ir::FieldType& field : type.fields) mark(field.type);
  }
  for (const auto& type : module.functions) mark(type.index);
  for (const auto& type : module.tags) mark(type.index);
  for (const ir::Table& table : module.tables) {
    mark(table.type.element);
    mark(table.init);
  }
  for (const ir::Global& global : module.globals) {
    mark(global.type.type);
    mark(global.init);
  }
  for (ir::ElemIdx index{0}; const ir::ElemSegment& segment : module.elems) {
    if (segment.mode != ir::SegmentMode::Passive) mark(index);
    if (segment.mode == ir::SegmentMode::Active) mark(segment.table.value_or(ir::TableIdx{0}));
    mark(segment.type);
    mark(segment.offset);
    mark(segment.expressions);
    for (const auto& function : segment.functions) mark(function.index);
    ++index.value;
  }
  for (const ir::Export& exported : module.exports) mark(exported.space, exported.index);
  if (module.start) mark(module.start->index);
}

void Usage::mark(const ir::Code& code) {
  for (const ir::Instr& instr : code.instrs) {
    ir::for_each_reference(instr, code, [&](auto reference) { mark(reference); });
  }
}

void Usage::mark(ir::DataIdx index, const ir::DataSegment& segment) {
  if (segment.mode != ir::SegmentMode::Active) return;
  mark(index);
  mark(segment.memory);
  mark(segment.offset);
}

void Usage::report_unused(const Context& context, Reporter& reporter) const {
  for (size_t space = 0; space < ir::kModuleSpaces; ++space) {
    for (size_t index = 0; index < used_[space].size(); ++index) {
      if (used_[space][index]) continue;
      report_if_named(context.describe.source(), context.module.all_definitions[space][index].head,
                      ir::noun(static_cast<ir::Space>(space)), reporter);
    }
  }
  writes_.report_needless_mut(context, reporter);
}

void report_if_named(Source source, Span span, std::string_view noun, Reporter& reporter) {
  const std::string_view name = source[span];
  if (invites_warnings(name)) reporter.report(diag::kUnusedName, span, noun, quoted(name));
}

}  // namespace watc::validate
