#pragma once

#include "common/reporter.h"
#include "common/source.h"

namespace watc::text {

/// Reports a file that is not UTF-8 text at all, for which other errors would only be noise.
/// Returns whether it is worth parsing.
bool check_is_text(Source source, Reporter& reporter);

}  // namespace watc::text
