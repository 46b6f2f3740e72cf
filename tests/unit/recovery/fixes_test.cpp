#include <gtest/gtest.h>

#include "assembler/assemble.h"
#include "assembler/report/fix.h"

namespace watc {
namespace {

/// The text after the fix of its one error, which must leave it valid. Empty if none is offered.
std::string fixed(std::string_view text) {
  const SourceBuffer buffer(text);
  std::vector<Diagnostic> found = assemble(buffer.source()).diagnostics;
  EXPECT_EQ(found.size(), 1U) << text;
  if (found.empty() || found[0].fixes.empty()) return "";
  found[0].fixes[0].confidence = Confidence::Certain;
  std::string result = report::apply_certain_fixes(buffer.source(), found).text;
  EXPECT_TRUE(assemble(SourceBuffer(result).source()).ok()) << result;
  return result;
}

TEST(Fixes, DeclareWhatAFunctionLeaves) {
  EXPECT_EQ(fixed("(func (i32.const 1))"), "(func (result i32) (i32.const 1))");
  EXPECT_EQ(fixed("(func $f\n  f32.const 1 i64.const 2)"),
            "(func $f (result f32 i64)\n  f32.const 1 i64.const 2)");
  EXPECT_EQ(fixed("(func (export \"f\") (local i32) local.get 0)"),
            "(func (export \"f\") (result i32) (local i32) local.get 0)");
  EXPECT_EQ(fixed("(type $t (struct)) (func (param (ref $t)) local.get 0)"),
            "(type $t (struct)) (func (param (ref $t)) (result (ref $t)) local.get 0)");
}

TEST(Fixes, DeclareWhatABlockLeaves) {
  EXPECT_EQ(fixed("(func (drop (block $b (i32.const 1))))"),
            "(func (drop (block $b (result i32) (i32.const 1))))");
}

TEST(Fixes, AddNoResultToANamedTypeOrToOtherResults) {
  EXPECT_EQ(fixed("(type (func)) (func (type 0) (i32.const 1))"), "");
  EXPECT_EQ(fixed("(func (result i32) (i32.const 1) (i32.const 2))"), "");
}

TEST(Fixes, JoinAKeyAndItsValue) {
  EXPECT_EQ(fixed("(memory 1) (func (drop (i32.load offset = 4 (i32.const 0))))"),
            "(memory 1) (func (drop (i32.load offset=4 (i32.const 0))))");
}

}  // namespace
}  // namespace watc
