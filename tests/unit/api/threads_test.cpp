#include <gtest/gtest.h>

#include <future>

#include "assembler/api/watc.h"
#include "assembler/format/format.h"

namespace watc {
namespace {

/// All that the library says of a text that is particular to `seed`. Every other one has mistakes.
std::string outcome(unsigned seed) {
  const std::string number = std::to_string(seed);
  const std::string text = "(func $f" + number + " (result i32) (i32.const " + number + ")" +
                           (seed % 2 == 0 ? ")" : " (i32.ad (local.get $x)");
  Options options;
  options.warnings = true;
  options.debug_names = true;
  const Result result = assemble(text, options);
  EXPECT_EQ(result.ok, seed % 2 == 0);
  std::string all(result.binary.begin(), result.binary.end());
  for (const PlacedDiagnostic& found : result.diagnostics) all += found.message;
  return all + format::format(SourceBuffer(text).source()).text;
}

std::vector<std::string> outcomes(unsigned first_seed) {
  std::vector<std::string> all(100);
  for (std::string& one : all) one = outcome(first_seed++);
  return all;
}

TEST(ApiThreads, CallsAtOnceGiveWhatCallsInTurnDo) {
  // The threads go first, so that they also race for whatever the first call sets up.
  std::vector<std::future<std::vector<std::string>>> callers(6);
  for (unsigned i = 0; i < callers.size(); ++i)
    callers[i] = std::async(std::launch::async, outcomes, i * 1000);
  for (unsigned i = 0; i < callers.size(); ++i) {
    const std::vector<std::string> concurrent = callers[i].get();
    EXPECT_EQ(concurrent, outcomes(i * 1000));
  }
}

}  // namespace
}  // namespace watc
