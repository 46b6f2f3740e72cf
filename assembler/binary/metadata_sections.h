#pragma once

#include <optional>
#include <span>

#include "assembler/binary/code_encoder.h"
#include "assembler/ir/module.h"

// Custom sections that describe the module's own contents. Each is absent if it would be empty.
namespace watc::binary {

std::optional<ir::CustomSection> name_section(const ir::Module& module);
std::optional<ir::CustomSection> branch_hint_section(std::span<EncodedCode* const> code);

/// What the name section calls each member of a space of the module. It is empty for the unnamed.
std::vector<std::string_view> names_in(const ir::Module& module, ir::Space space);

}  // namespace watc::binary
