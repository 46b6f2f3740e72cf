#pragma once

#include "assembler/validate/context.h"

namespace watc::validate {

/// Reports the use of features that are off. It is a pass of its own, which runs only if some are.
/// All the uses of one feature in one function or declaration count as one mistake.
class FeatureChecker {
 public:
  /// A relocatable object must also do without the features that linkers lack.
  FeatureChecker(const Context& context, ir::FeatureSet features, bool relocatable,
                 Reporter& reporter);

  bool has_work() const { return !usable_.has_all(); }

  void check_declarations();
  void check_data_segment(ir::DataIdx index, const ir::DataSegment& segment);
  void begin_function(const ir::Body& body);
  void check(const ir::Code& code);

 private:
  /// `what` is called only for an error.
  template <class What>
  void require(ir::Feature feature, Span span, What what);
  void require(ir::Feature feature, Span span, const char* what);
  void report(ir::Feature feature, Span span, std::string_view what);

  Span enter(ir::Space space, uint32_t index);
  void check_type(ir::ValType type, Span span);
  void check_definition(ir::TypeIdx index);
  void check_table(ir::TableIdx index);
  void check_memory(ir::MemIdx index);
  void check_elem(ir::ElemIdx index);
  void check_shared_global(ir::Space space, uint32_t index, Span span);
  void check_constants(const ir::Code& code);
  void check_immediate(const ir::Instr& instr, const ir::Code& code);

  const ir::Module& module_;
  const ir::Describer& describe_;
  Reporter& reporter_;
  ir::FeatureSet enabled_;
  ir::FeatureSet usable_;
  /// The start of the function or declaration being checked.
  Offset field_ = 0;
};

}  // namespace watc::validate
