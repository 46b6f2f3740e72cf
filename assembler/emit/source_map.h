#pragma once

#include <string>
#include <string_view>

#include "assembler/binary/source_positions.h"

namespace watc::emit {

/// A source map of version 3 whose one generated row has a column for each byte of the binary.
/// `source` is the URL of the text.
std::string source_map(const binary::TracedModule& traced, std::string_view source);

}  // namespace watc::emit
