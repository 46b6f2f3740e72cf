#pragma once

#include <vector>

#include "assembler/options.h"
#include "common/diagnostic.h"
#include "common/rope.h"
#include "common/source.h"

namespace watc {

struct Assembly {
  /// Empty if there are errors, or if Options::encode is off.
  Rope binary;
  /// In source order.
  std::vector<Diagnostic> diagnostics;

  bool ok() const;
};

Assembly assemble(Source source, const Options& options = {});

}  // namespace watc
