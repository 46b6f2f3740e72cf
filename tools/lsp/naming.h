#pragma once

#include <string>

#include "tools/lsp/snapshot.h"

/// What must be known before a name is written into the text.
namespace watc::lsp {

/// What an identifier stands for, since `$a` and `$"a"` are one name. Empty unless `spelling` is
/// exactly one identifier.
std::string decoded(std::string_view spelling);

/// In the old `(data 0 (i32.const 0))`, a name in place of the index would name the segment.
bool must_stay_a_number(const Snapshot& snapshot, const text::Occurrence& use);

}  // namespace watc::lsp
