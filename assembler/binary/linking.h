#pragma once

#include <optional>
#include <vector>

#include "assembler/binary/module_encoder.h"

namespace watc::binary {

/// The "linking" and "reloc.CODE" sections of an object, as Linking.md of
/// WebAssembly/tool-conventions describes them.
std::vector<AddedSection> linking_sections(const ir::Module& module, const Layout& layout,
                                           const Encoding& encoding);

/// The payload of "target_features", if the linker would refuse the object without it.
std::optional<Bytes> target_features(const ir::Module& module);

}  // namespace watc::binary
