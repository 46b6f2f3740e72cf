#include "assembler/text/tokenizer.h"

#include <gtest/gtest.h>

#include <random>

#include "assembler/text/strings.h"
#include "common/bytes.h"
#include "tests/support/assembled.h"

namespace watc::text {
namespace {

using support::repeated;

/// All that a tokenizer yields for a text.
struct Tokens {
  explicit Tokens(std::string_view text, Trivia trivia = Trivia::Skip,
                  const Scanner& scanner = best_scanner()) {
    // In the order of TokenKind.
    static constexpr std::array kLabels{"", "", "key:", "id:", "num:", "str:", "ann:", "com:"};
    const SourceBuffer buffer(text);
    const Input input{buffer.source(), &scanner};
    Reporter reporter;
    for (Tokenizer tokenizer(input, reporter, trivia); tokenizer.peek().kind != TokenKind::End;) {
      const Token token = tokenizer.next();
      all.push_back(token);
      spans.push_back(token.span);
      shown.append(shown.empty() ? "" : " ").append(kLabels.at(static_cast<size_t>(token.kind)));
      shown += tokenizer.text(token);
      if (token.kind == TokenKind::String) decode_string(input, token, strings, reporter);
    }
    errors = support::codes_of(std::move(reporter).finish());
  }

  std::vector<Token> all;
  std::vector<Span> spans;
  std::string shown;
  Bytes strings;
  std::string errors;
};

TEST(Tokenizer, GivesKindsAndPositions) {
  const Tokens tokens("(func $f\n\t-1.5e3 \"a b\")");
  EXPECT_EQ(tokens.shown, "( key:func id:$f num:-1.5e3 str:\"a b\" )");
  EXPECT_EQ(tokens.spans,
            (std::vector<Span>{{0, 1}, {1, 5}, {6, 8}, {10, 16}, {17, 22}, {22, 23}}));
  EXPECT_EQ(tokens.errors, "");
}

TEST(Tokenizer, ReadsWellFormedText) {
  const std::initializer_list<std::pair<std::string_view, std::string_view>> cases{
      {"", ""},
      {" \t\r\n", ""},
      {"\xEF\xBB\xBF()", "( )"},
      {"a(b)c", "key:a ( key:b ) key:c"},
      {"offset=4 nan:0x1 +inf 0x_", "key:offset=4 key:nan:0x1 num:+inf num:0x_"},
      {"$!#$%&'*+-./:<=>?@\\^_`|~", "id:$!#$%&'*+-./:<=>?@\\^_`|~"},
      {"$\"a (b\")", "id:$\"a (b\" )"},
      {R"("\"" "\\" ";;" "(;")", R"(str:"\"" str:"\\" str:";;" str:"(;")"},
      {"a;; b\nc", "key:a key:c"},
      {"a ;; a lone CR ends it\rb", "key:a key:b"},
      {"a ;; to the end", "key:a"},
      {";; \" (;\na", "key:a"},
      {"a(; (; nested ;) \" ;; ;)b", "key:a key:b"},
      {"(;;)a(;);)b", "key:a key:b"},
      {"(; \u00e9 ;) ;; \u20ac", ""},
      {"((@skipped \")\" (x (; ) ;)) [,] )func)", "( key:func )"},
      {"(@name \"n\")", "ann:(@name str:\"n\" )"},
      {"(@\"name\" \"n\")", "ann:(@\"name\" str:\"n\" )"},
      {"(@outer (@name \"n\"))", ""},
  };
  for (const auto& [text, expected] : cases) {
    const Tokens tokens(text);
    EXPECT_EQ(tokens.shown, expected);
    EXPECT_EQ(tokens.errors, "") << text;
  }
}

TEST(Tokenizer, KeepsCommentsOnRequest) {
  EXPECT_EQ(Tokens("a ;; b\r\n(; c ;)(@d (e))f", Trivia::Keep).shown,
            "key:a com:;; b com:(; c ;) com:(@d (e)) key:f");
}

TEST(Tokenizer, ReportsEachLexicalErrorOnce) {
  const std::initializer_list<std::pair<std::string_view, std::string_view>> cases{
      {"a \x01 b", "stray-character"},    {std::string_view("a \0 b", 5), "stray-character"},
      {"a \xFF b", "invalid-utf8"},       {";; \xC3\n", "invalid-utf8"},
      {"(; \x80 ;)", "invalid-utf8"},     {"\"\x80\"", "invalid-utf8"},
      {"(; (; ;)", "unclosed-comment"},   {"\"open\n", "unclosed-string"},
      {"\"a\"\"b\"", "missing-space"},    {"\"a\tb\"", "control-character"},
      {"\"a\x7F\"", "control-character"}, {"(@a (b)", "invalid-annotation"},
  };
  for (const auto& [text, code] : cases) EXPECT_EQ(Tokens(text).errors, code) << text;
}

TEST(Tokenizer, KnowsEveryKeywordAndNoNearMiss) {
  for (size_t i = 0; i < static_cast<size_t>(Keyword::AtCustom); ++i) {
    const auto keyword = static_cast<Keyword>(i);
    if (keyword == Keyword::Unknown) continue;
    const std::string word(spelling(keyword));
    const Tokens tokens(message("{} {}? {}?", word, word, word.substr(0, word.size() - 1)));
    ASSERT_EQ(tokens.all.size(), 3U) << word;
    EXPECT_EQ(tokens.all[0].keyword, keyword) << word;
    EXPECT_EQ(tokens.all[1].keyword, Keyword::Unknown) << word;
    EXPECT_EQ(tokens.all[2].keyword, Keyword::Unknown) << word;
  }
}

TEST(Tokenizer, PeeksSeeksAndStaysAtTheEndWithOrWithoutAList) {
  const SourceBuffer buffer(repeated("a ", 2000));
  TokenList list;
  list_tokens_if_short({buffer.source()}, list);
  ASSERT_EQ(list.size(), 2000 + 2 + kLookahead);
  for (const std::span<const Token> tokens : {list.view(), {}}) {
    Reporter reporter;
    Tokenizer tokenizer({.source = buffer.source(), .tokens = tokens}, reporter);
    tokenizer.seek(3000);
    tokenizer.seek(100);
    for (Offset at = 100; at + 4 < buffer.source().size(); at += 2) {
      ASSERT_EQ(tokenizer.peek(kLookahead).span.begin, at + 4);
      tokenizer.advance();
      ASSERT_EQ(tokenizer.previous().span.begin, at);
    }
    for (int i = 0; i < 1000; ++i) tokenizer.advance();
    EXPECT_EQ(tokenizer.peek().kind, TokenKind::End);
    tokenizer.seek(2);
    EXPECT_EQ(tokenizer.peek().span, (Span{2, 3}));
  }
}

TEST(Tokenizer, ReadsTheSameAtEveryAlignment) {
  const std::string text = R"wat((a $b "")(; (; " ;) ;)c;; (; ")wat"
                           "\r"
                           R"wat("\\" "\"\41\u{e9}" (@x ")")(@name)$"q r" )wat" +
                           repeated("w", 150) + " \"" + repeated("\\\\", 70) + "\" 1";
  const Tokens expected(text);
  ASSERT_EQ(expected.all.size(), 14U);
  ASSERT_EQ(expected.errors, "");
  for (const Scanner* scanner : {&best_scanner(), &portable_scanner()}) {
    for (size_t at = 0; at <= 130; ++at) {
      for (const std::string& lead : {repeated(" ", at), "(;" + repeated("-", at) + ";)"}) {
        const Tokens shifted(lead + text, Trivia::Skip, *scanner);
        ASSERT_EQ(shifted.shown, expected.shown) << at;
        ASSERT_EQ(shifted.errors, "") << at;
        ASSERT_EQ(shifted.spans.back().begin, expected.spans.back().begin + lead.size());
        ASSERT_EQ(as_text(shifted.strings.view()), as_text(expected.strings.view()));
      }
    }
  }
}

std::string random_text(std::mt19937& random) {
  static constexpr std::array kPieces{
      "(",  ")",  " ",  "        ",  "\n",   "i32.add", "$x",     "12",  "(func", "(data",
      "\r", "\t", "\"", "\"s\\41\"", "\\",   ";;",      "(;",     ";)",  ";",     "(@a",
      "$",  ",",  "{",  "\u00e9",    "\x01", "\xFF",    "(@name", "\\\""};
  // Some texts use only the first, regular pieces, and so stay longer on the fast path.
  const size_t variety = 8 + random() % (kPieces.size() - 7);
  std::string text;
  for (size_t count = random() % 200; count > 0; --count) text += kPieces[random() % variety];
  return text;
}

TEST(Scanner, PortableGivesTheSameTokensAsTheBest) {
  std::mt19937 random(2);
  for (int i = 0; i < 3000; ++i) {
    const std::string text = random_text(random);
    const Trivia trivia = i % 2 == 0 ? Trivia::Skip : Trivia::Keep;
    const Tokens best(text, trivia);
    const Tokens portable(text, trivia, portable_scanner());
    ASSERT_EQ(portable.spans, best.spans) << text;
    ASSERT_EQ(portable.shown, best.shown) << text;
    ASSERT_EQ(portable.errors, best.errors) << text;
    ASSERT_EQ(as_text(portable.strings.view()), as_text(best.strings.view())) << text;
  }
}

TEST(Scanner, AGroupEndsWhereItsTokensBalance) {
  std::mt19937 random(3);
  int closed = 0;
  for (int i = 0; i < 3000; ++i) {
    const SourceBuffer buffer("(func " + repeated("(", random() % 4) + random_text(random));
    const Source source = buffer.source();
    const Scanner::Group group = best_scanner().find_group_end(source.data(), 0, source.size());
    const Scanner::Group other = portable_scanner().find_group_end(source.data(), 0, source.size());
    ASSERT_EQ(std::pair(other.closed, other.at), std::pair(group.closed, group.at));
    const Tokens tokens(source.text().substr(0, group.at + 1));
    if (!group.closed || !tokens.errors.empty()) continue;
    ++closed;
    int depth = 0;
    for (const Token& token : tokens.all) {
      depth += (token.opens() ? 1 : 0) - (token.kind == TokenKind::RParen ? 1 : 0);
      ASSERT_EQ(depth == 0, token.span.begin == group.at) << source.text();
    }
    ASSERT_EQ(depth, 0) << source.text();
  }
  EXPECT_GT(closed, 100);
}

TEST(Strings, DecodeEveryKindOfEscape) {
  const Tokens tokens(R"("a\t\n\r\"\'\\" "\00\fF" "\u{41}\u{e9}\u{20_ac}\u{10FFFF}" "é")");
  EXPECT_EQ(support::hex(tokens.strings.view()),
            "61 09 0A 0D 22 27 5C 00 FF 41 C3 A9 E2 82 AC F4 8F BF BF C3 A9");
  EXPECT_EQ(tokens.errors, "");
}

TEST(Strings, RefuseInvalidEscapes) {
  for (const char* escape : {"\\q", "\\0", "\\0g", "\\x41", "\\u41", "\\u{}", "\\u{41", "\\u{_41}",
                             "\\u{d800}", "\\u{dfff}", "\\u{110000}", "\\u{100000041}"}) {
    EXPECT_EQ(Tokens(message("\"{}\"", escape)).errors, "invalid-escape") << escape;
  }
}

TEST(Strings, GiveBackRandomBytesHoweverTheyAreEscaped) {
  std::mt19937 random(4);
  for (size_t size = 0; size < 400; ++size) {
    std::string bytes;
    std::string text = "\"";
    for (size_t i = 0; i < size; ++i) {
      const auto byte =
          random() % 2 == 0 ? static_cast<uint8_t>(random()) : as_bytes("\\\"a5")[random() % 4];
      bytes += static_cast<char>(byte);
      if (byte < ' ' || byte >= 0x7F || random() % 4 == 0) {
        text += "\\" + hexadecimal(byte, 2);
      } else {
        text.append(byte == '\\' || byte == '"' ? "\\" : "").push_back(bytes.back());
      }
    }
    for (const Scanner* scanner : {&best_scanner(), &portable_scanner()})
      ASSERT_EQ(as_text(Tokens(text + '"', Trivia::Skip, *scanner).strings.view()), bytes) << text;
  }
}

}  // namespace
}  // namespace watc::text
