#include "assembler/batches.h"

#include "assembler/binary/tool_sections.h"
#include "assembler/ir/addresses.h"
#include "assembler/text/code_parser.h"
#include "assembler/text/segment_parser.h"
#include "assembler/validate/features.h"
#include "assembler/validate/lints/engine_limits.h"
#include "assembler/validate/lints/function_linter.h"
#include "assembler/validate/module_validator.h"
#include "assembler/validate/relocatable.h"

namespace watc {
namespace {

/// Small enough for threads to finish together, and large enough that starting one costs nothing.
constexpr uint32_t kBatchBytes = 256 * 1024;
/// How many instructions are kept for the passes that are not always on. They fit the fastest
/// cache.
constexpr size_t kInstrsAtOnce = 384;
constexpr size_t kInstrsAtFirst = 32;

void add_to_batch(Batches& batches, ir::Slice Batch::* members, uint32_t position, Span extent) {
  const auto hull = [&](Span other) {
    return Span{std::min(other.begin, extent.begin), std::max(other.end, extent.end)};
  };
  if (batches.empty() || hull(batches.back().extent).size() >= kBatchBytes)
    batches.add() = {.extent = extent};
  Batch& batch = batches.back();
  ir::Slice& slice = batch.*members;
  if (slice.count++ == 0) slice.first = position;
  batch.extent = hull(batch.extent);
}

class BatchRunner {
 public:
  BatchRunner(const BatchContext& context, const Batch& batch, BatchResult& result)
      : context_(context),
        options_(context.options),
        result_(result),
        in_(context.input, context.declarations, parse_options(options_), result.findings, arena_,
            batch.extent.begin),
        parser_(in_),
        validator_(context.validation, result.findings.reporter),
        features_(context.validation, options_.features, options_.relocatable,
                  result.findings.reporter),
        // A body takes fewer bytes than its text, so only a long text must be encoded to check its
        // size.
        encodes_(options_.encode || (context.usage != nullptr &&
                                     batch.extent.size() > validate::kFunctionSizeLimit.most)) {
    if (options_.relocatable)
      relocatable_.emplace(context.validation, options_.features, result.findings.reporter);
    if (context.usage != nullptr)
      linter_.emplace(context.validation, *context.usage, result.findings.reporter);
  }

  void run_functions(std::span<const ir::FuncIdx> functions) {
    ir::Body body;
    body.code.instrs.room(kInstrsAtFirst);
    binary::FunctionEncoder encoder(binary::encoding_for(options_));
    const auto check_and_encode = [&, validates = options_.validate,
                                   encodes = encodes_](const ir::Instr& instr) {
      if (validates) validator_.check(instr);
      if (encodes) encoder.encode(instr, body.code);
    };
    for (const ir::FuncIdx function : functions) {
      parser_.begin_function(function, body);
      if (options_.validate) validator_.begin_function(body);
      if (linter_) linter_->begin_function(body);
      if (features_.has_work()) features_.begin_function(body);
      if (relocatable_) relocatable_->begin_function(body);
      if (encodes_) encoder.begin_function(body);
      for (bool more = true; more; body.code.instrs.clear()) {
        more = parser_.continue_function(body.code, kInstrsAtOnce, check_and_encode);
        if (features_.has_work()) features_.check(body.code);
        if (relocatable_) relocatable_->check(body.code);
        if (linter_) linter_->check(body);
      }
      const size_t size = encodes_ ? encoder.end_function() : 0;
      if (linter_) linter_->end_function(body, size);
    }
    result_.code = std::move(encoder).finish();
  }

  void run_data_segments(ir::Slice indices) {
    ir::DataSegment segment;
    for (ir::DataIdx index{indices.first}; index.value < indices.first + indices.count;
         ++index.value) {
      text::parse_data_segment(in_, parser_, index, segment);
      if (options_.validate) {
        validate::validate_data_segment(context_.validation, index, segment, validator_,
                                        result_.findings.reporter);
      }
      if (features_.has_work()) features_.check_data_segment(index, segment);
      if (relocatable_) {
        relocatable_->check_data_segment(index, segment);
        result_.data_extents.push_back({segment.bytes.size(), ir::fixed_address(segment)});
      }
      if (linter_) context_.usage->mark(index, segment);
      if (encodes_) binary::put(result_.data, segment);
    }
  }

 private:
  const BatchContext& context_;
  const Options& options_;
  BatchResult& result_;
  text::NameArena arena_;
  text::Context in_;
  text::CodeParser parser_;
  validate::CodeValidator validator_;
  validate::FeatureChecker features_;
  std::optional<validate::RelocatableChecker> relocatable_;
  bool encodes_;
  std::optional<validate::FunctionLinter> linter_;
};

}  // namespace

text::ParseOptions parse_options(const Options& options) {
  const bool needs_names = options.debug_names || options.dwarf;
  return {(needs_names && options.encode) || options.relocatable, options.occurrences};
}

Batches divide_into_batches(const text::Declarations& declarations) {
  const ir::Module& module = declarations.module;
  Batches batches;
  for (uint32_t i = 0; i < declarations.bodies.size(); ++i) {
    add_to_batch(batches, &Batch::functions, i, module.definition(declarations.bodies[i]).extent);
  }
  for (uint32_t i = 0; i < module.count(ir::Space::Data); ++i) {
    add_to_batch(batches, &Batch::data, i, module.definition(ir::DataIdx{i}).extent);
  }
  return batches;
}

void run_batch(const BatchContext& context, const Batch& batch, BatchResult& result) {
  BatchRunner runner(context, batch, result);
  if (batch.functions.count > 0)
    runner.run_functions(batch.functions.of(context.declarations.bodies));
  if (batch.data.count > 0) runner.run_data_segments(batch.data);
}

}  // namespace watc
