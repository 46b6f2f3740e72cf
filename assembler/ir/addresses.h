#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>

#include "assembler/ir/module.h"

// How a text speaks of addresses that a linker chooses. As in DynamicLinking.md of
// WebAssembly/tool-conventions, it imports each as a global from "GOT.mem" or "GOT.func".
namespace watc::ir {

/// Data or Func, if the import stands for the address of one.
std::optional<Space> addressed_space(const Import& import);

/// The members of a space by the names of their imports and exports, and by their own.
std::unordered_map<std::string_view, uint32_t> members_by_name(const Module& module, Space space);

/// Where an active segment starts, if its offset is a plain number.
std::optional<uint64_t> fixed_address(const DataSegment& segment);

/// Whether a linker would get the global's initial value wrong: it renumbers nothing there, and
/// reads no GC.
bool needs_constructor(const Global& global);

}  // namespace watc::ir
