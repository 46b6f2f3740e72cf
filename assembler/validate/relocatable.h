#pragma once

#include <vector>

#include "assembler/validate/context.h"

namespace watc::validate {

/// Reports what a linker would get wrong in an object, and what binary/object.h cannot put in
/// other terms. FeatureChecker reports the features that the object format lacks altogether.
class RelocatableChecker {
 public:
  RelocatableChecker(const Context& context, ir::FeatureSet features, Reporter& reporter);

  /// It needs Module::debug_names.
  void check_declarations();
  void check_data_segment(ir::DataIdx index, const ir::DataSegment& segment);
  void begin_function(const ir::Body& body);
  void check(const ir::Code& code);

 private:
  Report& refuse(Span span, std::string_view what, std::string_view why);
  void require(ir::Feature feature, Span span, std::string_view what);

  void check_types();
  void check_declared_type(ir::ValType type, Span span);
  void check_type_in_code(ir::ValType type, Span span);
  void check_globals();
  void check_elem_segments();
  void check_imports();
  void check_address_imports();
  void check_exports();

  const ir::Module& module_;
  const ir::Describer& describe_;
  ir::FeatureSet features_;
  Reporter& reporter_;
  /// By imported global.
  std::vector<bool> is_address_;
};

}  // namespace watc::validate
