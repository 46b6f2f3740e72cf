#include "assembler/text/type_parser.h"

#include <algorithm>
#include <bit>

#include "assembler/diagnostics/catalog.h"
#include "assembler/ir/describe.h"
#include "assembler/text/suggestions.h"

namespace watc::text {
namespace {

using ir::ValType;

/// Reports and skips whatever stands where a type belongs.
[[gnu::noinline]] ValType reject_type(Context& in, std::string_view what) {
  if (Parser::is_unknown_word(in.peek()) && !in.peek().broken) {
    in.reporter()
        .report(diag::kUnknownKeyword, in.peek().span, "type", in.quote(in.peek().span))
        .advise(message("expected {}", what));
  } else {
    in.expected(what);
  }
  if (!in.at_close() && !is_instruction(in.group())) {
    in.skip();
    in.excuse_next();
  }
  return ir::kPoison;
}

[[gnu::noinline]] ValType parse_ref_group(Context& in) {
  const Span opener = in.open();
  const bool nullable =
      in.take(Keyword::Null) ||
      (in.peek(1).kind != TokenKind::RParen &&
       in.keyword(std::array{Keyword::Null}) == Keyword::Null && in.take(Keyword::Null));
  const ValType type = parse_heap_type(in);
  in.close(opener);
  return type.poisoned() ? type : ValType::reference(type.heap(), nullable);
}

ValType reject_bare_reference(Context& in) {
  const std::string_view name = in.at(TokenKind::Id) ? in.text(in.peek()) : "$name";
  in.expected(message("a value type such as 'i32' or '(ref {})'", name));
  in.take(Keyword::Ref);
  in.take(Keyword::Null);
  if (!in.at_close()) in.skip();
  return ir::kPoison;
}

bool is_value_type(ValType type) { return !type.poisoned() && !type.is_packed(); }

[[gnu::noinline]] ValType parse_unusual_value_type(Context& in) {
  if (in.group(std::array{Keyword::Ref}) == Keyword::Ref) return parse_ref_group(in);
  if (in.at(Keyword::Ref) || (in.at(TokenKind::Id) && in.peek(1).kind == TokenKind::RParen))
    return reject_bare_reference(in);
  const ValType guess = type_or_poison(in.keyword(value_type_keywords(), "type"));
  if (!is_value_type(guess))
    return reject_type(in, "a value type: i32, i64, f32, f64, v128 or a reference");
  in.advance();
  // A guess at a misspelt type is good for the message, but too unsure to check the code against.
  return guess.is_ref() ? guess : ir::kPoison;
}

ValType parse_storage_type(Context& in) {
  if (in.take(Keyword::I8)) return ir::kI8;
  if (in.take(Keyword::I16)) return ir::kI16;
  return parse_value_type(in);
}

ir::FieldType parse_mutable(Context& in, ValType (*parse_type)(Context&)) {
  const Offset begin = in.peek().span.begin;
  if (in.at(Keyword::Mut)) {
    in.expected("'(mut' and its type in parentheses");
    in.advance();
    const ValType type = parse_type(in);
    return {type, true, in.since(begin)};
  }
  const bool is_mutable = in.group(std::array{Keyword::Mut, Keyword::Ref}) == Keyword::Mut;
  const Span opener = is_mutable ? in.open() : Span();
  const ValType type = parse_type(in);
  if (is_mutable) in.close(opener);
  return {type, is_mutable, in.since(begin)};
}

void parse_fields(Context& in, ir::TypeIdx owner, ir::SubType& type, ModuleNames& names) {
  while (in.group(std::array{Keyword::Field}) == Keyword::Field) {
    const Span opener = in.open();
    const Naming naming = in.naming("field");
    while (naming.id || !in.at_close()) {
      const ir::Symbol symbol{ir::Space::Field, owner.value,
                              static_cast<uint32_t>(type.fields.size())};
      const Offset before = in.peek().span.begin;
      type.fields.push_back(parse_mutable(in, parse_storage_type));
      in.define(symbol, naming, type.fields.back().span);

      if (naming.id) {
        in.resolver().bind(names.fields.add(owner, in.module().count(ir::Space::Type)), naming.id,
                           symbol, [&](uint32_t i) { return type.fields[i].span; });
      }
      if (naming || in.peek().span.begin == before) break;
    }
    in.close(opener);
  }
  if (!in.at_close()) {
    in.expected("'(field ...)'");
    type.composite = ir::Composite::Poison;
  }
}

void parse_composite(Context& in, ir::TypeIdx index, ir::SubType& type, ModuleNames& names) {
  static constexpr std::array kKinds{Keyword::Func, Keyword::Struct, Keyword::Array};
  const Keyword kind = in.group(kKinds);
  if (std::ranges::find(kKinds, kind) == kKinds.end()) {
    in.expected("'(func ...)', '(struct ...)' or '(array ...)'");
    return;
  }
  const Span opener = in.open();
  if (kind == Keyword::Func) {
    TypeUse use;
    use.parse(in, TypeUse::Place::Definition);
    type.composite = in.at_close() ? ir::Composite::Func : ir::Composite::Poison;
    type.signature = std::move(use.signature);
  } else if (kind == Keyword::Struct) {
    type.composite = ir::Composite::Struct;
    parse_fields(in, index, type, names);
  } else {
    type.composite = ir::Composite::Array;
    type.fields.push_back(parse_mutable(in, parse_storage_type));
  }
  in.close(opener);
}

/// Calls `parse_one` up to the `)`, or until it makes no progress.
template <class ParseOne>
void parse_list(Context& in, ParseOne parse_one) {
  while (!in.at_close()) {
    const Offset before = in.peek().span.begin;
    parse_one();
    if (in.peek().span.begin == before) break;
  }
}

/// The parts of a function's header, in their order.
constexpr std::array kHeader{Keyword::Export, Keyword::Import, Keyword::Type,
                             Keyword::Param,  Keyword::Result, Keyword::Local};

std::span<const Keyword> parts_allowed_in(TypeUse::Place place) {
  switch (place) {
    case TypeUse::Place::Definition: return std::span(kHeader).subspan(3, 2);
    case TypeUse::Place::Function: return kHeader;
    case TypeUse::Place::Declaration:
    case TypeUse::Place::Instruction: break;
  }
  return std::span(kHeader).subspan(2, 3);
}

/// In `(return i32)` the instruction is a slip for `result`.
bool at_body(const Context& in) {
  return in.at_close() || is_instruction(in.peek().keyword) ||
         (is_instruction(in.group()) && in.group() != keyword_of(ir::Op::Return));
}

}  // namespace

ValType parse_heap_type(Context& in) {
  const bool lacks_dollar =
      Parser::is_unknown_word(in.peek()) &&
      in.declarations().names.of(ir::Space::Type).find(in.text(in.peek())) != NameTable::kAbsent;
  if (const auto heap =
          lacks_dollar ? std::nullopt : heap_of(in.keyword(heap_type_keywords(), "heap type"))) {
    in.advance();
    return ir::ref_null(*heap);
  }
  if (in.at_index() || Parser::is_unknown_word(in.peek())) {
    const auto index = in.index<ir::TypeIdx>();
    return index.poisoned() ? ir::kPoison : ir::ref_null(index);
  }
  return reject_type(in, "a heap type such as 'func', 'extern' or the name of a type");
}

bool at_ref_type(Context& in) {
  const auto type = type_of(in.keyword(value_type_keywords().subspan(5), "type"));
  return (type && type->is_ref()) || in.group() == Keyword::Ref;
}

ValType parse_ref_type(Context& in) {
  if (at_ref_type(in)) return parse_value_type(in);
  return reject_type(in, "a reference type such as 'funcref'");
}

ValType parse_value_type(Context& in) {
  const ValType type = type_or_poison(in.peek().keyword);
  if (!is_value_type(type)) return parse_unusual_value_type(in);
  in.advance();
  return type;
}

ir::FieldType parse_global_type(Context& in) { return parse_mutable(in, parse_value_type); }

ValType parse_address_type(Context& in) {
  if (in.take(Keyword::I64)) return ir::kI64;
  in.take(Keyword::I32);
  return ir::kI32;
}

ir::Limits parse_limits(Context& in, ValType address) {
  const Offset begin = in.peek().span.begin;
  const size_t reports_before = in.reporter().reports().size();
  ir::Limits limits{address, in.unsigned_number(64, "the minimum size"), {}, {}};
  if (in.at(TokenKind::Number)) limits.max = in.unsigned_number(64, "the maximum size");
  if (in.reporter().reports().size() != reports_before) limits.min = 0;
  limits.span = in.since(begin);
  return limits;
}

std::optional<uint8_t> parse_page_size(Context& in) {
  if (in.group(std::array{Keyword::PageSize}) != Keyword::PageSize) return std::nullopt;
  const Span opener = in.open();
  const Span span = in.peek().span;
  const uint64_t size = in.unsigned_number(64, "the page size in bytes");
  in.close(opener);
  if (std::has_single_bit(size)) return static_cast<uint8_t>(std::countr_zero(size));
  in.reporter().report(diag::kNotPowerOfTwo, span, "the page size", size);
  return std::nullopt;
}

void parse_subtype(Context& in, ir::TypeIdx index, ir::SubType& type, ModuleNames& names) {
  if (in.group(std::array{Keyword::Sub}) != Keyword::Sub)
    return parse_composite(in, index, type, names);
  const Span opener = in.open();
  in.keyword(std::array{Keyword::Final});
  type.is_final = in.take(Keyword::Final);
  while (in.at_index()) type.supertypes.push_back(in.index<ir::TypeIdx>());
  parse_composite(in, index, type, names);
  in.close(opener);
}

[[gnu::flatten]] void parse_variables(Context& in, Variables& out) {
  const Span opener = in.open();
  const auto parse_one = [&](bool may_be_named) {
    const Naming naming = may_be_named ? in.naming("variable") : Naming();
    if (!naming && in.at_close()) return;
    const Offset begin = in.peek().span.begin;
    Variable& variable = out.add();
    variable.naming = naming;
    variable.type = parse_value_type(in);
    variable.type_span = in.since(begin);
  };
  const size_t first = out.size();
  // A lone unknown word is a wrong type, not a name that lacks its `$`.
  parse_one(in.at(TokenKind::Id) || in.peek(1).kind != TokenKind::RParen);
  const bool named = out.size() > first && out.back().naming;
  parse_list(in, [&] {
    if (is_instruction(in.group())) {
      return in.skip_misplaced(
          "a local starts as zero or null, and gets another value from 'local.set'");
    }
    if (!named && in.at(TokenKind::Id) && in.peek(1).kind == TokenKind::RParen &&
        out.size() > first) {
      in.reporter().report(diag::kMisplaced, in.peek().span, in.quote(in.peek().span),
                           "a name comes before its type");
      out.back().naming = in.naming("variable");
      return;
    }
    if (named || in.at(TokenKind::Id)) {
      in.expected(message("')', as a {} with a name declares just one variable", in.quote(opener)));
    }
    parse_one(in.at(TokenKind::Id));
    if (named) in.excuse_next();
  });
  in.close(opener);
}

void parse_results(Context& in, ir::TypeList& out) {
  const Span opener = in.open();
  if (in.at(TokenKind::Id) && in.peek(1).kind != TokenKind::RParen)
    in.skip_misplaced("results have no names");
  parse_list(in, [&] { out.push_back(parse_value_type(in)); });
  in.close(opener);
}

ir::Use<ir::TypeIdx> parse_type_index(Context& in) {
  const Span opener = in.open();
  const Span span = in.peek().span;
  const auto index = in.index<ir::TypeIdx>();
  in.close(opener);
  return {index, span};
}

void TypeUse::parse_part(Context& in, Keyword part) {
  switch (part) {
    case Keyword::Type: index = parse_type_index(in); break;
    case Keyword::Param: parse_variables(in, params); break;
    case Keyword::Result: parse_results(in, results_); break;
    case Keyword::Local: parse_variables(in, locals); break;
    default: in.skip();
  }
}

void TypeUse::parse(Context& in, Place place) {
  index.reset();
  params.clear();
  results_.clear();
  locals.clear();
  span = Span::at(in.peek().span.begin);
  const std::span<const Keyword> parts = parts_allowed_in(place);
  auto furthest = parts.begin();
  for (;;) {
    const Keyword head = in.group(parts);
    // Instructions and Unknown come first among the keywords.
    const auto part = head <= Keyword::Unknown ? parts.end() : std::ranges::find(parts, head);
    if (part == parts.end()) {
      if (place != Place::Function || at_body(in) || !recover(in, parts)) break;
      continue;
    }
    if (part < furthest || (*part == Keyword::Type && index)) {
      const std::string rule = part < furthest ? message("every '{}' comes before any '{}'",
                                                         spelling(*part), spelling(*furthest))
                                               : "there is only one type";
      in.reporter()
          .report(diag::kMisplaced, in.upcoming(), in.quote(in.upcoming()), rule)
          .caused_by(message("header at {}", span.begin));
    }
    furthest = std::max(furthest, part);
    parse_part(in, *part);
    if (*part != Keyword::Local) span = in.since(span.begin);
  }
  if (std::exchange(is_garbled_, false)) index = {ir::TypeIdx::poison(), span};

  signature.types.clear();
  for (const Variable& param : params) {
    signature.types.push_back(param.type);
    if (place == Place::Instruction && param.naming.id) {
      in.reporter().report(diag::kMisplaced, param.naming.id.span, in.quote(param.naming.id.span),
                           "the parameters of a block or a call have no names");
    }
  }
  signature.param_count = static_cast<uint32_t>(params.size());
  for (const ValType result : results_) signature.types.push_back(result);
}

ir::TypeIdx TypeUse::checked_index(Context& in) const {
  const ir::TypeIdx type = index.value().index;
  const ir::Signature* declared = in.module().signature(type);
  if (signature.types.empty() || type.poisoned() || (declared != nullptr && *declared == signature))
    return type;

  const ir::Describer describe(in.source(), in.module());
  const auto has_poison = [](const ir::Signature& s) {
    return std::ranges::any_of(s.types, &ValType::poisoned);
  };
  if (type.value >= in.module().types.size()) {
    in.reporter().report(diag::kUnknownType, index.value().span, type.value);
  } else if (declared == nullptr) {
    if (in.module().types[type.value].composite != ir::Composite::Poison) {
      in.reporter().report(diag::kWrongTypeKind, index.value().span, describe.entity(type),
                           "a function");
    }
  } else if (!has_poison(signature) && !has_poison(*declared)) {
    in.reporter()
        .report(diag::kSignatureMismatch, span, describe.signature(signature),
                describe.entity(type), describe.signature(*declared))
        .note(in.module().definition(type).head, "the type is defined here")
        .caused_by(message("type {} as {}", type.value, describe.signature(signature)));
  }
  return ir::TypeIdx::poison();
}

}  // namespace watc::text
