#include "assembler/text/stray_text.h"

#include <algorithm>
#include <array>

#include "assembler/diagnostics/catalog.h"
#include "assembler/diagnostics/mistakes.h"
#include "common/rows.h"
#include "common/utf8.h"

namespace watc::text {
namespace {

/// Searches along a row stop here, so that many errors on one huge row take linear time.
constexpr Offset kLongestSearch = 1000;

/// A character that looks like ASCII, or like nothing, and comes with text pasted from elsewhere.
struct Lookalike {
  char32_t first;
  char32_t last;
  std::string_view name;
  std::string_view ascii;
};

constexpr auto kLookalikes = std::to_array<Lookalike>({
    {0x000C, 0x000C, "form feed", " "},
    {0x00A0, 0x00A0, "no-break space", " "},
    {0x00AD, 0x00AD, "soft hyphen", ""},
    {0x2000, 0x200A, "typographic space", " "},
    {0x200B, 0x200D, "zero-width character", ""},
    {0x200E, 0x200F, "bidirectional control", ""},
    {0x2010, 0x2015, "dash", "-"},
    {0x2018, 0x201F, "curly quote", "\""},
    {0x2028, 0x2029, "line separator", "\n"},
    {0x202A, 0x202E, "bidirectional control", ""},
    {0x202F, 0x202F, "narrow no-break space", " "},
    {0x2060, 0x2060, "zero-width character", ""},
    {0x2066, 0x2069, "bidirectional control", ""},
    {0x2212, 0x2212, "minus sign", "-"},
    {0x3000, 0x3000, "ideographic space", " "},
    {0xFEFF, 0xFEFF, "byte order mark", ""},
    {0xFF08, 0xFF08, "fullwidth parenthesis", "("},
    {0xFF09, 0xFF09, "fullwidth parenthesis", ")"},
});

const Lookalike* find_lookalike(Utf8Character character) {
  const char32_t code = character.code_point.value_or(0);
  const auto* found = std::ranges::find_if(kLookalikes, [&](const Lookalike& entry) {
    return entry.first <= code && code <= entry.last;
  });
  return found == kLookalikes.end() ? nullptr : found;
}

Lexeme broken(TokenKind kind, Span span) {
  return {Token{span, Keyword::Unknown, kind, true}, span.end};
}

std::string_view rest_of_row(Source source, Offset at) {
  return source[{at, row_end(source, at, kLongestSearch)}];
}

Lexeme foreign_line_comment(Source source, Span marker, Reporter& reporter) {
  reporter.report(diag::kForeignComment, marker, source[marker], "comments start with ';;'")
      .fix("replace with ';;'", Confidence::Certain, {{marker, ";;"}});
  return {std::nullopt, row_end(source, marker.end)};
}

Lexeme foreign_block_comment(Source source, Offset at, Reporter& reporter) {
  Report& report =
      reporter.report(diag::kForeignComment, {at, at + 2}, "/*",
                      "block comments are '(; ... ;)', and line comments start with ';;'");
  const size_t close = source.from(at + 2).substr(0, size_t{16} * kLongestSearch).find("*/");
  if (close == std::string_view::npos) return {std::nullopt, row_end(source, at)};
  const Offset end = at + 4 + static_cast<Offset>(close);
  const bool plain =
      source[{at, end}].find(';') == std::string_view::npos && source[end - 3] != '(';
  report.fix("use '(;' and ';)'", plain ? Confidence::Certain : Confidence::Guess,
             {{{at, at + 2}, "(;"}, {{end - 2, end}, ";)"}});
  return {std::nullopt, end};
}

/// A lone `;` starts a comment in assembly languages, and ends a statement in C.
Lexeme lone_semicolon(Source source, Offset at, Reporter& reporter) {
  std::string_view rest = rest_of_row(source, at + 1);
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t"), rest.size()));
  const bool code_follows =
      rest.starts_with('(') || is_instruction(keyword_named(rest.substr(0, rest.find(' '))));
  const bool follows_code = at > 0 && !is_space(source[at - 1]);
  if (rest.starts_with(')') ||
      (follows_code && (rest.empty() || rest.starts_with(";;") || code_follows))) {
    return {std::nullopt, report_stray_character(source, at, reporter)};
  }
  reporter.report(diag::kForeignComment, {at, at + 1}, ";", "comments start with ';;'")
      .fix("replace with ';;'", code_follows ? Confidence::Guess : Confidence::Certain,
           {{{at, at + 1}, ";;"}});
  return {std::nullopt, row_end(source, at)};
}

/// A row that another tool has left in the text.
std::optional<Lexeme> foreign_row(Source source, Offset at, Reporter& reporter) {
  constexpr std::string_view kConflict = "marker of a merge conflict";
  static constexpr auto kRows = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"```", "Markdown fence"},
      {"<<<<<<<", kConflict},
      {"|||||||", kConflict},
      {"=======", kConflict},
      {">>>>>>>", kConflict},
  });
  for (const auto& [start, name] : kRows) {
    if (!source.from(at).starts_with(start) || !indentation_before(source, at)) continue;
    const Span row{at, row_end(source, at)};
    reporter.report(diag::kStrayCharacter, row, name)
        .fix("remove it", Confidence::Guess, {{row, ""}})
        .caused_by(std::string(name));
    return Lexeme{std::nullopt, row.end};
  }
  return std::nullopt;
}

/// The size of the quotation mark of any style that `text` starts with, or zero.
uint32_t quote_size(std::string_view text) {
  const Utf8Character character = decode_utf8(text);
  const Lookalike* lookalike = find_lookalike(character);
  const bool is_quote = (lookalike != nullptr && lookalike->ascii == "\"") ||
                        text.starts_with('"') || text.starts_with('\'') || text.starts_with('`');
  return is_quote ? character.size : 0;
}

std::optional<Lexeme> wrongly_quoted_string(Source source, Offset at, Reporter& reporter) {
  const std::string_view row = rest_of_row(source, at);
  const uint32_t opener = quote_size(row);
  for (uint32_t index = opener; opener > 0 && index < row.size(); ++index) {
    const uint32_t closer = quote_size(row.substr(index));
    const Span span{at, at + index + closer};
    if (closer == 0 || is_idchar(source[span.end])) continue;
    const bool curly = !is_ascii(row[0]);
    const bool character = !curly && index == 2;
    Report& report =
        reporter.report(diag::kWrongQuotes, span, curly ? "curly quotes" : "single quotes");
    if (character) report.advise(message("as a number, this character is {}", int{row[1]}));
    const bool plain =
        row.substr(opener, index - opener).find_first_of("\"\\") == std::string::npos;
    report.fix("use straight double quotes",
               plain && !character ? Confidence::Certain : Confidence::Guess,
               {{{at, at + opener}, "\""}, {{at + index, span.end}, "\""}});
    return broken(TokenKind::String, span);
  }
  return std::nullopt;
}

}  // namespace

void report_invalid_utf8(Source source, Offset at, Reporter& reporter) {
  reporter
      .report(diag::kInvalidUtf8, {at, at + 1}, hexadecimal(static_cast<uint8_t>(source[at]), 2))
      .caused_by("encoding");
}

Offset report_stray_character(Source source, Offset at, Reporter& reporter) {
  const Utf8Character character = decode_utf8(source.from(at));
  if (!character.code_point) {
    report_invalid_utf8(source, at, reporter);
    return at + 1;
  }
  const std::string_view text = source[{at, at + character.size}];
  Span run{at, at + character.size};
  while (text != ";" && source.from(run.end).starts_with(text)) run.end += character.size;

  const std::string code = "U+" + hexadecimal(*character.code_point, 4);
  if (const Lookalike* lookalike = find_lookalike(character)) {
    std::string ascii;
    for (uint32_t i = 0; i < run.size(); i += character.size) ascii += lookalike->ascii;
    const std::string way_out = ascii.empty()     ? "remove it"
                                : ascii[0] <= ' ' ? "use a plain space"
                                                  : message("use {}", quoted(lookalike->ascii));
    reporter.report(diag::kStrayCharacter, run, message("{} ({})", lookalike->name, code))
        .advise(way_out)
        .fix(way_out, ascii[0] <= ' ' ? Confidence::Certain : Confidence::Guess, {{run, ascii}})
        .caused_by(code);
    return run.end;
  }
  const bool control = *character.code_point < ' ' || *character.code_point == 0x7F;
  Report& report =
      reporter.report(diag::kStrayCharacter, run,
                      control ? "control character " + code : "character " + quoted(text));
  if (text == ",") {
    report.advise("white space alone separates operands")
        .caused_by(message("commas from {}", row_start(source, at, at % kLongestSearch)));
  }
  if (text == ";") report.advise("nothing ends a statement, and comments start with ';;'");
  if (text == "{" || text == "[") report.advise("only parentheses group");
  if (text == "{" || text == "}") report.caused_by("braces");
  if (text == "[" || text == "]") report.caused_by("brackets");
  report.explains(mistake::before_token(after_blanks(source, run.end)));
  const bool separates = !is_space(source[run.end]) && source[run.end] != ')';
  report.fix("remove it",
             text == "," && !is_digit(source[run.end]) ? Confidence::Certain : Confidence::Guess,
             {{run, separates ? " " : ""}});
  return run.end;
}

std::optional<Lexeme> read_foreign_word(Source source, Offset at, Reporter& reporter) {
  std::optional<Offset> foreign;
  Span word = Span::at(at);
  while (is_idchar(source[word.end]) || !is_ascii(source[word.end])) {
    const Utf8Character character = decode_utf8(source.from(word.end));
    if (find_lookalike(character) != nullptr) break;
    if (!foreign && !is_ascii(source[word.end])) foreign = word.end;
    word.end += character.size;
  }
  if (!foreign) return std::nullopt;
  const bool is_id = source[at] == '$';
  if (!is_id || find_invalid_utf8(source[word])) {
    report_stray_character(source, *foreign, reporter);
    if (*foreign == at) return Lexeme{std::nullopt, word.end};
    return broken(is_id ? TokenKind::Id : TokenKind::Keyword, word);
  }
  const std::string in_quotes = message("$\"{}\"", source[{at + 1, word.end}]);
  const bool plain = in_quotes.find('\\') == std::string::npos;
  reporter
      .report(diag::kInvalidIdentifier, word,
              "an identifier with characters outside ASCII needs quotes")
      .suggest(in_quotes, plain ? Confidence::Certain : Confidence::Guess)
      .caused_by(in_quotes);
  return Lexeme{Token{word, Keyword::Unknown, TokenKind::Id, false}, word.end};
}

Lexeme read_stray_text(Source source, Offset at, Reporter& reporter) {
  const std::string_view rest = source.from(at);
  if (rest.starts_with("//")) return foreign_line_comment(source, {at, at + 2}, reporter);
  if (rest.starts_with("/*")) return foreign_block_comment(source, at, reporter);
  if (rest.starts_with(';')) return lone_semicolon(source, at, reporter);
  if (rest.starts_with('#') && (!is_idchar(source[at + 1]) || indentation_before(source, at))) {
    return foreign_line_comment(source, {at, at + 1}, reporter);
  }
  if (const auto row = foreign_row(source, at, reporter)) return *row;
  if (const auto string = wrongly_quoted_string(source, at, reporter)) return *string;
  if (!is_ascii(source[at])) {
    if (const auto word = read_foreign_word(source, at, reporter)) return *word;
  }
  for (const std::string_view key : {"offset ", "align "}) {
    if (!rest.starts_with('=') || !source.text().substr(0, at).ends_with(key)) continue;
    const Span equals{at - 1, after_blanks(source, at + 1)};
    // From the key on, so that this stands in for the parser's error about the key.
    reporter
        .report(diag::kStrayCharacter, {at - static_cast<Offset>(key.size()), at + 1},
                "space before '='")
        .advise(message("write '{}=N' as one word", key.substr(0, key.size() - 1)))
        .fix("remove the spaces", Confidence::Certain, {{equals, "="}});
    return {std::nullopt, at + 1};
  }
  // In `1,000` the digits after the comma are no operand of their own.
  if (at > 0 && is_digit(source[at - 1]) && source[at] == ',' && is_digit(source[at + 1]) &&
      is_digit(source[at + 2]) && is_digit(source[at + 3])) {
    Span digits{at, at + 1};
    while (is_digit(source[digits.end]) || source[digits.end] == ',') ++digits.end;
    reporter.report(diag::kStrayCharacter, {at, at + 1}, "character ','")
        .advise("digits are grouped with '_', as in 1_000");
    return {std::nullopt, digits.end};
  }
  // A word such as %x or _start: the parser can tell what was meant from where it stands.
  if (is_idchar(source[at]) && (is_letter(source[at + 1]) || is_digit(source[at + 1]))) {
    const Span word{at, word_end(source, at)};
    return {Token{word, Keyword::Unknown, TokenKind::Keyword, false}, word.end};
  }
  return {std::nullopt, report_stray_character(source, at, reporter)};
}

}  // namespace watc::text
