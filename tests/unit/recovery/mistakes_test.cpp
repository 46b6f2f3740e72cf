// Each mistake must give one error, in the right place, that names the way out.
//
// The files in tests/mistakes hold many faulty modules, model-labelled. A row `;;--- title` starts
// one. `;;! WORDS` expects an error on its row whose message has those words, and a row that is
// only
// `;;!-N WORDS` expects it N rows up. The shared cases have their own format: see their README.

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <regex>
#include <sstream>

#include "assembler/assemble.h"
#include "assembler/text/lexer.h"
#include "common/locator.h"

namespace watc {
namespace {

namespace fs = std::filesystem;

struct Expectation {
  uint32_t first_row;
  uint32_t last_row;
  /// Zero for any.
  uint32_t column;
  std::string words;
};

struct Case {
  std::string title;
  std::string text;
  std::vector<Expectation> expected;
};

uint32_t number(const std::ssub_match& digits, uint32_t otherwise = 0) {
  return digits.matched ? static_cast<uint32_t>(std::stoul(digits)) : otherwise;
}

void check_as_it_is(Case faulty) {
  SCOPED_TRACE(faulty.title);
  const SourceBuffer buffer(faulty.text);
  Locator locator(buffer.source());
  ASSERT_FALSE(faulty.expected.empty());
  for (const Diagnostic& error : assemble(buffer.source()).diagnostics) {
    const Position at = locator.locate(error.span.begin);
    const auto match = std::ranges::find_if(faulty.expected, [&](const Expectation& wanted) {
      return wanted.first_row <= at.row && at.row <= wanted.last_row &&
             (wanted.column == 0 || wanted.column == at.column) &&
             error.message.find(wanted.words) != std::string::npos;
    });
    if (match == faulty.expected.end()) {
      ADD_FAILURE() << "unexpected at " << at.row << ':' << at.column << ": " << error.message;
    } else {
      faulty.expected.erase(match);
    }
  }
  for (const Expectation& missed : faulty.expected) {
    ADD_FAILURE() << "no error on row " << missed.first_row << " with: " << missed.words;
  }
}

/// A long text is read a window at a time, and a short one from a list of its tokens.
void check(Case faulty) {
  check_as_it_is(faulty);
  faulty.title += ", made long";
  faulty.text.append(text::kLongestListedText, ' ');
  check_as_it_is(faulty);
}

std::vector<Case> read_cases(const fs::path& path) {
  static const std::regex marker(R"( ?;;!(?:-(\d+))? (.*?)(?= ;;!|$))");
  std::vector<Case> cases;
  std::ifstream file(path);
  uint32_t row = 0;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(";;--- ")) {
      cases.push_back({path.stem().string() + ": " + line.substr(6), "", {}});
      row = 0;
    } else if (!cases.empty()) {
      ++row;
      for (std::sregex_iterator match(line.begin(), line.end(), marker), end; match != end;
           ++match) {
        const uint32_t meant = row - number((*match)[1]);
        cases.back().expected.push_back({meant, meant, 0, (*match)[2]});
      }
      cases.back().text += std::regex_replace(line, marker, "") + '\n';
    }
  }
  return cases;
}

Case read_shared_case(fs::path path) {
  static const std::regex format(R"((\d+)(?:-(\d+))?(?::(\d+))? ?(.*))");
  Case faulty{path.stem(), (std::ostringstream() << std::ifstream(path).rdbuf()).str(), {}};
  std::ifstream file(path.replace_extension(".expect"));
  std::smatch parts;
  for (std::string line; std::getline(file, line) && std::regex_match(line, parts, format);) {
    faulty.expected.push_back(
        {number(parts[1]), number(parts[2], number(parts[1])), number(parts[3]), parts[4]});
  }
  return faulty;
}

TEST(Mistakes, OwnCases) {
  size_t count = 0;
  for (const auto& entry : fs::directory_iterator(WATC_SOURCE_DIR "/tests/mistakes")) {
    for (const Case& faulty : read_cases(entry.path())) {
      check(faulty);
      ++count;
    }
  }
  EXPECT_GT(count, 90U);
}

TEST(Mistakes, SharedCases) {
  const fs::path folder = WATC_SOURCE_DIR "/../shared/cases/mistakes";
  if (!fs::is_directory(folder)) GTEST_SKIP() << "../shared is not there";
  size_t count = 0;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() != ".wat") continue;
    check(read_shared_case(entry.path()));
    ++count;
  }
  EXPECT_GT(count, 0U);
}

}  // namespace
}  // namespace watc
