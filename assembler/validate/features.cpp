#include "assembler/validate/features.h"

#include <algorithm>

#include "assembler/diagnostics/catalog.h"

namespace watc::validate {
namespace {

using ir::AbstractHeap;
using ir::Feature;
using ir::Op;
using ir::Space;

Feature feature_of(AbstractHeap heap) {
  if (heap == AbstractHeap::Func || heap == AbstractHeap::Extern) return Feature::ReferenceTypes;
  if (heap == AbstractHeap::Exn || heap == AbstractHeap::NoExn) return Feature::Exceptions;
  return Feature::Gc;
}

bool is_integer_arithmetic(Op op) {
  return op == Op::I32Add || op == Op::I32Sub || op == Op::I32Mul || op == Op::I64Add ||
         op == Op::I64Sub || op == Op::I64Mul;
}

}  // namespace

FeatureChecker::FeatureChecker(const Context& context, ir::FeatureSet features, bool relocatable,
                               Reporter& reporter)
    : module_(context.module),
      describe_(context.describe),
      reporter_(reporter),
      enabled_(features),
      usable_(features) {
  if (!relocatable) return;
  usable_.disable(Feature::MultiMemory);
  usable_.disable(Feature::CustomPageSizes);
}

template <class What>
void FeatureChecker::require(Feature feature, Span span, What what) {
  if (!usable_.has(feature)) report(feature, span, what());
}

void FeatureChecker::require(Feature feature, Span span, const char* what) {
  if (!usable_.has(feature)) report(feature, span, what);
}

void FeatureChecker::report(Feature feature, Span span, std::string_view what) {
  const std::string_view name = ir::name(feature);
  Report& report = enabled_.has(feature)
                       ? reporter_.report(diag::kNotRelocatable, span, what,
                                          message("the object format lacks the feature '{}'", name))
                       : reporter_.report(diag::kFeatureDisabled, span, what, name, name);
  report.caused_by(message("{} in {}", name, field_));
}

Span FeatureChecker::enter(Space space, uint32_t index) {
  const ir::Definition& definition = module_.definitions(space)[index];
  field_ = definition.extent.begin;
  return definition.head;
}

void FeatureChecker::check_type(ir::ValType type, Span span) {
  const auto what = [&] { return message("the type {}", describe_.type(type)); };
  if (type == ir::kV128) require(Feature::Simd, span, what);
  if (!type.is_ref()) return;
  const bool is_index = type.heap().is_index();
  const Feature of_heap = is_index ? Feature::Core : feature_of(type.heap().abstract());
  if (of_heap != Feature::ReferenceTypes) require(of_heap, span, what);
  if (is_index || !type.nullable()) require(Feature::FunctionReferences, span, what);
  require(Feature::ReferenceTypes, span, what);
}

void FeatureChecker::check_declarations() {
  for (const ir::RecGroup& group : module_.rec_groups) {
    field_ = group.span.begin;
    if (group.is_explicit) require(Feature::Gc, group.span, "a recursive group");
    for (uint32_t i = 0; i < group.count; ++i) check_definition({group.first + i});
  }
  for (uint32_t i = 0; i < module_.tables.size(); ++i) check_table({i});
  for (uint32_t i = 0; i < module_.memories.size(); ++i) check_memory({i});
  for (uint32_t i = 0; i < module_.tags.size(); ++i)
    require(Feature::Exceptions, enter(Space::Tag, i), "a tag");
  for (uint32_t i = 0; i < module_.globals.size(); ++i) {
    enter(Space::Global, i);
    check_type(module_.globals[i].type.type, module_.globals[i].type.span);
    check_constants(module_.globals[i].init);
  }
  for (uint32_t i = 0; i < module_.elems.size(); ++i) check_elem({i});
  for (const ir::Import& import : module_.imports)
    check_shared_global(import.space, import.index, import.span);
  for (const ir::Export& exported : module_.exports)
    check_shared_global(exported.space, exported.index, exported.span);
}

void FeatureChecker::check_definition(ir::TypeIdx index) {
  const ir::SubType& type = module_.types[index.value];
  const Span head = module_.definition(index).head;
  // An inline signature is a part of the function that it is written in.
  const auto& functions = module_.definitions(Space::Func);
  const auto around = std::ranges::partition_point(
      functions, [&](const ir::Definition& each) { return each.extent.end <= head.begin; });
  if (around != functions.end() && around->extent.contains(head.begin))
    field_ = around->extent.begin;

  if (type.composite == ir::Composite::Struct) require(Feature::Gc, head, "a struct type");
  if (type.composite == ir::Composite::Array) require(Feature::Gc, head, "an array type");
  if (!type.is_final || !type.supertypes.empty()) require(Feature::Gc, head, "a subtype");
  for (const ir::ValType value : type.signature.types) check_type(value, head);
  if (type.signature.results().size() > 1)
    require(Feature::MultiValue, head, "more than one result");
  // A struct's references need nothing that the struct itself does not.
  for (const ir::FieldType& field : type.fields) {
    if (!field.type.is_ref() || usable_.has(Feature::Gc)) check_type(field.type, field.span);
  }
}

void FeatureChecker::check_table(ir::TableIdx index) {
  const ir::Table& table = module_.tables[index.value];
  const Span head = enter(Space::Table, index.value);
  if (table.type.element != ir::kFuncRef) check_type(table.type.element, head);
  if (!table.init.instrs.empty())
    require(Feature::FunctionReferences, head, "a table's initial value");
  if (index.value > 0) require(Feature::ReferenceTypes, head, "more than one table");
  if (table.type.limits.address == ir::kI64) require(Feature::Memory64, head, "a 64-bit table");
  if (usable_.has(Feature::FunctionReferences)) check_constants(table.init);
}

void FeatureChecker::check_memory(ir::MemIdx index) {
  const ir::MemoryType& memory = module_.memories[index.value];
  const Span head = enter(Space::Memory, index.value);
  if (index.value > 0) require(Feature::MultiMemory, head, "more than one memory");
  if (memory.limits.address == ir::kI64) require(Feature::Memory64, head, "a 64-bit memory");
  if (memory.shared) require(Feature::Threads, memory.limits.span, "a shared memory");
  if (memory.page_size_log2) require(Feature::CustomPageSizes, memory.limits.span, "a page size");
}

void FeatureChecker::check_elem(ir::ElemIdx index) {
  const ir::ElemSegment& segment = module_.elems[index.value];
  const Span head = enter(Space::Elem, index.value);
  if (segment.mode != ir::SegmentMode::Active)
    require(Feature::BulkMemory, head, "an element segment that is not active");
  check_constants(segment.offset);
  if (!segment.expression_count) return;
  if (segment.type != ir::kFuncRef) check_type(segment.type, head);
  require(Feature::ReferenceTypes, head, "a list of expressions");
  check_constants(segment.expressions);
}

void FeatureChecker::check_shared_global(Space space, uint32_t index, Span span) {
  if (space != Space::Global || index >= module_.globals.size()) return;
  enter(space, index);
  if (module_.globals[index].type.is_mutable)
    require(Feature::MutableGlobals, span, "importing or exporting a mutable global");
}

void FeatureChecker::check_data_segment(ir::DataIdx index, const ir::DataSegment& segment) {
  const Span head = enter(Space::Data, index.value);
  if (segment.mode != ir::SegmentMode::Active)
    require(Feature::BulkMemory, head, "a passive data segment");
  check_constants(segment.offset);
}

void FeatureChecker::check_constants(const ir::Code& code) {
  check(code);
  for (const ir::Instr& instr : code.instrs) {
    if (is_integer_arithmetic(instr.op))
      require(Feature::ExtendedConst, instr.span, "arithmetic in a constant expression");
    if (instr.op == Op::GlobalGet && instr.global.value < module_.globals.size() &&
        instr.global.value >= module_.import_count(Space::Global)) {
      require(Feature::Gc, instr.span, "a constant that reads a global which is not imported");
    }
  }
}

void FeatureChecker::begin_function(const ir::Body& body) {
  enter(Space::Func, body.function.value);
  for (const ir::Local& local : std::span(body.locals).subspan(body.param_count))
    check_type(local.type, local.span);
}

void FeatureChecker::check(const ir::Code& code) {
  for (const ir::Instr& instr : code.instrs) {
    const ir::OpInfo& info = ir::info(instr.op);
    if (instr.op == Op::RefNull) check_type(instr.ref_type, instr.span);
    require(info.feature, instr.span, [&] { return quoted(info.name); });
    check_immediate(instr, code);
  }
}

/// A second memory or table is reported where it is declared, and not at each use.
void FeatureChecker::check_immediate(const ir::Instr& instr, const ir::Code& code) {
  switch (ir::info(instr.op).immediate) {
    case ir::Immediate::Block:
    case ir::Immediate::TryTable:
      if (instr.block.type.form == ir::BlockType::Form::Value)
        check_type(instr.block.type.value, instr.span);
      if (instr.block.type.form == ir::BlockType::Form::Index) {
        require(Feature::MultiValue, instr.span,
                "a block with a type index, parameters or several results");
      }
      return;
    case ir::Immediate::Select:
      if (!instr.select.is_typed) return;
      for (const ir::ValType type : instr.select.results.of(code.types))
        check_type(type, instr.span);
      return require(Feature::ReferenceTypes, instr.span, "'select' with a type");
    case ir::Immediate::RefType: return check_type(instr.ref_type, instr.span);
    case ir::Immediate::Cast: return check_type(instr.cast.from, instr.span);
    default: return;
  }
}

}  // namespace watc::validate
