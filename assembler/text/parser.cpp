#include "assembler/text/parser.h"

#include "assembler/diagnostics/catalog.h"
#include "assembler/diagnostics/mistakes.h"
#include "assembler/text/strings.h"
#include "assembler/text/suggestions.h"
#include "common/rows.h"

namespace watc::text {
namespace {

std::string_view annotation_rule(Keyword annotation) {
  if (annotation == Keyword::AtName)
    return "it goes right after the keyword or identifier of what it names";
  if (annotation == Keyword::AtBranchHint) return "it goes right before an 'if' or a 'br_if'";
  return "it goes among the fields of the module";
}

std::string integer_range(bool is_unsigned, unsigned width) {
  const uint64_t largest = UINT64_MAX >> (64 - width);
  if (is_unsigned) return message("which runs from 0 to {}", largest);
  return message("which runs from -{} to {}", largest / 2 + 1, largest);
}

std::string float_range(std::string_view word, unsigned width) {
  if (word.find("nan") != std::string_view::npos) {
    return message("whose NaN payloads run from 0x1 to {}",
                   width == 32 ? "0x7fffff" : "0xfffffffffffff");
  }
  return message("whose largest finite value is about {}", width == 32 ? "3.4e38" : "1.8e308");
}

/// How a malformed number that other languages accept is written here, if that is clear.
std::optional<std::string> respell_number(std::string_view word, bool is_float) {
  const std::string_view sign =
      word.substr(0, word.starts_with('-') || word.starts_with('+') ? 1 : 0);
  const std::string_view rest = word.substr(sign.size());
  if (rest.starts_with("0X")) return message("{}0x{}", sign, rest.substr(2));
  if (is_float && rest.size() > 1 && rest[0] == '.' && is_digit(rest[1]))
    return message("{}0{}", sign, rest);
  if (is_float && (rest == "NaN" || rest == "NAN")) return message("{}nan", sign);
  if (is_float && (rest == "Infinity" || rest == "infinity" || rest == "Inf"))
    return message("{}inf", sign);
  if (!is_float && (word == "true" || word == "false")) return word == "true" ? "1" : "0";
  const size_t suffix = rest.find_last_not_of("fFlLuUdn") + 1;
  if (suffix > 0 && suffix < rest.size() && is_digit(rest[0]) && is_digit(rest[suffix - 1]) &&
      !rest.starts_with("0x")) {
    return message("{}{}", sign, rest.substr(0, suffix));
  }
  return std::nullopt;
}

}  // namespace

Span Parser::upcoming() const {
  const bool has_head = at(TokenKind::LParen) && peek(1).kind == TokenKind::Keyword;
  return {peek().span.begin, peek(has_head ? 1 : 0).span.end};
}

std::string Parser::quote(Span span) const { return quoted(source()[span]); }

bool Parser::on_same_row() const {
  const std::string_view gap =
      source()[{std::min(previous().span.end, peek().span.begin), peek().span.begin}];
  return gap.find_first_of("\r\n") == std::string_view::npos;
}

void Parser::skip() {
  const bool is_group = peek().opens();
  advance();
  if (is_group) skip_rest();
}

void Parser::skip_rest() {
  int64_t depth = 1;
  advance_while([&](const Token& token, const Token&) {
    if (depth == 0 || token.kind == TokenKind::End) return false;
    depth += token.nesting();
    return true;
  });
}

void Parser::skip_to_close(Span opener) {
  if (at(TokenKind::End)) {
    reporter().report(diag::kMissingParen, Span::at(previous().span.end), ")",
                      "to close " + quote(opener));
    return;
  }
  expected(message("')' to close {}", quote(opener)));
  skip_rest();
}

void Parser::expected(std::string_view what) {
  if (peek().broken || next_is_excused()) return;
  excuse_next();
  if (at(TokenKind::Annotation)) {
    reporter().report(diag::kMisplacedAnnotation, peek().span, quote(peek().span),
                      annotation_rule(peek().keyword));
    return;
  }
  const std::string found = at(TokenKind::End)      ? "the end of the file"
                            : at(TokenKind::RParen) ? "')'"
                                                    : quote(upcoming());
  // What is missing at the end of a row is reported there, not on the next one.
  const bool is_missing =
      (at_close() || is_instruction(peek().keyword) || peek().opens()) && !on_same_row();
  Report& report = reporter().report(diag::kExpectedToken,
                                     is_missing ? previous().span : upcoming(), what, found);
  report.follows_from(mistake::before_token(peek().span.begin));
  if (form_) report.caused_by(message("form at {}", *form_));
}

bool Parser::skip_dash_comment() {
  if (text(peek()) != "--") return false;
  const Span marker = next().span;
  reporter()
      .report(diag::kForeignComment, marker, "--", "comments start with ';;'")
      .fix("replace with ';;'", Confidence::Guess, {{marker, ";;"}});
  while (!at_close() && on_same_row()) skip();
  return true;
}

void Parser::skip_misplaced(std::string_view rule) {
  if (at(TokenKind::Annotation)) {
    expected({});
  } else if (!next_is_excused()) {
    reporter().report(diag::kMisplaced, upcoming(), quote(upcoming()), rule);
  }
  skip();
}

Identifier Parser::unusual_identifier() {
  const Token token = next();
  Token string = token;
  ++string.span.begin;
  std::string name = token.span.size() > 1 ? decode_name(input(), string, reporter()) : "";
  if (name.empty()) {
    reporter().report(diag::kInvalidIdentifier, token.span,
                      "an identifier needs a name right after '$'");
    // In `$ name`, the word was meant to be that name.
    if (is_unknown_word(peek()) && on_same_row()) return {text(peek()), next().span};
    return {text(token).substr(0, 0), token.span};
  }
  return {keep(std::move(name)), token.span};
}

std::string_view Parser::keep(std::string name) {
  const size_t size = name.size();
  name.append(Prefix::kSize, '\0');
  return std::string_view(arena_.emplace_front(std::move(name))).substr(0, size);
}

std::string_view Parser::name_annotation() {
  const Span opener = next().span;
  const std::string_view text = keep(name("the name"));
  close(opener);
  return text;
}

Identifier Parser::name_without_dollar(std::string_view noun) {
  const std::string_view word = text(peek());
  const bool has_sigil = word.front() == '%' || word.front() == '@' || word.front() == '#';
  if (!on_same_row() || word.find_first_of(".=") != std::string_view::npos || modern_name(word) ||
      (resembles_type(word) && noun != "function") ||
      guess_keyword(word, std::array{Keyword::Declare, Keyword::Func})) {
    return {};
  }
  const Identifier id{word.substr(has_sigil ? 1 : 0), next().span};
  reporter().report(diag::kMissingDollar, id.span, noun).suggest(message("${}", id.name));
  return id;
}

std::string Parser::name(std::string_view what) {
  if (at(TokenKind::String)) return decode_name(input(), next(), reporter());
  const bool unquoted = at(TokenKind::Keyword) || at(TokenKind::Id);
  expected(message("{} in double quotes", what));
  // No real name looks like this, so it cannot clash with one.
  std::string placeholder = message("\xFF{}", peek().span.begin);
  if (unquoted) {
    advance();
    excuse_next();
  }
  return placeholder;
}

uint64_t Parser::reject(Literal literal, NumberKind kind, unsigned width, std::string_view what) {
  const Token token = peek();
  const std::string_view word = text(token);
  const bool is_float = kind == NumberKind::Float;
  const bool is_key = what.ends_with('=');
  if (literal.status == Literal::Status::OutOfRange) {
    const bool is_unsigned = kind == NumberKind::Unsigned;
    const std::string range = is_float                ? float_range(word, width)
                              : word.starts_with('+') ? "whose signed range a '+' asks for"
                                                      : integer_range(is_unsigned, width);
    reporter().report(diag::kOutOfRange, token.span, quoted(word),
                      message("{}{}",
                              is_float      ? "f"
                              : is_unsigned ? "u"
                                            : "i",
                              width),
                      range);
  } else if (at(TokenKind::Number) || (is_unknown_word(token) && !token.broken && on_same_row())) {
    const std::string wanted =
        is_key ? message("'{}' followed by an unsigned integer", what) : std::string(what);
    Report& report = reporter().report(diag::kInvalidNumber, token.span, quoted(word), wanted);
    if (const auto respelt = respell_number(word, is_float)) {
      report.suggest(*respelt);
    } else if ((word.starts_with('-') || word.starts_with('+')) && kind == NumberKind::Unsigned) {
      report.advise("it cannot have a sign");
    } else if (!is_float && parse_float(word, 64).ok()) {
      report.advise("only f32 and f64 have fractions");
    }
  } else {
    expected(what);
    if (!at(TokenKind::Id) && !at(TokenKind::String) && !token.broken) return 0;
  }
  advance();
  if (at(TokenKind::Number) && word == "-") advance();
  return 0;
}

bool Parser::mend_evident(size_t ahead) {
  const Span span = peek(ahead).span;
  const std::string_view word = source()[span];
  if (const auto modern = modern_name(word)) {
    reporter()
        .report(diag::kObsoleteName, span, quoted(word))
        .suggest(spelling(*modern), Confidence::Certain);
    read_as(ahead, *modern);
    return true;
  }
  const auto size =
      static_cast<uint32_t>(std::min(word.find_first_of("!#%&'*/:<>?@\\^`|~"), word.size()));
  const Keyword meant = keyword_named(word.substr(0, size));
  if (meant == Keyword::Unknown || size + 1 != word.size()) return false;
  const Span stray{span.begin + size, span.end};
  reporter()
      .report(diag::kStrayCharacter, stray, "character " + quote(stray))
      .fix("remove it", Confidence::Guess, {{stray, ""}});
  read_as(ahead, meant);
  return true;
}

void Parser::mend(size_t ahead, std::span<const Keyword> expected, std::string_view noun) {
  if (peek(ahead).broken || mend_evident(ahead)) return;
  const Span span = peek(ahead).span;
  const auto guess = guess_keyword(source()[span], expected);
  // Where an instruction may stand too, `local.st` and `locl` differ by their dot.
  if (!guess || (source()[span].find('.') != std::string_view::npos && span.size() > 5)) return;
  reporter().report(diag::kUnknownKeyword, span, noun, quote(span)).suggest(spelling(*guess));
  read_as(ahead, *guess);
}

}  // namespace watc::text
