// No result depends on the number of threads. CI also runs this file under ThreadSanitizer.

#include <gtest/gtest.h>

#include "common/message.h"
#include "tests/support/assembled.h"

namespace watc {
namespace {

using support::Assembled;
using support::repeated;

constexpr size_t kFunctions = 1500;

/// About 3 MB, which is enough for eight threads. `slip` goes into every 400th function.
std::string large_module(std::string_view slip) {
  std::string text = "(module (memory 1) (table 0 funcref) (global $unused i32 (i32.const 0))\n";
  for (size_t i = 0; i < kFunctions; ++i) {
    // The comment and the string are decoys for threads that guess where fields start.
    text += message("  (data $d{} \"(func \\{} ;;\")\n", i, hexadecimal(i % 256, 2));
    text += message("  (func $f{} (param $x i32) (local $\"y {}\" i64) (; (data \" ;)\n", i, i);
    text += repeated("    (i32.store (local.get $x) (i32.const 7))\n", 10 + i * 7 % 60);
    text +=
        message("    (call $f{} (local.get $x))\n    (data.drop $d{})\n", kFunctions - 1 - i, i);
    text += "    (@metadata.code.branch_hint \"\\01\") (br_if 0 (local.get $x))\n";
    if (i % 400 == 399) text += message("    {}\n", slip);
    // Each of these adds a type, whose number depends on all the text before it.
    if (i % 100 == 0) {
      text += message("    unreachable\n    call_indirect (param {})\n",
                      repeated("f32 ", 20 - i / 100));
    }
    text += "  )\n";
  }
  return text + ")\n";
}

std::string described(const std::vector<Diagnostic>& diagnostics) {
  std::string text;
  for (const Diagnostic& found : diagnostics) {
    text += message("{}-{} {}\n", found.span.begin, found.span.end, found.message);
    for (const Note& note : found.notes)
      text += message("  {} {}\n", note.span.begin, note.message);
  }
  return text;
}

/// Returns the result on one thread.
Assembled expect_same_on_any_threads(const std::string& text) {
  Options options;
  options.debug_names = options.warnings = true;
  options.threads = 1;
  Assembled serial(text, options);
  for (const unsigned threads : {2U, 3U, 8U}) {
    options.threads = threads;
    options.portable = threads == 3;
    const Assembled parallel(text, options);
    EXPECT_TRUE(parallel.binary == serial.binary) << threads;
    EXPECT_EQ(described(parallel.diagnostics), described(serial.diagnostics)) << threads;
  }
  return serial;
}

TEST(Threads, GiveTheSameBinary) {
  const std::string text = large_module("nop");
  ASSERT_GT(text.size(), size_t{2} << 20);
  EXPECT_EQ(expect_same_on_any_threads(text).section_order(),
            "type func table memory global datacount custom:metadata.code.branch_hint code data "
            "custom:name");
}

TEST(Threads, GiveTheSameErrors) {
  for (const char* slip : {"(drop (i32.eqz (f32.const 1)))", "(call $missing)", "(nop", "(nop))",
                           "block", "\"open", "(; open"}) {
    SCOPED_TRACE(slip);
    const Assembled result = expect_same_on_any_threads(large_module(slip));
    EXPECT_FALSE(result.diagnostics.empty());
    EXPECT_TRUE(result.binary.empty());
  }
}

}  // namespace
}  // namespace watc
