// The validation of reference, struct and array instructions.

#include "assembler/diagnostics/catalog.h"
#include "assembler/validate/code_validator.h"

namespace watc::validate {

using ir::kI32;
using ir::Op;
using ir::ValType;

ValType CodeValidator::reference_to(ir::TypeIdx type, bool nullable) const {
  return type.value < module_.types.size() ? ValType::reference(type, nullable) : ir::kPoison;
}

void CodeValidator::ref_func(const ir::Instr& instr) {
  if (!lookup_.exists(instr.func, instr.span)) return stack_.push(ir::kPoison, instr.span);
  if (body_ != nullptr && !context_.referable[instr.func.value]) {
    const std::string declaration =
        message("(elem declare func {})", describe_.name(ir::Space::Func, instr.func.value));
    const Offset function_start = module_.definition(body_->function).extent.begin;
    reporter_.report(diag::kUndeclaredReference, instr.span, describe_.entity(instr.func))
        .advise("add " + quoted(declaration))
        .fix("declare the function", Confidence::Guess,
             {{Span::at(function_start), declaration + " "}})
        .caused_by(declaration);
  }
  stack_.push(reference_to(module_.functions[instr.func.value].index, false), instr.span);
}

void CodeValidator::ref_cast(const ir::Instr& instr) {
  const ValType target = lookup_.checked(instr.ref_type, instr.span);
  stack_.pop(instr, ir::ref_null(context_.types.top(target.heap())));
  stack_.push(instr.op == Op::RefTest ? kI32 : target, instr.span);
}

void CodeValidator::convert_reference(const ir::Instr& instr, ir::AbstractHeap from,
                                      ir::AbstractHeap to) {
  const bool nullable = stack_.type_at(0).nullable();
  stack_.pop(instr, ir::ref_null(from));
  stack_.push(ValType::reference(to, nullable), instr.span);
}

void CodeValidator::check_defaultable(const ir::Instr& instr, ValType type) {
  if (!type.defaultable())
    reporter_.report(diag::kNotDefaultable, instr.span, describe_.quote(instr.span),
                     describe_.type(type));
}

void CodeValidator::check_packing(const ir::Instr& instr, ValType stored) {
  const bool extends = instr.op != Op::StructGet && instr.op != Op::ArrayGet;
  if (stored.poisoned() || extends == stored.is_packed()) return;
  const std::string_view name = ir::info(instr.op).name;
  reporter_.report(diag::kPackedAccess, instr.span,
                   extends ? message("{} is not packed, so it is read with '{}'",
                                     describe_.type(stored), name.substr(0, name.size() - 2))
                           : message("{} is packed, so it is read with '{}_s' or '{}_u'",
                                     describe_.type(stored), name, name));
}

void CodeValidator::struct_new(const ir::Instr& instr) {
  const ir::SubType* type = lookup_.composite(instr.type, ir::Composite::Struct, instr.span);
  if (type == nullptr) {
    stack_.make_polymorphic();
  } else if (instr.op == Op::StructNewDefault) {
    for (const ir::FieldType& field : type->fields) check_defaultable(instr, field.type);
  } else {
    scratch_.clear();
    for (const ir::FieldType& field : type->fields) scratch_.push_back(field.type.unpacked());
    if (Report* error = stack_.pop(instr, ir::Types(scratch_)))
      error->note(module_.definition(instr.type).head, "the fields are defined here");
  }
  stack_.push(type != nullptr ? reference_to(instr.type, false) : ir::kPoison, instr.span);
}

void CodeValidator::struct_access(const ir::Instr& instr) {
  const auto [type_index, field_index] = instr.field;
  const ir::SubType* type = lookup_.composite(type_index, ir::Composite::Struct, instr.span);
  ir::FieldType field;
  if (type != nullptr && field_index.value < type->fields.size()) {
    field = type->fields[field_index.value];
  } else if (type != nullptr && !field_index.poisoned()) {
    reporter_.report(diag::kUnknownField, instr.span, field_index.value)
        .advise(describe_range(type->fields.size(), describe_.entity(type_index)));
  }
  const ValType reference = type != nullptr ? reference_to(type_index, true) : ir::kPoison;
  if (instr.op == Op::StructSet) {
    if (!field.is_mutable && !field.type.poisoned()) {
      const std::string_view text = describe_.source()[instr.span];
      const std::string_view name = text.substr(text.find_last_of(" \t\r\n") + 1);
      report_immutable(instr, message("field {} of {}", quoted(name), describe_.entity(type_index)),
                       field);
    }
    stack_.pop(instr, reference, field.type.unpacked());
  } else {
    check_packing(instr, field.type);
    stack_.pop(instr, reference);
    stack_.push(field.type.unpacked(), instr.span);
  }
}

ir::FieldType CodeValidator::array_element(ir::TypeIdx type, Span span) {
  const ir::SubType* array = lookup_.composite(type, ir::Composite::Array, span);
  return array != nullptr ? array->fields.front() : ir::FieldType();
}

void CodeValidator::check_writable_array(const ir::Instr& instr, ir::TypeIdx type,
                                         const ir::FieldType& element) {
  if (!element.is_mutable && !element.type.poisoned())
    report_immutable(instr, "an element of array " + describe_.entity(type), element);
}

void CodeValidator::array_new(const ir::Instr& instr) {
  const ValType element = array_element(instr.type, instr.span).type;
  if (instr.op == Op::ArrayNew) {
    stack_.pop(instr, element.unpacked(), kI32);
  } else {
    check_defaultable(instr, element);
    stack_.pop(instr, kI32);
  }
  stack_.push(reference_to(instr.type, false), instr.span);
}

void CodeValidator::array_new_fixed(const ir::Instr& instr) {
  const auto [type, length] = instr.array_fixed;
  // Any length may be written, and a few more than the stack has are enough to show the lack.
  constexpr size_t kShown = 20;
  scratch_.assign(std::min<size_t>(length, stack_.size() + kShown),
                  array_element(type, instr.span).type.unpacked());
  stack_.pop(instr, ir::Types(scratch_));
  stack_.push(reference_to(type, false), instr.span);
}

void CodeValidator::array_from_segment(const ir::Instr& instr) {
  const bool from_data = ir::info(instr.op).immediate == ir::Immediate::ArrayData;
  const ir::TypeIdx type = from_data ? instr.array_data.to : instr.array_elem.to;
  const ir::FieldType element = array_element(type, instr.span);
  const bool creates = instr.op == Op::ArrayNewData || instr.op == Op::ArrayNewElem;
  if (!creates) check_writable_array(instr, type, element);
  if (!from_data) {
    const ir::ElemIdx segment = instr.array_elem.from;
    lookup_.check_elements(lookup_.element(segment, instr.span), element.type, ir::symbol(segment),
                           ir::symbol(type), instr.span);
  } else if (lookup_.exists(instr.array_data.from, instr.span) && element.type.is_ref()) {
    reporter_.report(diag::kIncompatibleTypes, instr.span,
                     message("a data segment gives numbers or vectors, but {} holds {}",
                             describe_.entity(type), describe_.type(element.type)));
  }
  if (creates) {
    stack_.pop(instr, kI32, kI32);
    stack_.push(reference_to(type, false), instr.span);
  } else {
    stack_.pop(instr, reference_to(type, true), kI32, kI32, kI32);
  }
}

void CodeValidator::array_access(const ir::Instr& instr) {
  const ir::FieldType element = array_element(instr.type, instr.span);
  const ValType array = reference_to(instr.type, true);
  const ValType value = element.type.unpacked();
  if (instr.op == Op::ArraySet || instr.op == Op::ArrayFill) {
    check_writable_array(instr, instr.type, element);
    instr.op == Op::ArraySet ? stack_.pop(instr, array, kI32, value)
                             : stack_.pop(instr, array, kI32, value, kI32);
  } else {
    check_packing(instr, element.type);
    stack_.pop(instr, array, kI32);
    stack_.push(value, instr.span);
  }
}

void CodeValidator::array_copy(const ir::Instr& instr) {
  const auto [to, from] = instr.array_copy;
  const ir::FieldType element = array_element(to, instr.span);
  check_writable_array(instr, to, element);
  lookup_.check_elements(array_element(from, instr.span).type, element.type, ir::symbol(from),
                         ir::symbol(to), instr.span);
  stack_.pop(instr, reference_to(to, true), kI32, reference_to(from, true), kI32, kI32);
}

}  // namespace watc::validate
