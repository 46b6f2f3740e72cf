#include "assembler/validate/lints/writes.h"

#include <algorithm>

#include "assembler/diagnostics/catalog.h"
#include "assembler/validate/lints/usage.h"
#include "common/edits.h"

namespace watc::validate {
namespace {

using ir::Space;

bool carries_references(const ir::Module& module, Space space, uint32_t index) {
  const auto has_reference = [&](ir::TypeIdx type) {
    const ir::Signature* signature = module.signature(type);
    return signature == nullptr || std::ranges::any_of(signature->types, &ir::ValType::is_ref);
  };
  if (index >= module.count(space)) return true;
  if (space == Space::Func) return has_reference(module.functions[index].index);
  if (space == Space::Tag) return has_reference(module.tags[index].index);
  if (space == Space::Global) return module.globals[index].type.type.is_ref();
  return space == Space::Table;
}

/// Types are structural, so whoever gets a reference of any type may reach a struct through it,
/// cast that to a copy of its type, and write to it.
bool shares_references(const ir::Module& module) {
  const auto carries = [&](const auto& external) {
    return carries_references(module, external.space, external.index);
  };
  return std::ranges::any_of(module.imports, carries) ||
         std::ranges::any_of(module.exports, carries);
}

Report& report_mut(const Context& context, const ir::FieldType& field, const std::string& what,
                   Reporter& reporter) {
  constexpr std::string_view kHead = "(mut";
  const Source source = context.describe.source();
  Report& report = reporter.report(diag::kNeedlessMut, field.span, what);
  if (!source[field.span].starts_with(kHead)) return report;
  return report.fix("make it immutable", Confidence::Guess,
                    unwrapping(source, field.span, field.span.begin + Offset{kHead.size()}));
}

}  // namespace

Writes::Writes(const ir::Module& module) : globals_(module.globals.size()), first_field_{0} {
  for (const ir::SubType& type : module.types)
    first_field_.push_back(first_field_.back() + type.fields.size());
  fields_ = std::vector<std::atomic<bool>>(first_field_.back());
}

void Writes::mark_global(ir::GlobalIdx global) {
  if (global.value < globals_.size()) raise(globals_[global.value]);
}

void Writes::mark_field(ir::TypeIdx type, uint32_t field) {
  if (type.value >= first_field_.size() - 1) return;
  const size_t at = first_field_[type.value] + field;
  if (at < first_field_[type.value + 1]) raise(fields_[at]);
}

void Writes::report_needless_mut(const Context& context, Reporter& reporter) const {
  report_globals(context, reporter);
  if (!fields_.empty() && !shares_references(context.module)) report_fields(context, reporter);
}

void Writes::report_globals(const Context& context, Reporter& reporter) const {
  const ir::Module& module = context.module;
  std::vector<bool> is_exported(globals_.size());
  for (const ir::Export& exported : module.exports) {
    if (exported.space == Space::Global && exported.index < is_exported.size())
      is_exported[exported.index] = true;
  }
  for (ir::GlobalIdx index{module.import_count(Space::Global)}; index.value < globals_.size();
       ++index.value) {
    const ir::FieldType& type = module.globals[index.value].type;
    if (type.is_mutable && !globals_[index.value] && !is_exported[index.value] &&
        invites_warnings(context.describe.source()[module.definition(index).head])) {
      report_mut(context, type, context.describe.entity(index), reporter);
    }
  }
}

/// For each field, the one that it repeats from a supertype or an equivalent type, or else itself.
/// Those with one origin must agree on `mut`, and a write to one may be a write to any.
std::vector<size_t> Writes::field_origins(const Context& context) const {
  const std::vector<ir::SubType>& types = context.module.types;
  std::vector<size_t> origins;
  for (uint32_t index = 0; index < types.size(); ++index) {
    uint32_t model = context.types.canonical({index}).value;
    if (model == index && !types[index].supertypes.empty())
      model = types[index].supertypes.front().value;
    const size_t repeated = model < index ? types[model].fields.size() : 0;
    for (size_t field = 0; field < types[index].fields.size(); ++field)
      origins.push_back(field < repeated ? origins[first_field_[model] + field] : origins.size());
  }
  return origins;
}

void Writes::report_fields(const Context& context, Reporter& reporter) const {
  const std::vector<size_t> origins = field_origins(context);
  std::vector<bool> is_wanted(origins.size());
  const auto for_each_field = [&](auto visit) {
    for (ir::TypeIdx type{0}; type.value < context.module.types.size(); ++type.value) {
      for (size_t at = first_field_[type.value]; at < first_field_[type.value + 1]; ++at)
        visit(type, at);
    }
  };
  for_each_field([&](ir::TypeIdx type, size_t at) {
    const Span head = context.module.definition(type).head;
    if (fields_[at] || !invites_warnings(context.describe.source()[head]))
      is_wanted[origins[at]] = true;
  });
  for_each_field([&](ir::TypeIdx index, size_t at) {
    const ir::SubType& type = context.module.types[index.value];
    const ir::FieldType& field = type.fields[at - first_field_[index.value]];
    if (!field.is_mutable || is_wanted[origins[at]]) return;
    const std::string what = type.composite == ir::Composite::Array ? "array " : "this field of ";
    report_mut(context, field, what + context.describe.entity(index), reporter)
        .caused_by(message("mutable field {}", origins[at]));
  });
}

}  // namespace watc::validate
