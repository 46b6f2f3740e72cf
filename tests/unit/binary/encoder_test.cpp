// The expected bytes follow the spec's binary format and, for custom sections, tool-conventions.

#include <gtest/gtest.h>

#include "assembler/binary/code_encoder.h"
#include "assembler/binary/module_encoder.h"
#include "assembler/binary/type_encoder.h"
#include "tests/support/assembled.h"

namespace watc {
namespace {

using support::Assembled;
using support::hex;
using support::repeated;

template <class T>
std::string encoded(const T& value) {
  Bytes bytes;
  binary::put(bytes, value);
  return hex(bytes.view());
}

TEST(Encoder, WritesTypesFromTheIr) {
  EXPECT_EQ(encoded(ir::kV128), "7B");
  EXPECT_EQ(encoded(ir::kFuncRef), "70");
  EXPECT_EQ(encoded(ir::ref(ir::AbstractHeap::Any)), "64 6E");
  // A heap type is signed, so index 64 takes two bytes.
  EXPECT_EQ(encoded(ir::ref_null(ir::TypeIdx{64})), "63 C0 00");
  EXPECT_EQ(encoded(ir::FieldType{ir::kI8, true, {}}), "78 01");
  EXPECT_EQ(encoded(ir::MemoryType{{ir::kI64, 1, 300, {}}, true, 0}), "0F 01 AC 02 00");
}

TEST(Encoder, WritesInstructionsFromTheIr) {
  ir::Code code;
  for (const ir::Op op : {ir::Op::I64Const, ir::Op::I32Load, ir::Op::I32x4Add, ir::Op::End})
    code.instrs.push_back({{}, op, false, ir::BranchHint::None, {}});
  code.instrs[0].integer = -129;
  code.instrs[1].memarg = {5, ir::MemIdx{3}, 2, 0};
  EXPECT_EQ(encoded(code), "42 FF 7E 28 42 03 05 FD AE 01 0B");
}

struct Case {
  std::string_view text;
  std::string_view section;
  std::string_view bytes;
};

void expect_sections(std::initializer_list<Case> cases) {
  for (const auto& [text, section, bytes] : cases) {
    const Assembled result(text);
    EXPECT_EQ(result.codes(), "") << text;
    EXPECT_EQ(result.section(section), bytes) << text;
  }
}

TEST(Encoder, WritesEachSection) {
  expect_sections({
      {"(type (func (param i32) (result f64)))", "type", "01 60 01 7F 01 7C"},
      {"(rec (type (struct)))", "type", "01 4E 01 5F 00"},
      {"(type (sub (array i8))) (type (sub final 0 (array i8)))", "type",
       "02 50 00 5E 78 00 4F 01 00 5E 78 00"},
      {"(type (func)) (type (func))", "type", "02 60 00 00 60 00 00"},
      {R"((import "a" "b" (global (mut i64))))", "import", "01 01 61 01 62 03 7E 01"},
      {R"((import "" "" (tag)))", "import", "01 00 00 04 00 00"},
      {"(func (param i32)) (func) (func (param i32))", "func", "03 00 01 00"},
      {"(table i64 1 2 externref)", "table", "01 6F 05 01 02"},
      {"(table 1 funcref (ref.null func))", "table", "01 40 00 70 00 01 D0 70 0B"},
      {"(memory 1) (memory 1 2 shared)", "memory", "02 00 01 03 01 02"},
      {"(tag)", "tag", "01 00 00"},
      {"(global f32 (f32.const 1))", "global", "01 7D 00 43 00 00 80 3F 0B"},
      {R"((memory (export "m") 0))", "export", "01 01 6D 02 00"},
      {"(func) (func) (start 1)", "start", "01"},
      {"(func (local i32 i32) (local $x i32) (local f64 i32))", "code",
       "01 08 03 03 7F 01 7C 01 7F 0B"},
      {R"((memory 1) (memory 1) (data (i32.const 1) "a") (data "b") (data (memory 1) (i32.const 2)))",
       "data", "03 00 41 01 0B 01 61 01 01 62 02 01 41 02 0B 00"},
  });
}

TEST(Encoder, WritesAllEightFormsOfElementSegment) {
  const std::initializer_list<std::pair<std::string, std::string>> forms{
      {"(i32.const 0) 0", "00 41 00 0B 01 00"},
      {"func 0", "01 00 01 00"},
      {"(table 1) (i32.const 0) func 0", "02 01 41 00 0B 00 01 00"},
      {"declare func 0", "03 00 01 00"},
      {"(i32.const 0) funcref (ref.func 0)", "04 41 00 0B 01 D2 00 0B"},
      {"funcref (ref.func 0)", "05 70 01 D2 00 0B"},
      {"(table 1) (i32.const 0) funcref (ref.func 0)", "06 01 41 00 0B 70 01 D2 00 0B"},
      {"declare funcref (ref.func 0)", "07 70 01 D2 00 0B"},
  };
  for (const auto& [form, bytes] : forms) {
    EXPECT_EQ(
        Assembled("(func) (table 1 funcref) (table 1 funcref) (elem " + form + ")").section("elem"),
        "01 " + bytes);
  }
}

TEST(Encoder, ABlockTypeIndexIsSigned) {
  const std::string types = repeated("(type (func))", 65);
  EXPECT_EQ(Assembled(types + "(func block (type 64) end)").section("code"),
            "01 06 00 02 C0 00 0B 0B");
}

TEST(Encoder, CountsDataSegmentsOnlyForCodeThatNamesOne) {
  const std::string start =
      "(type $a (array (mut i8))) (memory 1) (data) (data) (func unreachable ";
  EXPECT_EQ(Assembled(start + ")").section_order(), "type func memory code data");
  for (const char* use :
       {"memory.init 0", "data.drop 0", "array.new_data $a 0 drop", "array.init_data $a 0"})
    EXPECT_EQ(Assembled(start + use + ")").section("datacount"), "02") << use;
}

TEST(Annotations, PlaceCustomSections) {
  const Assembled result(R"(
    (@custom "z") (@custom "e" (after code)) (@custom "d" (before code) "x" "\ff")
    (func) (@custom "c" (after table)) (@custom "b" (after type)) (@custom "b2" (after type))
    (@custom "a" (before first)))");
  EXPECT_EQ(result.section_order(),
            "custom:a type custom:b custom:b2 func custom:c custom:d code custom:e custom:z");
  EXPECT_EQ(result.section("custom:d"), "78 FF");
}

TEST(Annotations, WriteTheirSections) {
  expect_sections({
      {"(module $m (func $f (param $x i32)))", "custom:name", ""},
      {R"((module $m (@name "M") (func $g) (func $f (@name "F") (param (@name "x") i32))))",
       "custom:name", "00 02 01 4D 01 04 01 01 01 46 02 06 01 01 01 00 01 78"},
      {R"((@producers (sdk "a" "1") (sdk "b" "2")))", "custom:producers",
       "01 03 73 64 6B 02 01 61 01 31 01 62 01 32"},
      {R"((@dylink.0 (mem-info (memory 1 2) (table 3 4)) (needed "a" "b")))", "custom:dylink.0",
       "01 04 01 02 03 04 02 05 02 01 61 01 62"},
      {R"((@dylink.0 (export-info "a" tls) (export-info "b" 1) (import-info "m" "c" undefined)))",
       "custom:dylink.0", "03 08 02 01 61 80 02 01 62 01 04 06 01 01 6D 01 63 10"},
      {R"((import "" "" (func)) (func (local i32)
            (@metadata.code.branch_hint "\01") (if (local.get 0) (then))
            local.get 0 (@metadata.code.branch_hint "\00") br_if 0))",
       "custom:metadata.code.branch_hint", "01 01 02 05 01 01 0A 01 00"},
  });
}

TEST(Annotations, PutTheirSectionsWhereReadersLookForThem) {
  const Assembled result(R"(
    (func (@name "f") (@metadata.code.branch_hint "\00") (br_if 0 (i32.const 0)))
    (data) (@dylink.0))");
  EXPECT_EQ(result.section_order(),
            "custom:dylink.0 type func custom:metadata.code.branch_hint code data custom:name");
}

}  // namespace
}  // namespace watc
