#include "assembler/validate/module_validator.h"

#include <algorithm>

#include "assembler/diagnostics/catalog.h"
#include "common/index_set.h"

namespace watc::validate {
namespace {

using ir::Space;
using ir::ValType;

class ModuleValidator {
 public:
  ModuleValidator(const Context& context, Reporter& reporter)
      : module_(context.module),
        types_(context.types),
        describe_(context.describe),
        reporter_(reporter),
        lookup_(context, reporter),
        code_(context, reporter) {}

  void validate() {
    for (const ir::RecGroup& group : module_.rec_groups) {
      for (uint32_t i = 0; i < group.count; ++i)
        check_type({group.first + i}, group.first + group.count);
    }
    for (const auto& [type, span] : module_.functions) lookup_.signature(type, span);
    for (const auto& tag : module_.tags) check_tag(tag);
    for (const ir::MemoryType& memory : module_.memories) check_memory(memory);
    for (uint32_t i = 0; i < module_.tables.size(); ++i) check_table({i});
    for (uint32_t i = 0; i < module_.globals.size(); ++i) {
      const ir::Global& global = module_.globals[i];
      code_.check_constants(global.init, lookup_.checked(global.type.type, global.type.span), i);
    }
    for (uint32_t i = 0; i < module_.elems.size(); ++i) check_elem({i});
    check_exports();
    if (module_.start) check_start(*module_.start);
  }

 private:
  /// The type may refer to those below `visible`.
  void check_type(ir::TypeIdx index, uint32_t visible) {
    const ir::SubType& type = module_.types[index.value];
    const Span head = module_.definition(index).head;
    const auto check_reference = [&](ValType value, Span span) {
      if (!lookup_.checked(value, span).heap().is_index() || value.heap().index().value < visible)
        return;
      reporter_.report(diag::kUnknownType, span, describe_.type(value.heap()))
          .advise("it is defined later; move it up, or put both types in one '(rec ...)'")
          .note(module_.definition(value.heap().index()).head, "it is defined here");
    };
    for (const ValType value : type.signature.types) check_reference(value, head);
    for (const ir::FieldType& field : type.fields) check_reference(field.type, field.span);

    for (const ir::TypeIdx super : type.supertypes) {
      if (!lookup_.exists(super, head)) return;
      if (const auto fault = subtype_fault(index, super)) {
        reporter_
            .report(diag::kInvalidSubtype, head, describe_.entity(index), describe_.entity(super),
                    *fault)
            .note(module_.definition(super).head, "the supertype is defined here");
        return;
      }
    }
  }

  std::optional<std::string> subtype_fault(ir::TypeIdx sub_index, ir::TypeIdx super_index) const {
    const ir::SubType& sub = module_.types[sub_index.value];
    const ir::SubType& super = module_.types[super_index.value];
    if (sub.supertypes.size() > 1) return "a type has at most one supertype";
    if (super_index.value >= sub_index.value) return "a supertype must be defined earlier";
    if (sub.composite == ir::Composite::Poison || super.composite == ir::Composite::Poison)
      return std::nullopt;
    if (super.is_final) return "that type is final; define it with '(sub ...)' and without 'final'";
    if (sub.composite != super.composite) return "they are different kinds of type";
    if (!types_.matches(super.signature.params(), sub.signature.params()) ||
        !types_.matches(sub.signature.results(), super.signature.results())) {
      return message("{} does not match {}", describe_.signature(sub.signature),
                     describe_.signature(super.signature));
    }
    if (sub.fields.size() < super.fields.size())
      return "it must repeat all the fields of its supertype";
    for (size_t i = 0; i < super.fields.size(); ++i) {
      if (types_.matches(sub.fields[i], super.fields[i])) continue;
      return message("field {} is {}, which does not match {}", i, describe_.type(sub.fields[i]),
                     describe_.type(super.fields[i]));
    }
    return std::nullopt;
  }

  void check_tag(const ir::Use<ir::TypeIdx>& tag) {
    const ir::Signature* signature = lookup_.signature(tag.index, tag.span);
    if (signature != nullptr && !signature->results().empty()) {
      reporter_.report(diag::kInvalidTag, tag.span, describe_.types(signature->results()));
    }
  }

  void check_limits(const ir::Limits& limits, uint64_t largest, std::string_view what,
                    std::string_view unit) {
    const uint64_t max = limits.max.value_or(limits.min);
    if (std::max(limits.min, max) > largest) {
      reporter_.report(diag::kInvalidLimits, limits.span,
                       message("a {} with {} addresses has at most {} {}", what,
                               describe_.type(limits.address), largest, unit));
    } else if (limits.min > max) {
      reporter_.report(
          diag::kInvalidLimits, limits.span,
          message("the minimum size, {}, is greater than the maximum, {}", limits.min, max));
    }
  }

  static uint64_t last_address(ValType address) {
    return address == ir::kI32 ? UINT32_MAX : UINT64_MAX;
  }

  void check_memory(const ir::MemoryType& memory) {
    const unsigned shift = memory.page_size_log2.value_or(ir::MemoryType::kDefaultPageSizeLog2);
    if (shift != 0 && shift != ir::MemoryType::kDefaultPageSizeLog2) {
      reporter_.report(diag::kInvalidPageSize, memory.limits.span, uint64_t{1} << shift);
    }
    const uint64_t last = last_address(memory.limits.address);
    check_limits(memory.limits, shift == 0 ? last : (last >> shift) + 1, "memory", "pages");
    if (memory.shared && !memory.limits.max) {
      reporter_.report(diag::kInvalidLimits, memory.limits.span,
                       "a shared memory needs a maximum size");
    }
  }

  void check_table(ir::TableIdx index) {
    const ir::Table& table = module_.tables[index.value];
    const Span head = module_.definition(index).head;
    const ValType element = lookup_.checked(table.type.element, head);
    check_limits(table.type.limits, last_address(table.type.limits.address), "table", "elements");
    code_.check_constants(table.init, element, module_.import_count(Space::Global));
    const bool is_defined = index.value >= module_.import_count(Space::Table);
    if (is_defined && table.init.instrs.empty() && !element.defaultable()) {
      reporter_.report(diag::kNotDefaultable, head, "a table without an initial value",
                       describe_.type(element));
    }
  }

  void check_elem(ir::ElemIdx index) {
    const ir::ElemSegment& segment = module_.elems[index.value];
    const Span head = module_.definition(index).head;
    const ValType type = lookup_.checked(segment.type, head);
    const uint32_t globals = module_.count(Space::Global);
    if (segment.mode == ir::SegmentMode::Active) {
      const ir::TableIdx target = segment.table.value_or(ir::TableIdx{0});
      const ir::TableType table = lookup_.table(target, head);
      lookup_.check_elements(type, table.element, ir::symbol(index), ir::symbol(target), head);
      code_.check_constants(segment.offset, table.limits.address, globals);
    }
    for (const auto& [function, span] : segment.functions) lookup_.exists(function, span);
    code_.check_constants(segment.expressions, type, globals);
  }

  void check_exports() {
    IndexSet distinct_names;
    for (uint32_t i = 0; i < module_.exports.size(); ++i) {
      const ir::Export& exported = module_.exports[i];
      lookup_.exists(exported.space, exported.index, exported.span);
      const uint32_t first = distinct_names.find_or_add(
          std::hash<std::string>()(exported.name), i,
          [&](uint32_t other) { return module_.exports[other].name == exported.name; });
      if (first == i) continue;
      reporter_.report(diag::kDuplicateExport, exported.span, quoted(exported.name))
          .note(module_.exports[first].span, "first exported here");
    }
  }

  void check_start(const ir::Use<ir::FuncIdx>& start) {
    const ir::Signature* signature = lookup_.signature(start.index, start.span);
    if (signature == nullptr || signature->types.empty()) return;
    reporter_
        .report(diag::kInvalidStart, start.span, describe_.entity(start.index),
                describe_.signature(*signature))
        .note(module_.definition(start.index).head, "the function is defined here");
  }

  const ir::Module& module_;
  const TypeSystem& types_;
  const ir::Describer& describe_;
  Reporter& reporter_;
  Lookup lookup_;
  CodeValidator code_;
};

}  // namespace

void validate_declarations(const Context& context, Reporter& reporter) {
  ModuleValidator(context, reporter).validate();
}

void validate_data_segment(const Context& context, ir::DataIdx index,
                           const ir::DataSegment& segment, CodeValidator& code,
                           Reporter& reporter) {
  if (segment.mode != ir::SegmentMode::Active) return;
  const ValType address =
      Lookup(context, reporter).address(segment.memory, context.module.definition(index).head);
  code.check_constants(segment.offset, address, context.module.count(Space::Global));
}

}  // namespace watc::validate
