#pragma once

#include <string>
#include <string_view>

namespace watc::report {

/// As `diff -u` writes it, with characters that are not printable replaced. Empty if the texts are
/// equal. It takes linear time, and is short if no row moves, as after fixes.
std::string unified_diff(std::string_view name, std::string_view before, std::string_view after);

}  // namespace watc::report
