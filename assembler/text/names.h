#pragma once

#include <array>

#include <vector>

#include "assembler/ir/module.h"
#include "assembler/text/parser.h"
#include "common/name_table.h"

namespace watc::text {

/// The identifiers of the fields of each struct that has any.
class FieldNames {
 public:
  /// `type` must be the latest so far, of `type_count`.
  NameTable& add(ir::TypeIdx type, uint32_t type_count) {
    if (tables_.empty()) {
      make_room(tables_, type_count - type.value);
      positions_.assign(type_count, kNone);
    }
    if (positions_[type.value] == kNone) {
      positions_[type.value] = static_cast<uint32_t>(tables_.size());
      tables_.emplace_back();
    }
    return tables_.back();
  }

  /// Null if the type has none.
  const NameTable* of(ir::TypeIdx type) const {
    const bool has_names = type.value < positions_.size() && positions_[type.value] != kNone;
    return has_names ? &tables_[positions_[type.value]] : nullptr;
  }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  std::vector<NameTable> tables_;
  Buffer<uint32_t, 16> positions_;
};

/// The identifiers of a module, with their indices.
struct ModuleNames {
  std::array<NameTable, ir::kModuleSpaces> spaces;
  FieldNames fields;
  NameArena arena;

  NameTable& of(ir::Space space) { return spaces[static_cast<size_t>(space)]; }
  const NameTable& of(ir::Space space) const { return spaces[static_cast<size_t>(space)]; }
};

/// A place where the text defines or uses something, for editors.
struct Occurrence {
  enum class Role : uint8_t { Definition, Use };

  /// The `$name` or the number. For a definition without a name, the keyword or type. Empty where
  /// an index is missing.
  Span span;
  /// Its index is ir::kPoisonIndex if the use names nothing.
  ir::Symbol symbol;
  Role role = Role::Use;

  friend auto operator<=>(const Occurrence&, const Occurrence&) = default;
};

/// Binds identifiers to indices and reads indices, in any space.
class Resolver {
 public:
  /// `occurrences` may be null.
  Resolver(Parser& parser, const ModuleNames& names, std::vector<Occurrence>* occurrences)
      : parser_(parser), names_(names), occurrences_(occurrences) {}

  /// Takes an index into one of the module's spaces.
  template <class Idx>
  Idx index() {
    return {index(Idx::kSpace)};
  }
  uint32_t index(ir::Space space) { return index(space, 0, names_.of(space)); }

  /// Takes a number, or an identifier that `table` holds.
  [[gnu::always_inline]] uint32_t index(ir::Space space, uint32_t owner, const NameTable& table) {
    const uint32_t index = unrecorded_index(space, owner, table);
    record_use({space, owner, index});
    return index;
  }

  /// For labels, whose symbols are not numbered as their indices are.
  [[gnu::always_inline]] uint32_t unrecorded_index(ir::Space space, uint32_t owner,
                                                   const NameTable& table) {
    if (parser_.at(TokenKind::Id)) return named_index(space, owner, table);
    const Literal literal = parse_unsigned(parser_.text(parser_.peek()));
    if (!literal.ok() || literal.bits >= ir::kMaxTypes) [[unlikely]]
      return unusual_index(space, table);
    parser_.advance();
    return static_cast<uint32_t>(literal.bits);
  }

  ir::FieldIdx field(ir::TypeIdx type);

  /// Binds `id`, if there is one, unless it is taken. `first` gives the place of an earlier index.
  template <class PlaceOf>
  void bind(NameTable& table, Identifier id, ir::Symbol symbol, PlaceOf first) {
    if (!id) return;
    uint32_t& bound = table.value(table.intern(id.name));
    if (bound == NameTable::kAbsent) {
      bound = symbol.index;
    } else {
      report_duplicate(id, symbol.space, first(bound));
    }
  }

  bool is_recording() const { return occurrences_ != nullptr; }
  void record_definition(Span span, ir::Symbol symbol) {
    if (is_recording()) occurrences_->push_back({span, symbol, Occurrence::Role::Definition});
  }
  /// Records the index that was just taken.
  void record_use(ir::Symbol symbol) {
    if (is_recording()) [[unlikely]]
      add_use(symbol);
  }

  /// The locals in scope, or null, so that a message can tell when one is used as something else.
  void set_locals(const NameTable* locals) { locals_ = locals; }
  const ModuleNames& names() const { return names_; }

 private:
  uint32_t named_index(ir::Space space, uint32_t owner, const NameTable& table);
  [[gnu::cold, gnu::noinline]] uint32_t unknown_name(Identifier id, ir::Space space, uint32_t owner,
                                                     const NameTable& table);
  [[gnu::cold]] uint32_t unusual_index(ir::Space space, const NameTable& table);
  [[gnu::cold]] void report_duplicate(Identifier id, ir::Space space, Span first);
  std::optional<std::string_view> nearest_name(std::string_view name, const NameTable& table);
  std::optional<ir::Space> other_space_with(std::string_view name) const;
  void add_use(ir::Symbol symbol);

  Parser& parser_;
  const ModuleNames& names_;
  std::vector<Occurrence>* occurrences_;
  const NameTable* locals_ = nullptr;
  bool index_was_missing_ = false;
  /// How many names have been compared to find suggestions.
  size_t comparisons_ = 0;
};

/// `$name`, in quotes if it needs them.
std::string spell_identifier(std::string_view name);

}  // namespace watc::text
