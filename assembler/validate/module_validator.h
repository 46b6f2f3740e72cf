#pragma once

#include "assembler/validate/code_validator.h"
#include "assembler/validate/context.h"

namespace watc::validate {

/// Checks all of a module but its function bodies and data segments.
void validate_declarations(const Context& context, Reporter& reporter);

void validate_data_segment(const Context& context, ir::DataIdx index,
                           const ir::DataSegment& segment, CodeValidator& code, Reporter& reporter);

}  // namespace watc::validate
