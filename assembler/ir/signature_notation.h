#pragma once

#include <algorithm>
#include <string_view>

#include "assembler/ir/opcodes.h"

// Reads the signatures of the instruction table, at compile time.
namespace watc::ir {

/// Poison for a variable.
constexpr ValType type_named(std::string_view name) {
  if (name == "i32") return kI32;
  if (name == "i64") return kI64;
  if (name == "f32") return kF32;
  if (name == "f64") return kF64;
  if (name == "v128") return kV128;
  if (name == "eqref") return ref_null(AbstractHeap::Eq);
  if (name == "i31ref") return ref_null(AbstractHeap::I31);
  if (name == "arrayref") return ref_null(AbstractHeap::Array);
  if (name == "(ref i31)") return ref(AbstractHeap::I31);
  return kPoison;
}

constexpr OperandTypes parse_signature(std::string_view text) {
  OperandTypes operands;
  bool in_results = false;
  while (!text.empty()) {
    const size_t size = text.front() == '(' ? text.find(')') + 1 : text.find(' ');
    const std::string_view word = text.substr(0, size);
    text.remove_prefix(std::min(text.size(), word.size() + 1));
    if (word == "->") {
      in_results = true;
    } else if (word.ends_with('*')) {
      operands.has_fixed_arity = false;
    } else if (in_results) {
      operands.results.at(operands.result_count++) = type_named(word);
    } else {
      operands.params.at(operands.param_count++) = type_named(word);
    }
  }
  return operands;
}

}  // namespace watc::ir
