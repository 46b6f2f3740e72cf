#include <gtest/gtest.h>

#include "tests/support/assembled.h"

namespace watc {
namespace {

using support::repeated;

std::string warnings(std::string_view text) {
  Options options;
  options.warnings = true;
  options.encode = false;
  return support::Assembled(text, options).codes();
}

TEST(Lints, EachKindOfNameCanBeUnused) {
  for (const char* text :
       {"(func $f)", "(global $g i32 (i32.const 0))", "(type $t (struct))", "(memory $m 1)",
        "(table $t 1 funcref)", "(tag $e)", "(data $d)", "(elem $e func)", "(func (param $p i32))",
        "(func (local $l i32))", "(func (block $b))"}) {
    EXPECT_EQ(warnings(text), "unused-name") << text;
  }
}

TEST(Lints, AnyReferenceIsAUse) {
  for (const char* text :
       {"(func $f) (start $f)", "(func $f (export \"f\") (param $p i32))", "(func $_spare)",
        "(memory $m 1) (data $d (i32.const 0))", "(memory $m 1) (func (drop (memory.size)))",
        "(type $t (struct)) (func (local (ref null $t)))", "(func (block $b (br 0)))",
        "(tag $e) (func (block $b (try_table (catch $e $b))))"}) {
    EXPECT_EQ(warnings(text), "") << text;
  }
}

TEST(Lints, UnusedNamesWaitUntilTheErrorsAreGone) {
  EXPECT_EQ(warnings("(func (local $count i32) (drop (local.get $cuont)))"), "unknown-local");
}

TEST(Lints, DeadCodeIsReportedOnceForEachArm) {
  EXPECT_EQ(warnings("(func (return) (nop) (block (br 0) (nop)))"), "unreachable-code");
  EXPECT_EQ(warnings("(func (if (i32.const 0) (then (return) (nop)) (else (return) (nop))))"),
            "unreachable-code unreachable-code");
  EXPECT_EQ(warnings("(func (block (br 0)) (nop) (return) (unreachable))"), "");
}

TEST(Lints, OnlyAnEnclosingLabelIsShadowed) {
  EXPECT_EQ(warnings("(func (block $_a (block $_a)))"), "shadowed-label");
  EXPECT_EQ(warnings("(func (block $_a) (block $_a))"), "");
}

TEST(Lints, EngineLimitsAreExact) {
  EXPECT_EQ(warnings("(func (param" + repeated(" i32", 1000) + "))"), "");
  EXPECT_EQ(warnings("(func (param" + repeated(" i32", 1001) + "))"), "engine-limit");
  EXPECT_EQ(warnings("(func (local" + repeated(" i32", 50'001) + "))"), "engine-limit");
  EXPECT_EQ(warnings(repeated("(memory 0)", 100)), "");
  EXPECT_EQ(warnings(repeated("(memory 0)", 101)), "engine-limit");
  EXPECT_EQ(warnings("(memory i64 0x20_0000_0000)"), "engine-limit");
}

}  // namespace
}  // namespace watc
