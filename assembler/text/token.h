#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "assembler/text/keywords.h"
#include "common/source.h"

namespace watc::text {

enum class TokenKind : uint8_t {
  LParen,
  RParen,
  /// A word that starts with a letter, whether or not it is a known keyword.
  Keyword,
  /// `$name` or `$"name"`.
  Id,
  /// A word that starts like a number. What kind of number it must be is up to the grammar.
  Number,
  String,
  /// The `(@name` that opens an annotation which watc understands.
  Annotation,
  /// A comment or a whole unknown annotation. Only with Trivia::Keep.
  Comment,
  End,
};

struct Token {
  /// Empty for a token that a repair inserted.
  Span span;
  /// Unknown unless the kind is Keyword or Annotation.
  Keyword keyword;
  TokenKind kind;
  /// Its error has been reported, so the parser takes it for whatever it expects.
  bool broken;

  bool opens() const { return kind == TokenKind::LParen || kind == TokenKind::Annotation; }
  /// What it adds to the depth of nesting.
  int nesting() const {
    static constexpr auto kByKind = [] {
      std::array<int8_t, static_cast<size_t>(TokenKind::End) + 1> steps{1, -1};
      steps[static_cast<size_t>(TokenKind::Annotation)] = 1;
      return steps;
    }();
    return kByKind[static_cast<size_t>(kind)];
  }
};

/// How many tokens a parser can see beyond the next.
inline constexpr size_t kLookahead = 2;

constexpr Token end_token(Offset at) {
  return {Span::at(at), Keyword::Unknown, TokenKind::End, false};
}

/// Whether the character may be part of a keyword, a number or an identifier.
constexpr bool is_idchar(char c) {
  return c > ' ' && c < 0x7F && std::string_view("\"(),;[]{}").find(c) == std::string_view::npos;
}

/// The end of the run of such characters at `at`.
inline Offset word_end(Source source, Offset at) {
  while (is_idchar(source[at])) ++at;
  return at;
}

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }

/// The kind of a token that starts with `first`, or End if no regular token does.
constexpr TokenKind kind_starting_with(char first) {
  if (first == '(') return TokenKind::LParen;
  if (first == ')') return TokenKind::RParen;
  if (first == '$') return TokenKind::Id;
  if (is_letter(first)) return TokenKind::Keyword;
  if (is_digit(first) || first == '+' || first == '-' || first == '.') return TokenKind::Number;
  return TokenKind::End;
}

/// Whether the tokenizer yields comments and unknown annotations.
enum class Trivia : uint8_t { Skip, Keep };

}  // namespace watc::text
