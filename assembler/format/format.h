#pragma once

#include <string>
#include <vector>

#include "common/diagnostic.h"
#include "common/source.h"

namespace watc::format {

struct Formatted {
  /// Empty if there are diagnostics.
  std::string text;
  /// The syntax errors, in source order.
  std::vector<Diagnostic> diagnostics;

  bool ok() const { return diagnostics.empty(); }
};

/// Lays out a text in watc's one style. Only white space changes. Errors in names and types are no
/// obstacle, and are not reported.
Formatted format(Source source);

}  // namespace watc::format
