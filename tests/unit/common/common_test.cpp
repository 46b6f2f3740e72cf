#include <gtest/gtest.h>

#include <atomic>
#include <numeric>
#include <random>

#include "common/bytes.h"
#include "common/locator.h"
#include "common/name_table.h"
#include "common/parallel.h"
#include "common/reporter.h"
#include "common/rope.h"
#include "common/spelling.h"
#include "common/utf8.h"
#include "tests/support/assembled.h"

namespace watc {
namespace {

using support::repeated;

std::string unsigned_leb(uint64_t value) {
  Bytes bytes;
  put_unsigned(bytes, value);
  return support::hex(bytes.view());
}

std::string signed_leb(int64_t value) {
  Bytes bytes;
  put_signed(bytes, value);
  return support::hex(bytes.view());
}

TEST(Leb128, UnsignedGrowsEverySevenBits) {
  EXPECT_EQ(unsigned_leb(0), "00");
  EXPECT_EQ(unsigned_leb(624485), "E5 8E 26");
  EXPECT_EQ(unsigned_leb(UINT64_MAX), repeated("FF ", 9) + "01");
  for (size_t size = 1; size < leb128::kMaxSize; ++size) {
    const uint64_t limit = uint64_t{1} << (7 * size);
    EXPECT_EQ(unsigned_leb(limit - 1), repeated("FF ", size - 1) + "7F");
    EXPECT_EQ(unsigned_leb(limit), repeated("80 ", size) + "01");
    EXPECT_EQ(leb128::unsigned_size(limit - 1), size);
    EXPECT_EQ(leb128::unsigned_size(limit), size + 1);
  }
}

TEST(Leb128, SignedKeepsABitForTheSign) {
  EXPECT_EQ(signed_leb(-1), "7F");
  EXPECT_EQ(signed_leb(-123456), "C0 BB 78");
  EXPECT_EQ(signed_leb(INT64_MAX), repeated("FF ", 9) + "00");
  EXPECT_EQ(signed_leb(INT64_MIN), repeated("80 ", 9) + "7F");
  for (size_t size = 1; size < leb128::kMaxSize; ++size) {
    const int64_t limit = int64_t{1} << (7 * size - 1);
    EXPECT_EQ(signed_leb(limit - 1), repeated("FF ", size - 1) + "3F");
    EXPECT_EQ(signed_leb(limit), repeated("80 ", size - 1) + "C0 00");
    EXPECT_EQ(signed_leb(-limit), repeated("80 ", size - 1) + "40");
    EXPECT_EQ(signed_leb(-limit - 1), repeated("FF ", size - 1) + "BF 7F");
  }
}

TEST(Buffer, KeepsItsContentsAsItGrowsAndCopiesAreApart) {
  Buffer<int> buffer;
  std::vector<int> expected(1000);
  std::iota(expected.begin(), expected.end(), 0);
  for (const int value : expected) buffer.push_back(value);
  const Buffer<int> copy = buffer;
  buffer[0] = -1;
  buffer.truncate(1);
  EXPECT_EQ(std::vector(copy.begin(), copy.end()), expected);
  EXPECT_EQ(std::vector(buffer.begin(), buffer.end()), std::vector{-1});
}

TEST(Buffer, MovesWhetherOrNotItHasOutgrownItself) {
  for (int size = 0; size < 10; ++size) {
    Buffer<int, 4> original;
    for (int value = 0; value < size; ++value) original.push_back(value);
    Buffer<int, 4> expected = original;
    Buffer<int, 4> assigned;
    assigned.assign(static_cast<size_t>(9 - size), -1);
    assigned = Buffer<int, 4>(std::move(original));
    assigned.push_back(size);
    expected.push_back(size);
    EXPECT_EQ(assigned, expected);
  }
}

TEST(Rope, KeepsShortAndLongPiecesInOrder) {
  Rope whole;
  std::vector<uint8_t> expected;
  uint8_t value = 0;
  for (const size_t first : {0U, 3U, 20'000U}) {
    Rope part;
    for (const size_t size : {first, size_t{30'000}, size_t{5}}) {
      Bytes piece;
      piece.assign(size, ++value);
      expected.insert(expected.end(), size, value);
      part.take(piece);
      EXPECT_TRUE(piece.empty());
    }
    whole.take(part);
    EXPECT_EQ(part.size(), 0U);
  }
  EXPECT_EQ(whole.size(), expected.size());
  EXPECT_EQ(whole.flatten(), expected);
}

TEST(Utf8, FindsTheFirstInvalidByte) {
  EXPECT_EQ(find_invalid_utf8("a\u00e9\u20ac\U0010FFFF"), std::nullopt);
  // A lone continuation, an overlong form, a surrogate, past U+10FFFF, and cut short.
  for (const char* bad : {"\x80", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82"})
    EXPECT_EQ(find_invalid_utf8(std::string("\u00e9") + bad), 2U);
}

TEST(Locator, CountsRowsAndCharactersInAnyOrder) {
  constexpr auto kPieces =
      std::to_array<std::string_view>({"a", "\t", "\u00e9", "\U0001F600", "\n", "\r\n", "\r"});
  std::mt19937 random(1);
  std::string text = "\xEF\xBB\xBF";
  std::vector<std::pair<Offset, Position>> expected;
  Position position;
  for (size_t i = 0; i < 30'000; ++i) {
    // The middle third is one row, much longer than the distance between checkpoints.
    const std::string_view piece = kPieces[random() % (i / 10'000 == 1 ? 4 : kPieces.size())];
    if (piece == "\n" && text.back() == '\r') continue;
    expected.emplace_back(text.size(), position);
    text += piece;
    position = is_row_end(piece[0]) ? Position{position.row + 1, 1}
                                    : Position{position.row, position.column + 1};
  }
  expected.emplace_back(text.size(), position);

  const SourceBuffer buffer(text);
  for (int round = 0; round < 2; ++round) {
    Locator locator(buffer.source());
    for (const auto& [offset, place] : expected) ASSERT_EQ(locator.locate(offset), place) << offset;
    std::ranges::shuffle(expected, random);
  }
}

TEST(Rows, IndentationIsOnlyAtTheStartOfARow) {
  const SourceBuffer text("a\r\n\t  b c\nd");
  EXPECT_EQ(row_start(text.source(), 8), 3U);
  EXPECT_EQ(row_end(text.source(), 3), 9U);
  EXPECT_EQ(indentation_before(text.source(), 6), 6U);
  EXPECT_EQ(indentation_before(text.source(), 8), std::nullopt);
}

TEST(NameTable, TellsApartNamesThatDifferInOneByteAnywhere) {
  std::vector<SourceBuffer> names;
  for (size_t size = 1; size <= 50; ++size) {
    names.emplace_back(std::string(size, 'a'));
    for (size_t at = 0; at < size; ++at)
      names.emplace_back(std::string(size, 'a').replace(at, 1, 1, '\0'));
  }
  NameTable table;
  for (uint32_t i = 0; i < names.size(); ++i) {
    ASSERT_EQ(table.find(names[i].source().text()), NameTable::kAbsent);
    table.value(table.intern(names[i].source().text())) = i;
  }
  for (uint32_t i = 0; i < names.size(); ++i) {
    ASSERT_EQ(table.find(names[i].source().text()), i);
    ASSERT_EQ(table.entries()[i].value, i);
  }
}

TEST(NameTable, IgnoresWhatFollowsANameAndForgetsOnClear) {
  const SourceBuffer text("name) name(");
  const std::string_view first = text.source()[Span{0, 4}];
  const std::string_view second = text.source()[Span{6, 10}];
  NameTable table;
  table.value(table.intern(first)) = 7;
  EXPECT_EQ(table.find(second), 7U);
  EXPECT_EQ(table.intern(second), table.intern(first));
  table.clear();
  EXPECT_EQ(table.find(first), NameTable::kAbsent);
}

std::string_view nearest(std::string_view word, std::initializer_list<std::string_view> choices) {
  SpellingSearch search(word);
  for (const std::string_view choice : choices) search.consider(choice);
  return search.best().value_or("(none)");
}

TEST(Spelling, FindsEachKindOfSlip) {
  for (const char* slip : {"cuont", "cont", "countt", "coant", "Count"})
    EXPECT_EQ(nearest(slip, {"total", "count", "amount"}), "count") << slip;
  EXPECT_EQ(nearest("local_get", {"local.set", "local.get"}), "local.get");
}

TEST(Spelling, PrefersASwapToANewLetter) { EXPECT_EQ(nearest("form", {"farm", "from"}), "from"); }

TEST(Spelling, OffersNothingFarOrTied) {
  EXPECT_EQ(nearest("count", {"index", "length"}), "(none)");
  EXPECT_EQ(nearest("x", {"y"}), "(none)");
  EXPECT_EQ(nearest("value3", {"value1", "value2"}), "(none)");
  EXPECT_EQ(nearest("value3", {"value1", "value2", "Value3"}), "Value3");
  EXPECT_EQ(nearest("value3", {"value1", "value1"}), "value1");
}

TEST(Message, QuotesOnOneLineAndCutsBetweenCharacters) {
  EXPECT_EQ(message("{} of {}", 1, "{}"), "1 of {}");
  EXPECT_EQ(watc::quoted("a\n\t  b"), "'a b'");
  const std::string cut = watc::quoted(std::string_view(repeated("\u20ac", 100)));
  EXPECT_TRUE(cut.ends_with("\u20ac...'"));
  EXPECT_LT(cut.size(), 100U);
}

constexpr CheckedKind<1> kFault{{"fault", Severity::Error, "bad {}", "", "", ""}};
constexpr CheckedKind<0> kOther{{"other", Severity::Error, "other", "", "", ""}};
constexpr CheckedKind<0> kDoubt{{"doubt", Severity::Warning, "doubt", "", "", ""}};

TEST(Reporter, SortsAndKeepsTheFirstErrorAtEachPlace) {
  Reporter reporter;
  reporter.report(kDoubt, {5, 6});
  EXPECT_FALSE(reporter.has_errors());
  reporter.report(kFault, {5, 9}, "thing");
  Reporter later;
  later.report(kOther, {5, 6});
  later.report(kOther, {1, 2});
  reporter.absorb(std::move(later));
  EXPECT_TRUE(reporter.has_errors());
  EXPECT_EQ(support::codes_of(std::move(reporter).finish()), "other fault doubt");
}

TEST(Reporter, OneCauseIsOneDiagnosticWhoseFixCoversAll) {
  Reporter reporter;
  for (const Offset at : {20U, 10U})
    reporter.report(kFault, {at, at + 1}, "name").suggest("good").caused_by("name");
  const std::vector<Diagnostic> found = std::move(reporter).finish();
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].span.begin, 10U);
  EXPECT_EQ(found[0].message, "bad name; did you mean 'good'?");
  EXPECT_EQ(found[0].notes.at(0).span.begin, 20U);
  EXPECT_EQ(found[0].fixes.at(0).edits.size(), 2U);
}

TEST(Parallel, VisitsEachIndexOnce) {
  for (const unsigned threads : {1U, 2U, 9U}) {
    std::vector<std::atomic<int>> visits(500);
    parallel_for(visits.size(), threads, [&](size_t i) { ++visits[i]; });
    for (const std::atomic<int>& count : visits) ASSERT_EQ(count, 1);
  }
}

TEST(Parallel, RethrowsOnTheCaller) {
  const auto work = [](size_t i) {
    if (i == 50) throw std::bad_alloc();
  };
  EXPECT_THROW(parallel_for(100, 4, work), std::bad_alloc);
}

}  // namespace
}  // namespace watc
