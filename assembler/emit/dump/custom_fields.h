#pragma once

#include "assembler/emit/dump/fields.h"
#include "assembler/options.h"

namespace watc::emit {

/// Names the fields in the payload of the custom section `name`. One that watc knows nothing of
/// is shown as characters, and so are DWARF and relocations that watc has not written itself.
void name_custom_fields(Fields& in, std::string_view name, const Options& options);

/// Of a section that `-g` writes.
void name_dwarf_fields(Fields& in, std::string_view name);

}  // namespace watc::emit
