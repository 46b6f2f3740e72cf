#pragma once

#include <optional>
#include <span>

#include "assembler/binary/code_encoder.h"
#include "assembler/ir/module.h"

// Custom sections that describe the module's own contents.
namespace watc::binary {

/// The payload, which is empty if nothing has a name.
Bytes name_section(const ir::Module& module);
/// Absent if there are no hints.
std::optional<ir::CustomSection> branch_hint_section(std::span<EncodedCode* const> code);

/// What the name section calls each member of a space of the module. It is empty for the unnamed.
std::vector<std::string_view> names_in(const ir::Module& module, ir::Space space);

}  // namespace watc::binary
