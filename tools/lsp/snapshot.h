#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "assembler/analysis.h"
#include "tools/lsp/function_view.h"

namespace watc::lsp {

/// Whether a cursor at `offset` is in the span or at either end of it.
constexpr bool touches(Span span, Offset offset) {
  return span.begin <= offset && offset <= span.end;
}

constexpr bool is_in_function(ir::Space space) {
  return space == ir::Space::Local || space == ir::Space::Label;
}

constexpr bool is_variable(ir::Space space) {
  return space == ir::Space::Local || space == ir::Space::Global || space == ir::Space::Field;
}

constexpr bool is_in_module(ir::Space space) {
  return static_cast<size_t>(space) < ir::kModuleSpaces;
}

/// What the front end knows of one version of a text. Only the diagnostics are worked out at once.
/// A question about one place parses its function again, and only one about the whole module pays
/// for a second analysis that records every name.
class Snapshot {
 public:
  /// `source` must outlive the snapshot.
  explicit Snapshot(Source source);

  Source source() const { return analysis_.input().source; }
  const Analysis& analysis() const { return analysis_; }
  const text::Declarations& declarations() const { return analysis_.declarations(); }
  const ir::Module& module() const { return declarations().module; }
  const ir::Describer& describe() const { return analysis_.validation().describe; }
  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
  /// Whether the span has neither an error nor a repair.
  bool is_sound(Span span) const;

  /// The last field that starts at or before `offset`, or null.
  const text::Field* field_from(Offset offset) const;
  /// A place at or before `offset` from which a tokenizer can start.
  Offset token_boundary(Offset offset) const;

  /// The function with a body whose text touches `offset`.
  std::optional<ir::FuncIdx> function_at(Offset offset) const;
  /// Lasts until another function is asked for.
  const FunctionView& function(ir::FuncIdx index) const;
  /// Parses the function at `offset` ahead of the questions about it, unless that would take long.
  void prepare_for(Offset offset) const;

  // Occurrences come in source order, and last as long as `function` says.
  std::span<const text::Occurrence> occurrences() const;
  /// At least those in `span`.
  std::span<const text::Occurrence> occurrences_around(Span span) const;
  /// The name or index under the cursor, if it names something.
  std::optional<text::Occurrence> occurrence_at(Offset offset) const;
  std::vector<text::Occurrence> occurrences_of(ir::Symbol symbol) const;
  /// The functions in whose text it occurs.
  std::vector<ir::FuncIdx> users_of(ir::Symbol symbol) const;

  /// The `$name` in the definition, or else its keyword or type.
  std::optional<Span> definition(ir::Symbol symbol) const;
  /// The `$name`, or nothing if the symbol has none.
  std::string_view name(ir::Symbol symbol) const;
  /// The text of `span`, if it is a `$name`.
  std::string_view name_in(Span span) const {
    return source()[span].starts_with('$') ? source()[span] : std::string_view();
  }
  /// The name under which the symbol is imported or first exported, in quotes, or nothing.
  std::string_view external_name(ir::Symbol symbol) const;

 private:
  Analysis analysis_;
  std::vector<Diagnostic> diagnostics_;
  mutable std::optional<FunctionView> latest_function_;
  mutable std::optional<std::vector<text::Occurrence>> occurrences_;
  mutable std::map<ir::Symbol, std::string> external_names_;
};

}  // namespace watc::lsp
