#pragma once

#include <string_view>
#include <vector>

#include "assembler/binary/module_encoder.h"
#include "assembler/binary/source_positions.h"
#include "assembler/options.h"

// What the options ask of the binary.
namespace watc::binary {

Encoding encoding_for(const Options& options);

/// The sections for debuggers and linkers.
std::vector<AddedSection> tool_sections(const TracedModule& traced, const Options& options);

/// Whether those take the place of a custom section in the text. A disassembly may carry ones that
/// describe the binary which it came from.
bool is_superseded(std::string_view name, const Options& options);

}  // namespace watc::binary
