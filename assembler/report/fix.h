#pragma once

#include <span>
#include <string>
#include <vector>

#include "assembler/options.h"
#include "common/diagnostic.h"
#include "common/source.h"

namespace watc::report {

struct Edited {
  std::string text;
  size_t edit_count = 0;
};

/// Applies the fixes that are certain, each whole or, if it touches an earlier one, not at all.
Edited apply_certain_fixes(Source source, std::span<const Diagnostic> diagnostics);

struct Fixed {
  SourceBuffer text;
  size_t edit_count = 0;
  /// What is still wrong with `text`.
  std::vector<Diagnostic> diagnostics;
};

/// Checks and fixes until no certain fix is left, since one mistake can hide another.
Fixed fix(Source source, Options options = {});

}  // namespace watc::report
