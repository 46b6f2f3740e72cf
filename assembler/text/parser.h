#pragma once

#include <forward_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "assembler/text/numbers.h"
#include "assembler/text/tokenizer.h"

namespace watc::text {

struct Identifier {
  /// Without the `$`, and decoded if it was quoted. Empty if there is no identifier.
  std::string_view name;
  Span span;

  explicit operator bool() const { return !name.empty(); }
};

/// Holds the decoded forms of quoted identifiers, padded as a NameTable needs.
using NameArena = std::forward_list<std::string>;

/// The steps that every rule of the grammar is made of. None of them fails: each reports what is
/// wrong, moves on as far as makes sense, and returns something to go on with.
class Parser : public Tokenizer {
 public:
  Parser(const Input& input, Reporter& reporter, NameArena& arena, Offset start)
      : Tokenizer(input, reporter, start), arena_(arena) {}

  bool at(TokenKind kind) const { return peek().kind == kind; }
  bool at(Keyword keyword) const { return peek().keyword == keyword; }
  bool at_index() const { return at(TokenKind::Number) || at(TokenKind::Id); }
  bool at_close() const { return at(TokenKind::RParen) || at(TokenKind::End); }

  /// The keyword after the `(` that comes next, or Unknown.
  Keyword group() const { return at(TokenKind::LParen) ? peek(1).keyword : Keyword::Unknown; }
  /// The same, after mending a misspelling of one of `expected`.
  Keyword group(std::span<const Keyword> expected, std::string_view noun = "keyword") {
    if (at(TokenKind::LParen) && is_unknown_word(peek(1))) [[unlikely]]
      mend(1, expected, noun);
    return group();
  }
  /// The next token's keyword, after mending a misspelling of one of `expected`.
  Keyword keyword(std::span<const Keyword> expected, std::string_view noun = "keyword") {
    if (is_unknown_word(peek())) [[unlikely]]
      mend(0, expected, noun);
    return peek().keyword;
  }

  bool take(Keyword keyword) {
    const bool found = at(keyword);
    if (found) advance();
    return found;
  }

  /// Takes a `(` and the keyword after it, and returns their span.
  Span open() {
    const Offset begin = next().span.begin;
    return {begin, next().span.end};
  }
  /// Takes the `)` for `opener`, skipping what is left of the group.
  void close(Span opener) {
    if (!at(TokenKind::RParen)) [[unlikely]]
      return skip_to_close(opener);
    advance();
  }
  /// Skips one token, or one group.
  void skip();
  /// Skips the rest of a group and its `)`.
  void skip_rest();

  /// From `begin` to the end of the last token taken.
  Span since(Offset begin) const { return {begin, std::max(begin, previous().span.end)}; }

  /// Takes the Id token that comes next.
  Identifier identifier() {
    const Span span = peek().span;
    if (span.size() < 2 || source()[span.begin + 1] == '"') [[unlikely]]
      return unusual_identifier();
    advance();
    return {source()[{span.begin + 1, span.end}], span};
  }
  /// Takes the name of something being defined, if it has one.
  Identifier optional_definition(std::string_view noun) {
    if (at(TokenKind::Id)) return identifier();
    if (is_unknown_word(peek())) [[unlikely]]
      return name_without_dollar(noun);
    return {};
  }

  /// Takes the `(@name "...")` that comes next.
  std::string_view name_annotation();

  /// Takes a string that must be UTF-8.
  std::string name(std::string_view what);

  uint64_t unsigned_number(unsigned width, std::string_view what) {
    return accept(parse_unsigned(text(peek()), width), {NumberKind::Unsigned, width, what});
  }
  uint64_t integer(unsigned width) {
    return accept(parse_integer(text(peek()), width), {NumberKind::Integer, width, "an integer"});
  }
  uint64_t floating(unsigned width) {
    return accept(parse_float(text(peek()), width), {NumberKind::Float, width, "a number"});
  }
  /// Takes `key=N`, such as `offset=8`, if it comes next.
  std::optional<uint64_t> keyed_number(std::string_view key) {
    if (!at(TokenKind::Keyword) || !text(peek()).starts_with(key)) return std::nullopt;
    const Literal literal = parse_unsigned(text(peek()).substr(key.size()));
    return accept(literal, {NumberKind::Unsigned, 64, key});
  }

  /// Reports that `what` belongs here, unless the previous error has led here. Takes nothing.
  [[gnu::cold]] void expected(std::string_view what);
  /// Reports that the next token or group may not stand here, and skips it.
  [[gnu::cold]] void skip_misplaced(std::string_view rule);
  /// Reports and skips a row that starts with `--`, as a comment in Lua or SQL does, if one comes
  /// next.
  [[gnu::cold]] bool skip_dash_comment();
  /// Declares the next token explained by an error that was just reported.
  void excuse_next() { excused_ = peek().span.begin; }
  /// Makes the syntax errors from here on one mistake, or with nothing, separate ones again.
  void treat_as_one_form(std::optional<Offset> start) { form_ = start; }
  bool next_is_excused() const { return excused_ == peek().span.begin; }

  /// The next token, or the `(` and keyword that come next.
  Span upcoming() const;
  std::string quote(Span span) const;
  /// Whether no line break separates the next token from the previous one.
  bool on_same_row() const;

  static bool is_unknown_word(const Token& token) {
    return token.keyword == Keyword::Unknown && token.kind == TokenKind::Keyword;
  }
  /// Goes on as if the word `ahead` were `keyword`.
  void read_as(size_t ahead, Keyword keyword) { amend(ahead).keyword = keyword; }
  /// If the word `ahead` is a keyword with something stuck to it, or an obsolete one, reports that
  /// and reads it as the keyword.
  bool mend_evident(size_t ahead);

 private:
  enum class NumberKind : uint8_t { Unsigned, Integer, Float };
  struct NumberType {
    NumberKind kind;
    unsigned width;
    std::string_view what;
  };

  uint64_t accept(Literal literal, NumberType type) {
    if (!literal.ok()) [[unlikely]]
      return reject(literal, type.kind, type.width, type.what);
    advance();
    return literal.bits;
  }

  [[gnu::cold]] uint64_t reject(Literal literal, NumberKind kind, unsigned width,
                                std::string_view what);
  [[gnu::cold]] void mend(size_t ahead, std::span<const Keyword> expected, std::string_view noun);
  [[gnu::cold]] void skip_to_close(Span opener);
  [[gnu::cold]] Identifier name_without_dollar(std::string_view noun);
  Identifier unusual_identifier();
  /// A padded copy that lives as long as the arena.
  std::string_view keep(std::string name);

  NameArena& arena_;
  std::optional<Offset> excused_;
  std::optional<Offset> form_;
};

}  // namespace watc::text
