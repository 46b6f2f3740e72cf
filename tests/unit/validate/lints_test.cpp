#include <gtest/gtest.h>

#include "common/message.h"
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

TEST(Lints, ALocalMustBeRead) {
  EXPECT_EQ(warnings("(func (local $a i32) (local.set $a (i32.const 0)))"), "unread-local");
  EXPECT_EQ(warnings("(func (param $a i32) (drop (local.tee 0 (i32.const 0))))"), "unread-local");
  for (const char* text : {"(func (local $a i32) (local.set $a (local.get 0)))",
                           "(func (local $_a i32) (local.set 0 (i32.const 0)))",
                           R"((func (local $"_a" i32) (local.set 0 (i32.const 0))))",
                           "(func (local i32) (local.set 0 (i32.const 0)))"}) {
    EXPECT_EQ(warnings(text), "") << text;
  }
  EXPECT_EQ(warnings("(func (local $count i32) (local.set $count (local.get $cuont)))"),
            "unknown-local");
}

TEST(Lints, AMutableGlobalNeedsAWriter) {
  const std::string global = "(global $g (mut i32) (i32.const 0)) (func (drop (global.get $g)))";
  EXPECT_EQ(warnings(global), "needless-mut");
  EXPECT_EQ(warnings(global + "(func (global.set 0 (i32.const 1)))"), "");
  EXPECT_EQ(warnings(global + R"((export "g" (global $g)))"), "");
  EXPECT_EQ(warnings(global + "(func (global.set $gg (i32.const 1)))"), "unknown-global");
  EXPECT_EQ(warnings(R"((import "a" "g" (global $g (mut i32))) (func (drop (global.get $g))))"),
            "");
}

TEST(Lints, AWriteThroughARelatedTypeCounts) {
  const std::string types = R"(
      (type $base (sub (struct (field (mut i32)))))
      (type $twin (sub (struct (field (mut i32)))))
      (type $left (sub $base (struct (field (mut i32)) (field i64))))
      (type $right (sub $twin (struct (field (mut i32)) (field f64))))
      (func (local (ref $left) (ref $right))))";
  EXPECT_EQ(warnings(types), "needless-mut");
  for (const char* type : {"$base", "$twin", "$left", "$right"}) {
    const std::string write = message("(struct.set {} 0 (ref.null none) (i32.const 1))", type);
    EXPECT_EQ(warnings(message("{} (func {})", types, write)), "") << type;
  }
}

TEST(Lints, SiblingsDoNotShareTheirOwnFields) {
  EXPECT_EQ(warnings(R"(
      (type $base (sub (struct)))
      (type $left (sub $base (struct (field (mut i32)))))
      (type $right (sub $base (struct (field (mut i64)))))
      (func (local (ref $right)) (struct.set $left 0 (ref.null none) (i32.const 1))))"),
            "needless-mut");
}

TEST(Lints, EachWayToWriteAnArrayCounts) {
  const auto after = [](const char* code) {
    return warnings(message(R"(
        (type $a (array (mut i8))) (type $_b (array i8)) (type $r (array (mut funcref)))
        (data) (elem func) (func (local (ref $a) (ref $r)) unreachable {}))",
                            code));
  };
  EXPECT_EQ(after("nop"), "needless-mut needless-mut unreachable-code");
  for (const char* code : {"array.set $a", "array.fill $a", "array.copy $a $_b",
                           "array.init_data $a 0", "array.init_elem $r 0"}) {
    EXPECT_EQ(after(code), "needless-mut unreachable-code") << code;
  }
}

TEST(Lints, AnyReferenceThatLeavesTheModuleMayBeWritten) {
  const std::string type = "(type $a (array (mut i8))) (func (local (ref $a)))";
  EXPECT_EQ(warnings(type + R"((func (export "f") (param i32)) (memory (export "m") 1))"),
            "needless-mut");
  for (const char* field :
       {R"((import "a" "f" (func (param externref))))", R"((func (export "f") (param anyref)))",
        R"((table (export "t") 1 funcref))", R"((tag (export "e") (param eqref)))",
        R"((global (export "g") anyref (ref.null any)))"}) {
    EXPECT_EQ(warnings(field + type), "") << field;
  }
}

TEST(Lints, AnEarlierCatchClauseHidesALaterOne) {
  const auto in_function = [](const char* code) {
    return warnings(message("(tag) (tag) (func {})", code));
  };
  for (const char* code :
       {"(try_table (catch 0 0) (catch 1 0) (catch 0 0))", "(try_table (catch_all 0) (catch 1 0))",
        "(try_table (catch_all 0) (catch_all 0))", "try catch 0 try catch 1 end catch 0 end"}) {
    EXPECT_EQ(in_function(code), "useless-catch") << code;
  }
  for (const char* code : {"(try_table (catch 0 0) (catch 1 0) (catch_all 0))",
                           "(try_table (catch_all 0) (try_table (catch 0 0)))",
                           "try catch 0 try catch 0 end catch_all end"}) {
    EXPECT_EQ(in_function(code), "") << code;
  }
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
