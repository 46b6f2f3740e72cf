#pragma once

#include <string>

#include "assembler/analysis.h"

namespace watc::emit {

/// The bytes of `binary`, which `analysis` has encoded, each stretch beside what it means.
std::string hex_dump(const Analysis& analysis, const Rope& binary);

}  // namespace watc::emit
