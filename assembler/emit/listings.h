#pragma once

#include <string>

#include "assembler/analysis.h"

namespace watc::emit {

/// The tokens and comments as they are written, before any repair.
std::string list_tokens(Source source, ListingFormat format);

/// The module's declarations by kind, each with its instructions. There must be no errors.
std::string list_ir(const Analysis& analysis, ListingFormat format);

}  // namespace watc::emit
