#pragma once

#include <span>
#include <vector>

#include "assembler/binary/common_instructions.h"
#include "assembler/binary/encoding.h"
#include "assembler/binary/layout.h"
#include "assembler/ir/module.h"
#include "common/rope.h"

namespace watc::binary {

struct PlacedHint {
  ir::FuncIdx function;
  /// From the start of the function's locals.
  uint32_t offset;
  ir::BranchHint hint;
};

/// The entries of the code section for a run of functions, and what other sections need to know.
struct EncodedCode {
  Bytes bytes;
  std::vector<PlacedHint> hints;
  bool needs_data_count = false;
  /// Empty unless the encoding is traced.
  CodeMap map;
};

/// Encodes functions one after another. Each may come in several parts.
class FunctionEncoder {
 public:
  explicit FunctionEncoder(const Encoding& encoding = {}) : encoding_(encoding) {}

  void begin_function(const ir::Body& body);
  /// `code` has the lists that `instr` refers to.
  void encode(const ir::Instr& instr, const ir::Code& code) {
    const bool is_recorded = encoding_.traced || instr.hint != ir::BranchHint::None;
    if (is_recorded || !put_if_common(body_, instr)) [[unlikely]]
      encode_and_record(instr, code);
  }
  void encode(const ir::Code& code);
  /// Returns the size of the body.
  size_t end_function();

  EncodedCode finish() && { return std::move(result_); }

 private:
  void encode_and_record(const ir::Instr& instr, const ir::Code& code);
  void place_function();

  Encoding encoding_;
  ir::FuncIdx function_{0};
  /// The function so far. Its size comes first in the section, and is not known until its end.
  Bytes body_;
  EncodedCode result_;
};

/// Appends constant expressions.
void put(Bytes& out, const ir::Code& code);

/// Appends an entry of the data section, and takes the segment's bytes.
void put(Rope& section, ir::DataSegment& segment);

}  // namespace watc::binary
