#pragma once

#include "assembler/emit/entry.h"
#include "assembler/ir/describe.h"

namespace watc::emit {

/// As in the text, such as "func".
std::string_view keyword(ir::Space space);

Attribute reference(ir::Space space, uint32_t index);

/// The immediates of an instruction, with each name resolved to its index.
std::vector<Attribute> immediates_of(const ir::Instr& instr, const ir::Code& code,
                                     const ir::Describer& describe);

}  // namespace watc::emit
