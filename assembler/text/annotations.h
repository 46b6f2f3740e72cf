#pragma once

#include "assembler/ir/module.h"
#include "assembler/text/parser.h"

namespace watc::text {

/// Parses the `@custom`, `@producers` or `@dylink.0` annotation that comes next.
ir::CustomSection parse_custom_section(Parser& in);

}  // namespace watc::text
