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

TEST(Recovery, OddButValidLayoutIsNotRepairedForASlipElsewhere) {
  // A disassembler stops indenting deep rows, and folds statements among operands.
  const std::string deep = "\n" + std::string(100, ' ');
  const std::string odd =
      deep + "(block" + deep + "(drop" + deep + "(i32.const 1)" + deep + "(nop)" + deep + "(nop)))";
  const std::string plain = support::repeated("\n    (drop (i32.const 2))", 300);
  const std::string text =
      "(module\n  (func\n    (block" + odd + ")" + plain + "\n    (nop" + plain + "))";
  const Assembled result(text);
  ASSERT_EQ(result.codes(), "missing-paren");
  EXPECT_EQ(result.diagnostics[0].span.begin, text.rfind("(nop") + 4);
}

}  // namespace
}  // namespace watc
