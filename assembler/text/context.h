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
  std::optional<std::string_view> annotated;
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

  Naming naming(std::string_view noun) {
    const Identifier id = optional_definition(noun);
    return {id, at(Keyword::AtName) ? std::optional(name_annotation()) : std::nullopt};
  }

  /// The entry for the name section, if there is to be one.
  std::optional<std::string_view> debug_name(const Naming& naming) const {
    if (naming.annotated || !naming.id || !options_.debug_names) return naming.annotated;
    return naming.id.name;
  }

  /// Records a definition. `unnamed` stands for it if it has no identifier.
  void define(ir::Symbol symbol, const Naming& naming, Span unnamed) {
    if (naming.annotated || options_.debug_names || options_.occurrences) [[unlikely]]
      record(symbol, naming, unnamed);
  }

 private:
  [[gnu::noinline]] void record(ir::Symbol symbol, const Naming& naming, Span unnamed) {
    resolver_.record_definition(naming.id ? naming.id.span : unnamed, symbol);
    if (const auto text = debug_name(naming))
      findings_.debug_names.push_back({symbol, std::string(*text)});
  }
  const Declarations& declarations_;
  ParseOptions options_;
  Findings& findings_;
  Resolver resolver_;
};

}  // namespace watc::text
