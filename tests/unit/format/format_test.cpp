#include "assembler/format/format.h"

#include <gtest/gtest.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

#include "assembler/text/tokenizer.h"

namespace watc::format {
namespace {

std::string formatted(std::string_view text) {
  const Formatted result = format(SourceBuffer(text).source());
  EXPECT_TRUE(result.ok()) << result.diagnostics[0].message << " in\n" << text;
  return result.text;
}

void expect_layout(std::string_view text, std::string_view expected) {
  EXPECT_EQ(formatted(text), expected);
  EXPECT_EQ(formatted(expected), expected);
}

void expect_unchanged(std::string_view text) { EXPECT_EQ(formatted(text), text); }

std::string repeated(std::string_view text, size_t count) {
  std::string result;
  for (size_t i = 0; i < count; ++i) result += text;
  return result;
}

/// Comments included.
std::vector<std::string> tokens_of(std::string_view text) {
  const SourceBuffer buffer(text);
  Reporter reporter;
  text::Tokenizer in(text::Input{buffer.source()}, reporter, text::Trivia::Keep);
  std::vector<std::string> tokens;
  while (in.peek().kind != text::TokenKind::End) tokens.emplace_back(in.text(in.next()));
  return tokens;
}

std::vector<std::string> samples() {
  std::vector<std::string> texts;
  for (const auto& entry : std::filesystem::directory_iterator(WATC_SOURCE_DIR "/samples")) {
    if (entry.path().extension() != ".wat") continue;
    texts.push_back((std::ostringstream() << std::ifstream(entry.path()).rdbuf()).str());
  }
  std::ranges::sort(texts);
  EXPECT_FALSE(texts.empty());
  return texts;
}

TEST(Format, EachFieldHasARowAndParenthesesHug) {
  expect_layout("( module $m ( memory   1 ) (rec (type (struct)))(func\n)\n\n)", R"((module $m
  (memory 1)
  (rec (type (struct)))
  (func))
)");
  expect_layout("  (memory 1) (func)", "(memory 1)\n(func)\n");
  expect_layout(" \n\n", "");
}

TEST(Format, FlatBlocksIndent) {
  expect_layout(R"((func (param i32) (local i32) (local i64)
block $out local.get 0 if nop else try_table (catch_all $out) nop end end
try nop catch_all try delegate 0 end br_table 0
0 end))",
                R"((func (param i32)
  (local i32) (local i64)
  block $out
    local.get 0
    if
      nop
    else
      try_table (catch_all $out)
        nop
      end
    end
    try
      nop
    catch_all
      try
      delegate 0
    end
    br_table 0
      0
  end)
)");
}

TEST(Format, FormsOnSeveralRowsGiveEachInstructionItsOwn) {
  expect_layout(R"((func (if (i32.eq (i32.const 0x0_1)
(i32.const +1)) (then (nop) (nop)) (else (nop) (nop)
)) (if (i32.const 1) (then)
) (try (do) (catch_all)
)))",
                R"((func
  (if
    (i32.eq
      (i32.const 0x0_1)
      (i32.const +1))
    (then (nop) (nop))
    (else
      (nop)
      (nop)))
  (if (i32.const 1)
    (then))
  (try
    (do)
    (catch_all)))
)");
  expect_layout("(type (struct (field i32)\n(field i64)))",
                "(type (struct\n  (field i32)\n  (field i64)))\n");
}

TEST(Format, KeepsTheAuthorsRowsInHeadersListsAndGroupsOfOperands) {
  expect_unchanged(R"((func $f (export "f")
  (param i32 i32) (param i32 i32)
  (call $f
    (local.get 0) (local.get 1)
    (local.get 2) (local.get 3)))
(elem func $f $f
  $f)
(data "a"
  "b")
)");
}

TEST(Format, BreaksAFormOnlyPastTheWidth) {
  const auto function = [](size_t width) {
    return "(func $" + std::string(width - std::string_view("(func $ nop)").size(), 'x');
  };
  expect_unchanged(function(100) + " nop)\n");
  expect_layout(function(101) + " nop)", function(101) + "\n  nop)\n");
}

TEST(Format, KeepsCommentsAnnotationsAndOneBlankRow) {
  expect_layout(R"(

;; top


(module (@unknown  a
   b)
(; two
      rows ;)
(;1;) (func (@name "f") (;; head ;)
nop;; tight
nop     ;; lined up

(@metadata.code.branch_hint "\01") br_if 0
;; last
)) ;; end)",
                R"(;; top

(module (@unknown  a
   b)
  (; two
      rows ;)
  (;1;) (func (@name "f") (;; head ;)
    nop ;; tight
    nop     ;; lined up

    (@metadata.code.branch_hint "\01")
    br_if 0
    ;; last
  )) ;; end
)");
  expect_layout("(func) ;; blanks \t\n", "(func) ;; blanks\n");
  expect_unchanged("( ;; no block comment\n  func)\n");
}

TEST(Format, KeepsLineEndingsAndTheByteOrderMark) {
  expect_layout("\xEF\xBB\xBF(module ;; c\r\n\r\n(func) (func))",
                "\xEF\xBB\xBF(module ;; c\r\n\r\n  (func)\r\n  (func))\r\n");
  expect_layout("(module ;; c\r(func))", "(module ;; c\r  (func))\r");
}

TEST(Format, GivesOnlySyntaxErrorsAndThenNoText) {
  expect_unchanged("(func (result i32) (call $nowhere) (i64.const 0))\n");
  for (const std::string_view broken : {"(func (call $nowhere)", "(data \"a)", "(func i32.ad)"}) {
    const Formatted result = format(SourceBuffer(broken).source());
    EXPECT_EQ(result.diagnostics.size(), 1) << broken;
    EXPECT_EQ(result.text, "");
  }
}

TEST(Format, OutputStaysLinearInDeepNesting) {
  constexpr size_t kDepth = 50'000;
  for (const auto& [open, close] : {std::pair("(block ", ")"), std::pair("block ", "end ")}) {
    const std::string once =
        formatted("(func " + repeated(open, kDepth) + repeated(close, kDepth) + ")");
    EXPECT_LT(once.size(), kDepth * 250);
    EXPECT_TRUE(formatted(once) == once);
  }
}

TEST(Format, TheSamplesAreFormatted) {
  for (const std::string& sample : samples()) expect_unchanged(sample);
}

TEST(Format, AnySpacingKeepsTheTokensAndSettlesAtOnce) {
  static constexpr auto kGaps = std::to_array<std::string_view>(
      {"\n", "\n\n\n", "\r\n\t", "\r", " ;; c\n", "\n;; c\n", " (;c;) ", "\n(;\n;)", "(@a b)"});
  std::mt19937 random(1);
  for (const std::string& sample : samples()) {
    for (size_t rarity = 1; rarity <= 60; ++rarity) {
      std::string text;
      for (const std::string& token : tokens_of(sample)) {
        if (token.starts_with(";;")) continue;
        text += token;
        text += random() % rarity == 0 ? kGaps[random() % kGaps.size()] : " ";
      }
      const std::string once = formatted(text);
      ASSERT_EQ(tokens_of(once), tokens_of(text));
      ASSERT_EQ(formatted(once), once);
    }
  }
}

}  // namespace
}  // namespace watc::format
