// From text to IR, with no validator or encoder in between.

#include <gmock/gmock.h>

#include "assembler/text/code_parser.h"
#include "assembler/text/module_parser.h"
#include "assembler/text/outline.h"
#include "assembler/text/segment_parser.h"
#include "common/bytes.h"
#include "tests/support/assembled.h"

namespace watc::text {
namespace {

using ir::Op;
using ir::Space;

class Parsed {
 public:
  explicit Parsed(std::string_view text) : buffer_(text), input_{buffer_.source()} {
    GroupIndex groups;
    parse_outline(input_, groups, declarations_, {}, findings_);
    parse_declarations(input_, declarations_, {}, {}, findings_);
  }
  Parsed(const Parsed&) = delete;
  Parsed& operator=(const Parsed&) = delete;
  ~Parsed() { EXPECT_EQ(support::codes_of(std::move(findings_.reporter).finish()), ""); }

  const ir::Module& module() const { return declarations_.module; }
  std::string_view text(Span span) const { return input_.source[span]; }

  /// The last function, parsed `step` instructions at a time.
  ir::Body body(size_t step = 1000) {
    Context in(input_, declarations_, {}, findings_, arena_, 0);
    CodeParser parser(in);
    ir::Body body;
    parser.begin_function(declarations_.bodies.back(), body);
    while (parser.continue_function(body.code, step)) {
    }
    return body;
  }

  ir::DataSegment data(uint32_t index) {
    Context in(input_, declarations_, {}, findings_, arena_, 0);
    CodeParser parser(in);
    ir::DataSegment segment;
    parse_data_segment(in, parser, ir::DataIdx{index}, segment);
    return segment;
  }

 private:
  SourceBuffer buffer_;
  Input input_;
  Findings findings_;
  NameArena arena_;
  Declarations declarations_;
};

std::string names(const ir::Code& code) {
  std::string list;
  for (const ir::Instr& instr : code.instrs)
    list.append(list.empty() ? "" : " ").append(ir::info(instr.op).name);
  return list;
}

TEST(Parser, ReadsTypeDefinitions) {
  const Parsed parsed(R"(
    (type $f (func (param i32 i64) (param $x f32) (result (ref null $f))))
    (rec (type $s (sub (struct (field $a (mut i8)) (field v128 (ref $t)))))
         (type $t (sub final $s (array i16)))))");
  const std::vector<ir::SubType>& types = parsed.module().types;
  ASSERT_EQ(types.size(), 3U);
  EXPECT_EQ(types[0].signature,
            (ir::Signature{{ir::kI32, ir::kI64, ir::kF32, ir::ref_null(ir::TypeIdx{0})}, 3}));
  EXPECT_FALSE(types[1].is_final);
  ASSERT_EQ(types[1].fields.size(), 3U);
  EXPECT_TRUE(types[1].fields[0].is_mutable);
  EXPECT_EQ(types[1].fields[0].type, ir::kI8);
  EXPECT_EQ(types[1].fields[2].type, ir::ref(ir::TypeIdx{2}));
  EXPECT_EQ(types[2].composite, ir::Composite::Array);
  EXPECT_THAT(types[2].supertypes, testing::ElementsAre(ir::TypeIdx{1}));
  const ir::RecGroup group = parsed.module().rec_groups[1];
  EXPECT_EQ(std::tuple(group.first, group.count, group.is_explicit), std::tuple(1U, 2U, true));
}

TEST(Parser, ReadsImportsExportsAndLimits) {
  const Parsed parsed(R"((module
    (export "late" (func $g))
    (import "env" "f" (func))
    (memory (export "m") (import "env" "m") i64 1 2 shared)
    (func $g) (table 3 externref) (start $g)))");
  const ir::Module& module = parsed.module();
  ASSERT_EQ(module.imports.size(), 2U);
  EXPECT_EQ(module.imports[1].module + "." + module.imports[1].name, "env.m");
  EXPECT_EQ(module.import_count(Space::Func), 1U);
  ASSERT_EQ(module.exports.size(), 2U);
  EXPECT_EQ(module.exports[0].index, 1U);
  EXPECT_EQ(module.exports[1].space, Space::Memory);
  EXPECT_EQ(module.memories[0].limits.address, ir::kI64);
  EXPECT_EQ(module.memories[0].limits.max, 2U);
  EXPECT_TRUE(module.memories[0].shared);
  EXPECT_EQ(module.tables.at(0).type.limits.max, std::nullopt);
  EXPECT_EQ(module.start.value().index, ir::FuncIdx{1});
  EXPECT_EQ(parsed.text(module.definition(ir::FuncIdx{1}).extent), "(func $g)");
  EXPECT_EQ(parsed.text(module.definition(ir::FuncIdx{1}).head), "$g");
}

TEST(Parser, ReadsSegments) {
  Parsed parsed(R"(
    (func $f) (table 1 funcref) (table $t 1 funcref) (memory 1) (memory $m 1)
    (elem (table $t) (i32.const 0) func $f $f)
    (elem declare funcref (ref.func $f) (item ref.null func))
    (data (memory $m) (offset i32.const 4) "a" "\62") (data "passive"))");
  const std::vector<ir::ElemSegment>& elems = parsed.module().elems;
  ASSERT_EQ(elems.size(), 2U);
  EXPECT_EQ(elems[0].table, ir::TableIdx{1});
  EXPECT_EQ(elems[0].functions.size(), 2U);
  EXPECT_EQ(elems[1].mode, ir::SegmentMode::Declarative);
  EXPECT_EQ(names(elems[1].expressions), "ref.func end ref.null end");
  const ir::DataSegment active = parsed.data(0);
  EXPECT_EQ(active.memory, ir::MemIdx{1});
  EXPECT_EQ(names(active.offset), "i32.const end");
  EXPECT_EQ(as_text(active.bytes.view()), "ab");
  EXPECT_EQ(parsed.data(1).mode, ir::SegmentMode::Passive);
}

TEST(Parser, FlattensFoldedInstructionsInStepsOfAnySize) {
  Parsed parsed(R"((func
    (if (i32.eqz (i32.const 1)) (then (drop (f32.neg (f32.const 1)))) (else loop (nop) end))
    (try (do) (catch_all nop))))");
  for (const size_t step : {1U, 2U, 1000U}) {
    EXPECT_EQ(names(parsed.body(step).code),
              "i32.const i32.eqz if f32.const f32.neg drop else loop nop end end "
              "try catch_all nop end end");
  }
}

TEST(Parser, AnInstructionSpansItsImmediatesButNotItsOperands) {
  Parsed parsed("(memory 1) (func (i64.load offset=8 align=2 (i32.const -1)))");
  const ir::Body body = parsed.body();
  ASSERT_EQ(names(body.code), "i32.const i64.load end");
  EXPECT_EQ(body.code.instrs[0].integer, -1);
  const ir::Instr& load = body.code.instrs[1];
  EXPECT_EQ(parsed.text(load.span), "i64.load offset=8 align=2");
  EXPECT_TRUE(load.folded);
  EXPECT_EQ(load.memarg.offset, 8U);
  EXPECT_EQ(load.memarg.align_log2, 1);
}

TEST(Parser, LocalsFollowParametersThatOnlyTheTypeGives) {
  Parsed parsed("(func (type $t) (local $x f32) local.get $x) (type $t (func (param i32 i64)))");
  const ir::Body body = parsed.body();
  EXPECT_EQ(body.param_count, 2U);
  EXPECT_EQ(body.locals[1].type, ir::kI64);
  EXPECT_EQ(body.code.instrs[0].local, ir::LocalIdx{2});
}

TEST(Parser, LabelsCountOutwardsAndTheInnerOneShadows) {
  Parsed parsed("(func block $a block $b block $a br_table $a $b 3 end br $a end end)");
  const ir::Code code = parsed.body().code;
  EXPECT_THAT(code.labels, testing::ElementsAre(ir::LabelIdx{0}, ir::LabelIdx{1}, ir::LabelIdx{3}));
  ASSERT_EQ(code.instrs[5].op, Op::Br);
  EXPECT_EQ(code.instrs[5].label, ir::LabelIdx{1});
}

TEST(Parser, ALabelIsNotInScopeInItsConditionOrItsCatches) {
  Parsed parsed(R"((func (block $l (block
    (if $l (br $l) (then (br $l)))
    (try_table $l (catch_all $l))))))");
  const ir::Code code = parsed.body().code;
  ASSERT_EQ(names(code), "block block br if br end try_table end end end end");
  EXPECT_EQ(code.instrs[2].label, ir::LabelIdx{1});
  EXPECT_EQ(code.instrs[4].label, ir::LabelIdx{0});
  EXPECT_EQ(code.catches[0].label, ir::LabelIdx{1});
}

TEST(Parser, ABranchHintBelongsToTheOperatorAndNotItsOperand) {
  Parsed parsed(R"((func (@metadata.code.branch_hint "\01") (br_if 0 (br_if 0))))");
  const ir::Code code = parsed.body().code;
  EXPECT_EQ(code.instrs[0].hint, ir::BranchHint::None);
  EXPECT_EQ(code.instrs[1].hint, ir::BranchHint::Likely);
}

}  // namespace
}  // namespace watc::text
