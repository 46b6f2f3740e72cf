#pragma once

#include <string_view>

#include "common/reporter.h"

namespace watc::cli {

/// The kind of diagnostic that the user named, with or without the brackets. Throws Failure.
const DiagnosticKind& kind_with_code(std::string_view code);

}  // namespace watc::cli
