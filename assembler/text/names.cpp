#include "assembler/text/names.h"

#include <algorithm>

#include "assembler/diagnostics/catalog.h"
#include "assembler/diagnostics/mistakes.h"
#include "common/spelling.h"
#include "common/utf8.h"

namespace watc::text {

using ir::Space;

std::string spell_identifier(std::string_view name) {
  if (std::ranges::all_of(name, is_idchar)) return message("${}", name);
  std::string text = "$\"";
  for (const char c : name) {
    const bool plain = !is_ascii(c) || (c >= ' ' && c < 0x7F && c != '"' && c != '\\');
    text += plain ? std::string(1, c) : "\\" + hexadecimal(static_cast<uint8_t>(c), 2);
  }
  return text + '"';
}

[[gnu::flatten]] uint32_t Resolver::named_index(Space space, uint32_t owner,
                                                const NameTable& table) {
  const Identifier id = parser_.identifier();
  const uint32_t index = table.find(id.name);
  return index != NameTable::kAbsent ? index : unknown_name(id, space, owner, table);
}

ir::FieldIdx Resolver::field(ir::TypeIdx type) {
  if (type.poisoned()) {
    if (parser_.at_index()) parser_.advance();
    return ir::FieldIdx::poison();
  }
  if (const NameTable* table = names_.fields.of(type))
    return {index(Space::Field, type.value, *table)};
  return {index(Space::Field, type.value, NameTable())};
}

std::optional<std::string_view> Resolver::nearest_name(std::string_view name,
                                                       const NameTable& table) {
  // Many unknown names times many known ones would be quadratic, so later errors go without.
  constexpr size_t kMostComparisons = 30'000;
  constexpr size_t kMostNames = 200'000;
  if (comparisons_ > kMostComparisons || table.entries().size() > kMostNames) return std::nullopt;
  comparisons_ += table.entries().size();
  SpellingSearch search(name);
  for (const NameTable::Entry& entry : table.entries()) {
    if (entry.value != NameTable::kAbsent) search.consider(entry.name());
  }
  return search.best();
}

std::optional<Space> Resolver::other_space_with(std::string_view name) const {
  if (locals_ != nullptr && locals_->find(name) != NameTable::kAbsent) return Space::Local;
  for (size_t space = 0; space < ir::kModuleSpaces; ++space) {
    if (names_.spaces[space].find(name) != NameTable::kAbsent) return static_cast<Space>(space);
  }
  return std::nullopt;
}

uint32_t Resolver::unknown_name(Identifier id, Space space, uint32_t owner,
                                const NameTable& table) {
  if (!id || parser_.previous().broken) return ir::kPoisonIndex;
  Report& report = parser_.reporter().report(diag::unknown(space), id.span, parser_.quote(id.span));
  report.caused_by(message("{} {} of {}", ir::noun(space), id.name, owner));
  const auto other = other_space_with(id.name);
  if (other) report.follows_from(mistake::before_token(id.span.begin));
  if (space == Space::Label) report.follows_from(mistake::lost_opener(owner));
  if (other && space == Space::Local && *other == Space::Global) {
    report.advise("it is a global, which takes 'global.get' and 'global.set'");
  } else if (other && space == Space::Global && *other == Space::Local) {
    report.advise("it is a local, which takes 'local.get' and 'local.set'");
  } else if (const auto nearest = nearest_name(id.name, table)) {
    report.suggest(spell_identifier(*nearest));
  } else if (space == Space::Label) {
    report.advise("no block around this place has that label");
  } else if (other) {
    report.advise(message("only a {} has that name", ir::noun(*other)));
  } else {
    report.explains(mistake::undeclared(space, owner));
  }
  return ir::kPoisonIndex;
}

uint32_t Resolver::unusual_index(Space space, const NameTable& table) {
  const Token token = parser_.peek();
  const std::string what = message("the name or index of a {}", ir::noun(space));
  if (token.kind == TokenKind::Number) {
    const size_t reports_before = parser_.reporter().reports().size();
    const auto index = static_cast<uint32_t>(parser_.unsigned_number(32, what));
    if (index == ir::kPoisonIndex || (space == Space::Type && index >= ir::kMaxTypes)) {
      parser_.reporter().report(diag::unknown(space), token.span, index);
    }
    return parser_.reporter().reports().size() == reports_before ? index : ir::kPoisonIndex;
  }
  if (token.kind == TokenKind::Keyword && !token.broken && !token.span.empty() &&
      parser_.on_same_row()) {
    const std::string_view word = parser_.text(token);
    const std::string_view name = word.substr(is_letter(word[0]) || word[0] == '_' ? 0 : 1);
    const uint32_t index = table.find(name);
    if (index != NameTable::kAbsent || Parser::is_unknown_word(token)) {
      const bool exists = index != NameTable::kAbsent;
      parser_.reporter()
          .report(diag::kMissingDollar, token.span, ir::noun(space))
          .suggest(
              spell_identifier(exists ? name : nearest_name(name, table).value_or(name)),
              exists && Parser::is_unknown_word(token) ? Confidence::Certain : Confidence::Guess);
      parser_.advance();
      return index;
    }
  }
  parser_.expected(what);
  index_was_missing_ = !token.broken && token.kind != TokenKind::String;
  if (!index_was_missing_) parser_.advance();
  return ir::kPoisonIndex;
}

void Resolver::report_duplicate(Identifier id, Space space, Span first) {
  parser_.reporter()
      .report(diag::kDuplicateName, id.span, ir::noun(space), parser_.quote(id.span))
      .note(first, "first defined here");
}

void Resolver::add_use(ir::Symbol symbol) {
  const Span taken = parser_.previous().span;
  const bool missing = std::exchange(index_was_missing_, false);
  occurrences_->push_back({missing ? Span::at(taken.end) : taken, symbol, Occurrence::Role::Use});
}

}  // namespace watc::text
