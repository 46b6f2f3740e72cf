#pragma once

#include <map>
#include <optional>
#include <vector>

#include "assembler/validate/context.h"
#include "assembler/validate/lints/usage.h"
#include "common/name_table.h"

namespace watc::validate {

/// Warns about function bodies, and marks what they use. Each body may come in several parts.
class FunctionLinter {
 public:
  FunctionLinter(const Context& context, Usage& usage, Reporter& reporter)
      : context_(context), source_(context.describe.source()), usage_(usage), reporter_(reporter) {}

  void begin_function(const ir::Body& body);
  /// Reads the instructions that `body` has now.
  void check(const ir::Body& body);
  /// `size` is that of the encoded body, or zero if it is known to be small.
  void end_function(const ir::Body& body, size_t size);

 private:
  struct LocalUse {
    bool is_used = false;
    bool is_read = false;
  };

  struct Block {
    Span label;
    /// Where its first instruction starts.
    Offset start = 0;
    bool is_target = false;
    /// The entry of its label in `labels_`, and that entry's value outside the block.
    uint32_t entry = 0;
    uint32_t shadowed = NameTable::kAbsent;
    /// Whether all of the block's current arm is known to be dead, and so has been reported.
    bool is_dead = false;
    bool starts_dead = false;
  };

  void mark_local(const ir::Instr& instr);
  void mark(ir::LabelIdx label);
  template <class Other>
  void mark(Other reference) {
    usage_.mark(reference);
  }
  void check_reachable(const ir::Instr& instr);
  void check_catches(const ir::Instr& instr, const ir::Code& code);
  /// `tag` is empty for a clause that catches all. Returns the warning, if there is one.
  Report* check_catch(Offset block, std::optional<ir::TagIdx> tag, Span clause);
  void open_block(Offset start, Span label);
  void close_block();

  const Context& context_;
  Source source_;
  Usage& usage_;
  Reporter& reporter_;
  std::vector<LocalUse> locals_;
  std::vector<Block> blocks_;
  size_t blocks_started_ = 0;
  /// From a label to the position in `blocks_` of the innermost block that has it.
  NameTable labels_;
  /// The first catch clause for each block and tag.
  std::map<std::pair<Offset, std::optional<uint32_t>>, Span> catches_;
  /// The previous instruction, if nothing can run after it.
  std::optional<Span> exit_;
};

}  // namespace watc::validate
