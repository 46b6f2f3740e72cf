#pragma once

#include <string>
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
  /// JSON, if there is a binary and Options::source_map_url is set.
  std::string source_map;
  /// What Options::listing asks for. Only tokens are listed if there are errors.
  std::string listing;

  bool ok() const;
};

Assembly assemble(Source source, const Options& options = {});

}  // namespace watc
