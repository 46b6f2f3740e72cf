#pragma once

#include <array>

#include "assembler/emit/entry.h"
#include "assembler/ir/describe.h"

namespace watc::emit {

/// As in the text, such as "func".
std::string_view keyword(ir::Space space);
std::string_view keyword(ir::Composite composite);

/// By ir::CatchKind.
inline constexpr auto kCatchKeywords =
    std::to_array<std::string_view>({"catch", "catch_ref", "catch_all", "catch_all_ref"});

/// The shortest literal with these bits.
std::string f32_literal(uint64_t bits);
std::string f64_literal(uint64_t bits);

Attribute reference(ir::Space space, uint32_t index);

/// The immediates of an instruction, with each name resolved to its index.
std::vector<Attribute> immediates_of(const ir::Instr& instr, const ir::Code& code,
                                     const ir::Describer& describe);

}  // namespace watc::emit
