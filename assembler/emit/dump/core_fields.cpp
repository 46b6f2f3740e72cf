#include "assembler/emit/dump/core_fields.h"

#include "assembler/binary/codes.h"
#include "assembler/emit/instruction_entries.h"
#include "common/message.h"

namespace watc::emit {

using ir::Space;

void CoreFields::heap_type(std::string_view label) {
  if (!in_.at_type_code()) return in_.index(Space::Type, label);
  const auto heap = static_cast<ir::AbstractHeap>(in_.read_byte());
  in_.explain(message("{} type", label), in_.describe().type(heap));
}

void CoreFields::value_type(std::string_view label) {
  const uint8_t code = in_.read_byte();
  const ir::ValType type{static_cast<ir::TypeKind>(code)};
  if (type.is_ref()) {
    in_.explain(label, type.nullable() ? "ref null" : "ref");
    return in_.indented([&] { heap_type("heap"); });
  }
  const bool is_shorthand = code <= static_cast<uint8_t>(ir::AbstractHeap::NoExn);
  in_.explain(label, in_.describe().type(
                         is_shorthand ? ir::ref_null(static_cast<ir::AbstractHeap>(code)) : type));
}

void CoreFields::field_type(std::string_view label) {
  value_type(label);
  in_.choice("mutability", std::to_array<std::string_view>({"const", "mut"}));
}

void CoreFields::sub_type() {
  if (in_.peek() == binary::kSub || in_.peek() == binary::kSubFinal) {
    in_.explain("form", in_.read_byte() == binary::kSub ? "sub" : "sub final");
    in_.vector("supertypes", [&] { in_.index(Space::Type); });
  }
  const auto composite = static_cast<ir::Composite>(in_.read_byte());
  in_.explain("form", keyword(composite));
  if (composite == ir::Composite::Array) return field_type("element type");
  if (composite == ir::Composite::Struct)
    return in_.vector("fields", [&] { field_type("field type"); });
  in_.vector("parameters", [&] { value_type("parameter type"); });
  in_.vector("results", [&] { value_type("result type"); });
}

void CoreFields::limits() {
  const uint64_t flags = in_.flags(
      "limits flags",
      std::to_array<std::string_view>({"has maximum", "shared", "64-bit", "has page size"}));
  in_.number("minimum");
  if ((flags & binary::kHasMax) != 0) in_.number("maximum");
  if ((flags & binary::kHasPageSize) != 0) in_.number("log2 of page size");
}

/// What an import and a definition have in common.
void CoreFields::declared_type(Space space) {
  if (space == Space::Tag) in_.choice("attribute", std::to_array<std::string_view>({"exception"}));
  if (space == Space::Func || space == Space::Tag) in_.index(Space::Type);
  if (space == Space::Table) value_type("element type");
  if (space == Space::Table || space == Space::Memory) limits();
  if (space == Space::Global) field_type("value type");
}

Space CoreFields::extern_kind() {
  const auto space = static_cast<Space>(in_.read_byte());
  in_.explain("kind", ir::noun(space));
  return space;
}

void CoreFields::import() {
  in_.name("module name");
  in_.name("name");
  declared_type(extern_kind());
}

void CoreFields::export_entry() {
  in_.name("name");
  in_.index(extern_kind());
}

void CoreFields::member(Space space) {
  if (space == Space::Type) return sub_type();
  if (space == Space::Elem) return elem_segment();
  if (space == Space::Data) {
    segment_header(Space::Memory);
    in_.name("data");
    return;
  }
  const bool is_table_with_init = space == Space::Table && in_.peek() == binary::kTableWithInit[0];
  if (is_table_with_init) {
    in_.read_text(binary::kTableWithInit.size());
    in_.explain("form", "with an initial value");
  }
  declared_type(space);
  if (is_table_with_init || space == Space::Global) expression();
}

/// Returns the flags.
uint64_t CoreFields::segment_header(Space target) {
  const uint64_t flags = in_.read_unsigned();
  const bool second = (flags & binary::kTargetOrDeclare) != 0;
  const bool is_active = (flags & binary::kNotActive) == 0;
  std::string meaning = second ? "declarative" : "passive";
  if (is_active)
    meaning = message(second ? "active, names its {}" : "active, in {} 0", noun(target));
  if ((flags & binary::kExpressions) != 0) meaning += ", holds expressions";
  in_.explain("segment flags", meaning);
  if (is_active && second) in_.index(target);
  if (is_active) expression();
  return flags;
}

void CoreFields::elem_segment() {
  const uint64_t flags = segment_header(Space::Table);
  const bool has_type = (flags & (binary::kNotActive | binary::kTargetOrDeclare)) != 0;
  if ((flags & binary::kExpressions) != 0) {
    if (has_type) value_type("element type");
    return in_.vector("elements", [&] { expression(); });
  }
  if (has_type) in_.choice("element kind", std::to_array<std::string_view>({"func"}));
  in_.vector("elements", [&] { in_.index(Space::Func); });
}

void CoreFields::locals() {
  in_.vector("runs of locals", [&] {
    in_.number("count of locals");
    value_type("local type");
  });
}

}  // namespace watc::emit
