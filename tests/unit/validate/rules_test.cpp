// Holds watc to the tables in tests/rules, whose format is in docs/testing.md.

#include <gtest/gtest.h>

#include <fstream>

#include "common/message.h"
#include "tests/support/assembled.h"

namespace watc {
namespace {

class Rules : public ::testing::TestWithParam<const char*> {};

TEST_P(Rules, AcceptOrRefuseWithOneError) {
  const std::string path = message("{}/tests/rules/{}.txt", WATC_SOURCE_DIR, GetParam());
  std::ifstream file(path);
  ASSERT_TRUE(file.is_open()) << path;
  std::string given;
  std::string line;
  for (int row = 1; std::getline(file, line); ++row) {
    if (line.empty() || line.starts_with(";;")) continue;
    const std::string verdict = line.substr(0, line.find(':'));
    const std::string fields = line.substr(verdict.size() + 1);
    if (verdict == "given") {
      given = fields;
      continue;
    }
    const support::Assembled result(message("(module {} {})", given, fields));
    EXPECT_EQ(result.codes(), verdict == "valid" ? "" : verdict) << path << ':' << row << fields;
    EXPECT_EQ(result.binary.empty(), verdict != "valid") << path << ':' << row;
  }
}

INSTANTIATE_TEST_SUITE_P(, Rules,
                         ::testing::Values("text", "types", "modules", "control", "storage"),
                         [](const auto& table) { return table.param; });

TEST(Validator, CanBeTurnedOffButTheTextMustStillBeWellFormed) {
  Options options;
  options.validate = false;
  EXPECT_EQ(support::Assembled("(func drop)", options).section("code"), "01 03 00 1A 0B");
  EXPECT_EQ(support::Assembled("(func call $f)", options).codes(), "unknown-function");
}

}  // namespace
}  // namespace watc
