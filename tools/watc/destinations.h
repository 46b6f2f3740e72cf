#pragma once

#include <string>

#include "tools/watc/arguments.h"

namespace watc::cli {

/// Where the results of assembling one input go. Those that are not written are empty.
struct Destinations {
  /// The binary, or with --emit the listing.
  std::string output;
  std::string source_map;
};

Destinations destinations_of(const Arguments& arguments, const std::string& input);

/// Throws Failure, before anything is written, if outputs would destroy an input or each other, or
/// if a binary would go to a terminal.
void refuse_harmful_destinations(const Arguments& arguments);

}  // namespace watc::cli
