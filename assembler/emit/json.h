#pragma once

#include <string>
#include <string_view>

#include "assembler/emit/entry.h"

// All the JSON that is emitted. It is plain ASCII, and bytes that are not UTF-8 become U+FFFD.
namespace watc::emit {

std::string to_json(const Field& field);

std::string source_map_json(std::string_view source, std::string mappings);

}  // namespace watc::emit
