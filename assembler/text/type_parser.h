#pragma once

#include <optional>

#include "assembler/text/context.h"

// The text format of types.
namespace watc::text {

ir::ValType parse_value_type(Context& in);
ir::ValType parse_ref_type(Context& in);
/// A heap type, as its nullable reference, so that an error can be poison.
ir::ValType parse_heap_type(Context& in);
/// Whether a reference type comes next.
bool at_ref_type(Context& in);

ir::FieldType parse_global_type(Context& in);
/// `i32` or `i64` if one comes next, else i32.
ir::ValType parse_address_type(Context& in);
ir::Limits parse_limits(Context& in, ir::ValType address);
std::optional<uint8_t> parse_page_size(Context& in);

/// What follows the name in `(type ...)`. It binds the names of a struct's fields in `names`.
void parse_subtype(Context& in, ir::TypeIdx index, ir::SubType& type, ModuleNames& names);

/// A parameter or a local.
struct Variable {
  Naming naming;
  ir::ValType type = ir::kPoison;
  Span type_span;
};

using Variables = Buffer<Variable, 16>;

/// Parses one `(param ...)` or `(local ...)`.
void parse_variables(Context& in, Variables& out);

/// `(type x)? (param ...)* (result ...)*`, and in a function `(local ...)*`. One object serves many
/// parses, to keep its memory.
class TypeUse {
 public:
  enum class Place : uint8_t { Definition, Declaration, Function, Instruction };

  /// Parts in the wrong order are reported, and count as if they were in the right one.
  void parse(Context& in, Place place);

  /// The explicit index, after checking that any inline signature agrees with it.
  ir::TypeIdx checked_index(Context& in) const;

  std::optional<ir::Use<ir::TypeIdx>> index;
  ir::Signature signature;
  Variables params;
  Variables locals;
  /// All but the locals.
  Span span;

 private:
  void parse_part(Context& in, Keyword part);
  /// Reports and takes what comes next, if it was meant for the header. Returns whether it was.
  [[gnu::cold]] bool recover(Context& in, std::span<const Keyword> parts);

  ir::TypeList results_;
  /// Some types were written in a way that leaves the signature unknown.
  bool is_garbled_ = false;
};

/// Parses `(type x)`.
ir::Use<ir::TypeIdx> parse_type_index(Context& in);

/// Parses one `(result ...)`.
void parse_results(Context& in, ir::TypeList& out);

}  // namespace watc::text
