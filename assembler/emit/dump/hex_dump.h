#pragma once

#include <string>

#include "assembler/analysis.h"

namespace watc::emit {

/// The bytes of `binary`, which `analysis` has encoded, each field beside its name and value.
std::string hex_dump(const Analysis& analysis, const Options& options, const Rope& binary);

}  // namespace watc::emit
