// The spec defines much of the text format by rewriting. Both sides of a rule give the same bytes.

#include <gtest/gtest.h>

#include "tests/support/assembled.h"

namespace watc {
namespace {

struct Rewrite {
  std::string_view brief;
  std::string_view full;
};

void expect_same(std::initializer_list<Rewrite> rewrites) {
  for (const auto& [brief, full] : rewrites) {
    const support::Assembled first(brief);
    const support::Assembled second(full);
    EXPECT_EQ(first.codes() + second.codes(), "") << brief;
    EXPECT_EQ(support::hex(first.binary), support::hex(second.binary)) << brief;
  }
}

TEST(Abbreviations, OfFields) {
  expect_same({
      {"(func)", "(module (func))"},
      {"(func (param i32 i64) (result) (local f32 f64))",
       "(func (param i32) (param) (param i64) (local f32) (local f64))"},
      {"(type (struct (field i8 i16)))", "(type (sub final (struct (field i8) (field i16))))"},
      {"(func (param nullexnref i31ref))", "(func (param (ref null noexn) (ref null i31)))"},
      {R"((tag (export "a") (export "b") (import "m" "t")))",
       R"((import "m" "t" (tag)) (export "a" (tag 0)) (export "b" (tag 0)))"},
      {"(memory 1) (table 1 funcref)", "(memory i32 1) (table i32 1 funcref)"},
      {R"((memory (data "a" "b")))", R"((memory 1 1) (data (memory 0) (offset i32.const 0) "ab"))"},
      {"(memory i64 (data))", "(memory i64 0 0) (data (i64.const 0))"},
      {R"((memory (pagesize 1) (data "abc")))",
       R"((memory 3 3 (pagesize 1)) (data (i32.const 0) "abc"))"},
      {"(func) (table funcref (elem (ref.func 0) (ref.null func)))",
       "(func) (table 2 2 funcref)"
       "(elem (table 0) (offset i32.const 0) funcref (item ref.func 0) (item ref.null func))"},
  });
}

TEST(Abbreviations, OfInstructions) {
  expect_same({
      {"(memory 1) (func unreachable i64.load32_s drop memory.copy memory.size drop)",
       "(memory 1) (func unreachable i64.load32_s 0 offset=0 align=4 drop memory.copy 0 0 "
       "memory.size 0 drop)"},
      {"(memory 1) (func unreachable v128.store8_lane 3)",
       "(memory 1) (func unreachable v128.store8_lane 0 3)"},
      {"(table 1 funcref) (elem func) (elem func) (func unreachable table.init 1 call_indirect)",
       "(table 1 funcref) (elem func) (elem func)"
       "(func unreachable table.init 0 1 call_indirect 0 (type 0))"},
      {"(func (if (i32.const 1) (nop) (then (nop))))", "(func i32.const 1 nop if nop end)"},
  });
}

TEST(Traps, InlineSegmentsTakeAnIndexEach) {
  expect_same({
      {"(func (data.drop $d)) (memory (data)) (data $d)",
       "(func (data.drop 1)) (memory (data)) (data)"},
      {"(func (elem.drop $e)) (table funcref (elem)) (elem $e func)",
       "(func (elem.drop 1)) (table funcref (elem)) (elem func)"},
  });
}

TEST(Traps, AnInlineSignatureReusesOnlyAFinalTypeThatIsAloneInItsGroup) {
  expect_same({
      {"(func) (type (func)) (type (func))", "(type (func)) (type (func)) (func (type 0))"},
      {"(rec (type (func))) (func)", "(rec (type (func))) (func (type 0))"},
      {"(type (sub (func))) (func)", "(type (sub (func))) (type (func)) (func (type 1))"},
      {"(type (sub (func))) (type (sub final 0 (func))) (func)",
       "(type (sub (func))) (type (sub final 0 (func))) (type (func)) (func (type 2))"},
      {"(rec (type (func)) (type (struct))) (func)",
       "(rec (type (func)) (type (struct))) (type (func)) (func (type 2))"},
  });
}

TEST(Traps, ImplicitTypesAreNumberedInOrderOfAppearance) {
  expect_same({
      {"(func unreachable block (param i32) drop end) (func (param i64)) (tag (param i32))",
       "(type (func)) (type (func (param i32))) (type (func (param i64)))"
       "(func (type 0) unreachable block (type 1) drop end) (func (type 2)) (tag (type 1))"},
      {"(table 0 funcref) (func unreachable call_indirect (param f32)) (func (param f64))",
       "(type (func)) (type (func (param f32))) (type (func (param f64))) (table 0 funcref)"
       "(func (type 0) unreachable call_indirect (type 1)) (func (type 2))"},
      // Type 1 turns out to have two parameters, which moves $x.
      {"(func (type 1) (local $x f32) (drop (local.get $x)))"
       "(func unreachable block (param i32 i32) unreachable end) (func (param i64))",
       "(type (func)) (type (func (param i32 i32))) (type (func (param i64)))"
       "(func (type 1) (local f32) (drop (local.get 2)))"
       "(func (type 0) unreachable block (type 1) unreachable end) (func (type 2))"},
  });
}

TEST(Traps, CommentsAndAnnotationsAreWhiteSpaceAnywhere) {
  expect_same({
      {"((@a) func (@b) $f (; c ;) ((@d) nop)) ((;e;)data)", "(func nop) (data)"},
      {"(func (@a (func)) (; (func \" ;) ;; ) \" (func\n nop) (func)", "(func nop) (func)"},
      {"(func ;; ends here\r nop)", "(func nop)"},
      {R"((data ") (func ;; (;") (func))", R"((data "\29 \28func \3b\3b \28\3b") (func))"},
      {"(func\nblock\n        nop end\n)(func)", "(func block nop end) (func)"},
  });
}

}  // namespace
}  // namespace watc
