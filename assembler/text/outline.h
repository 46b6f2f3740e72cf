#pragma once

#include "assembler/text/declarations.h"
#include "assembler/text/group_index.h"

namespace watc::text {

/// The first pass: lists the module's fields, numbers what they define and binds their names, so
/// that later passes can resolve any name at once. It skips all else. `declarations` must be empty.
void parse_outline(const Input& input, GroupIndex& groups, Declarations& declarations,
                   ParseOptions options, Findings& findings);

/// Whether a group that starts with `inner` can stand anywhere inside the field `field`.
bool may_nest(Keyword field, Keyword inner);

/// The space of the group that comes next, if that is a kind of thing to import or export.
std::optional<ir::Space> extern_space(Parser& in);

}  // namespace watc::text
