#pragma once

#include <vector>

#include "assembler/binary/code_encoder.h"
#include "assembler/ir/module.h"
#include "common/rope.h"

namespace watc::binary {

/// The function bodies and data segments of a module, already encoded, in order.
struct EncodedParts {
  std::vector<EncodedCode> code;
  std::vector<Bytes> data;
};

Rope encode_module(const ir::Module& module, EncodedParts parts);

}  // namespace watc::binary
