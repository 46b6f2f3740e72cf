#pragma once

#include "assembler/binary/code_encoder.h"
#include "assembler/options.h"
#include "assembler/text/declarations.h"
#include "assembler/validate/context.h"
#include "assembler/validate/lints/usage.h"

namespace watc {

/// Consecutive function bodies and data segments, for one thread to take through all the stages.
/// How a module is divided depends on its text alone.
struct Batch {
  /// Positions in Declarations::bodies.
  ir::Slice functions{};
  ir::Slice data{};
  /// From the first of them to the last.
  Span extent;
};

struct BatchResult {
  // Not defaulted, as a vector would then fill the unused room of each buffer with zeros.
  BatchResult() {}  // NOLINT(modernize-use-equals-default)
  text::Findings findings;
  binary::EncodedCode code;
  Rope data;
  std::vector<binary::DataExtent> data_extents;
};

/// What the batches of a module share.
struct BatchContext {
  const text::Input& input;
  const text::Declarations& declarations;
  const validate::Context& validation;
  const Options& options;
  /// Null unless warnings are wanted.
  validate::Usage* usage;
};

text::ParseOptions parse_options(const Options& options);

using Batches = Buffer<Batch, 2>;

Batches divide_into_batches(const text::Declarations& declarations);

/// `result` must be empty.
void run_batch(const BatchContext& context, const Batch& batch, BatchResult& result);

}  // namespace watc
