#pragma once

#include <optional>
#include <string>

#include "assembler/text/declarations.h"
#include "assembler/text/names.h"
#include "assembler/text/parser.h"

namespace watc::text {

/// An identifier being defined, and the `(@name "...")` that may follow it.
struct Naming {
  Identifier id;
  /// It may be empty, but has no data only if there is no annotation. An optional would keep the
  /// compiler from holding a Naming in registers.
  std::string_view annotated;

  bool is_annotated() const { return annotated.data() != nullptr; }
  explicit operator bool() const { return id || is_annotated(); }
};

/// What the rules of the grammar share while one thread parses.
class Context : public Parser {
 public:
  Context(const Input& input, const Declarations& declarations, ParseOptions options,
          Findings& findings, NameArena& arena, Offset start)
      : Parser(input, findings.reporter, arena, start),
        declarations_(declarations),
        options_(options),
        findings_(findings),
        resolver_(*this, declarations.names,
                  options.occurrences ? &findings.occurrences : nullptr) {}

  const Declarations& declarations() const { return declarations_; }
  const ir::Module& module() const { return declarations_.module; }
  Findings& findings() { return findings_; }
  Resolver& resolver() { return resolver_; }

  template <class Idx>
  Idx index() {
    return resolver_.index<Idx>();
  }

  [[gnu::always_inline]] Naming naming(std::string_view noun) {
    Naming naming{optional_definition(noun), {}};
    if (at(Keyword::AtName)) [[unlikely]]
      naming.annotated = name_annotation();
    return naming;
  }

  /// The entry for the name section, if there is to be one.
  std::optional<std::string_view> debug_name(const Naming& naming) const {
    if (naming.is_annotated()) return naming.annotated;
    return naming.id && options_.debug_names ? std::optional(naming.id.name) : std::nullopt;
  }

  /// Records a definition. `unnamed` stands for it if it has no identifier.
  void define(ir::Symbol symbol, const Naming& naming, Span unnamed) {
    if (naming.is_annotated() || options_.debug_names || options_.occurrences) [[unlikely]]
      record(symbol, naming, unnamed);
  }

 private:
  [[gnu::noinline]] void record(ir::Symbol symbol, const Naming& naming, Span unnamed) {
    resolver_.record_definition(naming.id ? naming.id.span : unnamed, symbol);
    if (const auto text = debug_name(naming)) findings_.debug_names.add(symbol, *text);
  }
  const Declarations& declarations_;
  ParseOptions options_;
  Findings& findings_;
  Resolver resolver_;
};

}  // namespace watc::text
