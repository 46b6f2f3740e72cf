// Recovery keeps quiet about what follows from an error. It must never keep quiet without one.

#include <gtest/gtest.h>

#include "tests/support/assembled.h"

namespace watc {
namespace {

using support::Assembled;

TEST(Recovery, AnEqualsSignAfterOffsetIsNeverDropped) {
  EXPECT_EQ(Assembled("(func $offset = (nop))").codes(), "stray-character");
  EXPECT_EQ(Assembled("(memory 1) (data (offset = (i32.const 0)))").codes(), "stray-character");
}

TEST(Recovery, AWarningDoesNotExcuseAValueOfUnreachableCode) {
  Options options;
  options.warnings = true;
  EXPECT_EQ(Assembled("(func (return) (nop)) (func unreachable select)", options).codes(),
            "unreachable-code leftover-value unreachable-code");
}

TEST(Recovery, FoldedOperandsMayBeFlat) {
  const Assembled mixed("(func (drop (i32.const 0) i32.eqz))");
  EXPECT_EQ(mixed.codes(), "");
  EXPECT_EQ(mixed.binary, Assembled("(func i32.const 0 i32.eqz drop)").binary);
}

}  // namespace
}  // namespace watc
