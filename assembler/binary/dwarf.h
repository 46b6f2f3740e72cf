#pragma once

#include <string_view>
#include <vector>

#include "assembler/binary/module_encoder.h"
#include "assembler/binary/source_positions.h"

namespace watc::binary {

/// DWARF 4: one unit, with a subprogram for each function and a row for each instruction.
/// `directory` is where a relative `path` starts.
std::vector<AddedSection> dwarf_sections(const TracedModule& traced, std::string_view path,
                                         std::string_view directory);

}  // namespace watc::binary
