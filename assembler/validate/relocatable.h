#pragma once

#include <vector>

#include "assembler/validate/context.h"

// Reports what a linker would drop from an object, or move without mending its uses.
// FeatureChecker reports the features that the object format lacks altogether.
namespace watc::validate {

void check_relocatable(const Context& context, Reporter& reporter);

class RelocatableCodeChecker {
 public:
  RelocatableCodeChecker(const Context& context, Reporter& reporter);

  void check(const ir::Code& code);

 private:
  const Context& context_;
  Reporter& reporter_;
  /// By function.
  std::vector<bool> exported_;
};

}  // namespace watc::validate
