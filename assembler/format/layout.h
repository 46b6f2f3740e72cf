#pragma once

#include <string>

#include "common/source.h"

namespace watc::format {

/// The tokens and comments of `source`, which has no syntax errors, with new space between them.
std::string lay_out(Source source);

}  // namespace watc::format
