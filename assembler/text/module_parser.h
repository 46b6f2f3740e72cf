#pragma once

#include <span>

#include "assembler/text/declarations.h"

namespace watc::text {

/// The second pass: parses all that the outline found, except function bodies and data segments.
/// `implicit_types` are added first, for a text whose code has inline signatures of its own.
void parse_declarations(const Input& input, Declarations& declarations,
                        std::span<const SignatureUse> implicit_types, ParseOptions options,
                        Findings& findings);

}  // namespace watc::text
