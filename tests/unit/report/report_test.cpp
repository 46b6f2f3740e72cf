#include <gmock/gmock.h>

#include "assembler/assemble.h"
#include "assembler/diagnostics/catalog.h"
#include "assembler/report/diff.h"
#include "assembler/report/explain.h"
#include "assembler/report/fix.h"
#include "assembler/report/printable.h"
#include "assembler/report/render.h"

namespace watc::report {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

Span span_of(std::string_view part, std::string_view text) {
  const auto begin = static_cast<Offset>(text.find(part));
  return {begin, begin + static_cast<Offset>(part.size())};
}

Diagnostic error_at(Span span) { return {Severity::Error, "code", span, "wrong", {}, {}}; }

std::string rendered(std::string_view text, const Diagnostic& diagnostic, Style style = {},
                     std::string_view name = "a.wat") {
  return render({name, SourceBuffer(text).source()}, {&diagnostic, 1}, style);
}

std::string underlined(std::string_view part, std::string_view text, Style style = {}) {
  return rendered(text, error_at(span_of(part, text)), style);
}

TEST(Pretty, ShowsTheSpanTheNotesAndACertainFix) {
  Diagnostic diagnostic = error_at({8, 13});
  diagnostic.notes = {{{0, 3}, "because"}};
  diagnostic.fixes = {{"guess", Confidence::Guess, {}}, {"mend it", Confidence::Certain, {}}};
  EXPECT_EQ(rendered("one\ntwo three\n", diagnostic),
            "a.wat:2:5: error: wrong [code]\n"
            "    2 | two three\n"
            "      |     ^~~~~\n"
            "  note (row 1, column 1): because\n"
            "    1 | one\n"
            "      | ^~~\n"
            "  help: mend it; 'watc fix' does this\n");
}

TEST(Pretty, LinesCaretsUpUnderTabsAndWideAndCombiningCharacters) {
  EXPECT_EQ(underlined("語x", "a\t日e\u0301 語x"),
            "a.wat:1:7: error: wrong [code]\n"
            "    1 | a   日e\u0301 語x\n"
            "      |         ^~~\n");
}

TEST(Pretty, UnderlinesAStandIn) {
  EXPECT_THAT(underlined("\x1B", "a\x1B!"), EndsWith("| a<U+001B>!\n      |  ^~~~~~~~\n"));
}

TEST(Pretty, ShowsOnlyTheFirstRowOfASpan) {
  EXPECT_THAT(underlined("b\r\nc", "ab\r\ncd"), EndsWith("1 | ab\n      |  ^\n"));
}

TEST(Pretty, PointsPastTheEnd) {
  EXPECT_THAT(rendered("ab", error_at(Span::at(2))), EndsWith("1 | ab\n      |   ^\n"));
}

TEST(Pretty, HidesTheByteOrderMark) {
  EXPECT_THAT(underlined("a", "\uFEFFab"), EndsWith("1 | ab\n      | ^\n"));
}

TEST(Pretty, HasNoSnippetForTheWholeText) {
  EXPECT_EQ(rendered("ab", error_at({})), "a.wat:1:1: error: wrong [code]\n");
}

TEST(Pretty, ClipsALongRowBetweenCharacters) {
  std::string side;
  for (int i = 0; i < 500; ++i) side += "日";
  const std::string text = underlined("x", side + "x" + side);
  EXPECT_THAT(text, HasSubstr("| ...日"));
  EXPECT_THAT(text, HasSubstr("日...\n"));
  EXPECT_THAT(text, EndsWith("| " + std::string(3 + 2 * 33, ' ') + "^\n"));
}

TEST(Pretty, CountsColumnsAsTheEditorDoes) {
  const std::string_view text = "\t日é x";
  EXPECT_THAT(underlined("x", text), StartsWith("a.wat:1:5:"));
  EXPECT_THAT(underlined("x", text, {.editor = Editor::Vim}), StartsWith("a.wat:1:8:"));
  EXPECT_THAT(underlined("x", text, {.editor = Editor::Emacs}), StartsWith("a.wat:1:13:"));
}

TEST(Github, EscapesWhatWouldEndAPropertyOrTheCommand) {
  Diagnostic diagnostic = error_at({1, 3});
  diagnostic.message = "100%0A\n::stop";
  EXPECT_EQ(rendered("abcd", diagnostic, {Format::Github}, "a,b:c%.wat"),
            "::error file=a%2Cb%3Ac%25.wat,line=1,col=2,endColumn=3,title=code::"
            "100%250A<U+000A>::stop\n");
}

TEST(Github, GivesNoColumnsForSeveralRows) {
  EXPECT_THAT(underlined("b\nc", "ab\ncd", {Format::Github}), HasSubstr(",line=1,endLine=2,title"));
}

TEST(Sarif, MakesNoPlaceholderOrLinkOfTheSource) {
  Diagnostic diagnostic = error_at({});
  diagnostic.message = "{0} [a](b)";
  EXPECT_THAT(rendered("", diagnostic, {Format::Sarif}), HasSubstr("\"{{0}} [a] (b)\""));
}

TEST(Printable, KeepsEveryScriptAndReplacesWhatActs) {
  EXPECT_EQ(printable("é日א👩\u200D💻"), "é日א👩\u200D💻");
  EXPECT_EQ(printable("\n\x7F\u009B\u200F\u2028\xC3"),
            "<U+000A><U+007F><U+009B><U+200F><U+2028><C3>");
  EXPECT_EQ(printable_rows("\ta\r\nb\rc\n"), "\ta\r\nb<U+000D>c\n");
}

std::string after_fixes(const std::vector<Fix>& fixes) {
  std::vector<Diagnostic> diagnostics(fixes.size());
  for (size_t i = 0; i < fixes.size(); ++i) diagnostics[i].fixes = {fixes[i]};
  return apply_certain_fixes(SourceBuffer("012345").source(), diagnostics).text;
}

Fix certain(std::vector<TextEdit> edits) { return {"", Confidence::Certain, std::move(edits)}; }

TEST(Fix, AppliesEditsInAnyOrderButNoGuess) {
  EXPECT_EQ(after_fixes({certain({{{5, 6}, ""}, {{0, 1}, "ab"}}),
                         {"", Confidence::Guess, {{{3, 4}, "?"}}},
                         certain({{{1, 1}, "+"}})}),
            "ab+1234");
}

TEST(Fix, SkipsAllOfAFixThatTouchesAnEarlierOne) {
  for (const Span clash : {Span{1, 3}, Span{2, 2}, Span{3, 3}, Span{3, 5}}) {
    EXPECT_EQ(after_fixes({certain({{{2, 4}, "x"}}), certain({{{0, 1}, "y"}, {clash, "z"}})}),
              "01x45");
  }
}

TEST(Diff, CountsRowsThatComeAndGo) {
  EXPECT_EQ(unified_diff("f", "a\n", "a\n"), "");
  EXPECT_EQ(unified_diff("f", "", "a\n"), "--- f\t\n+++ f\t\n@@ -0,0 +1,1 @@\n+a\n");
  EXPECT_THAT(unified_diff("f", "1\n2\n3\n4\n5\n6\n", "1\n2\n3\n4\n6\n"),
              EndsWith("@@ -2,5 +2,4 @@\n 2\n 3\n 4\n-5\n-6\n+6\n"));
}

/// An example that needs flags names them in its first row.
std::vector<std::string_view> codes_in(std::string_view example, Severity severity) {
  Options options;
  options.warnings = severity == Severity::Warning;
  options.relocatable = example.starts_with(";; watc -r\n");
  if (example.starts_with(";; watc --features=wasm1\n")) {
    options.features = *ir::FeatureSet::preset("wasm1");
  }
  std::vector<std::string_view> codes;
  for (const Diagnostic& found : assemble(SourceBuffer(example).source(), options).diagnostics) {
    codes.push_back(found.code);
  }
  return codes;
}

TEST(Catalog, EachWrongExampleBreaksItsRuleAloneAndEachRightOneNone) {
  for (const DiagnosticKind* kind : diag::all()) {
    SCOPED_TRACE(explain(*kind));
    EXPECT_EQ(diag::find(kind->code), kind);
    if (kind->right.empty()) continue;
    EXPECT_THAT(codes_in(kind->wrong, kind->severity),
                testing::AllOf(testing::Contains(kind->code), testing::Each(kind->code)));
    EXPECT_THAT(codes_in(kind->right, kind->severity), testing::IsEmpty());
  }
}

}  // namespace
}  // namespace watc::report
