#include "assembler/api/watc.h"

#include <gtest/gtest.h>

namespace watc {
namespace {

TEST(Api, ReadsNoFurtherThanTheView) {
  const Result result = assemble(std::string_view("(module))))").substr(0, 8));
  EXPECT_TRUE(result.ok);
  EXPECT_EQ(result.binary, (std::vector<uint8_t>{0, 'a', 's', 'm', 1, 0, 0, 0}));
}

TEST(Api, PlacesDiagnosticsAndNotesInCharacters) {
  const Result result = assemble("(func $twice)\r\n(;é;) (func $twice)");
  EXPECT_FALSE(result.ok);
  EXPECT_TRUE(result.binary.empty());
  ASSERT_EQ(result.diagnostics.size(), 1);
  const PlacedDiagnostic& found = result.diagnostics[0];
  EXPECT_EQ(found.code, "duplicate-name");
  EXPECT_EQ(found.place.span, (Span{28, 34}));
  EXPECT_EQ(found.place.begin, (Position{2, 13}));
  EXPECT_EQ(found.place.end, (Position{2, 19}));
  ASSERT_EQ(found.notes.size(), 1);
  EXPECT_EQ(found.notes[0].place.begin, (Position{1, 7}));
}

TEST(Api, ParseGivesBodiesAndData) {
  const Program program = parse(R"(
    (import "m" "f" (func $f))
    (memory (data "ab"))
    (func (local i64) (block (result i32 i32) (call $f) unreachable) drop drop)
    (func (local $x i32) (local.set $x (i32.const -7)))
    (data "c"))")
                              .program.value();
  ASSERT_EQ(program.bodies.size(), 2);
  const ir::BlockType block = program.bodies[0].code.instrs[0].block.type;
  EXPECT_EQ(program.module.signature(block.index)->results().size(), 2);

  const ir::Body& second = program.bodies[1];
  EXPECT_EQ(second.function.value, 2);
  ASSERT_EQ(second.code.instrs.size(), 3);
  EXPECT_EQ(second.code.instrs[0].integer, -7);
  EXPECT_EQ(second.code.instrs[1].op, ir::Op::LocalSet);
  EXPECT_EQ(second.code.instrs[2].op, ir::Op::End);

  ASSERT_EQ(program.data.size(), 2);
  EXPECT_EQ(program.data[0].bytes.size(), 2);
  EXPECT_EQ(program.data[1].bytes[0], 'c');
}

TEST(Api, ParseGivesAnInvalidProgramOnlyWithoutValidation) {
  const Parsed parsed = parse("(func drop)");
  EXPECT_FALSE(parsed.program);
  EXPECT_EQ(parsed.diagnostics.size(), 1);
  Options options;
  options.validate = false;
  EXPECT_TRUE(parse("(func drop)", options).program);
}

TEST(Api, ParseKeepsALongBodyWhole) {
  std::string text = "(func";
  for (int i = 0; i < 5000; ++i) text += " nop";
  EXPECT_EQ(parse(text + ")").program.value().bodies.at(0).code.instrs.size(), 5001);
}

}  // namespace
}  // namespace watc
