#pragma once

#include "assembler/binary/module_encoder.h"
#include "assembler/options.h"
#include "common/source.h"

// What the options ask of the binary.
namespace watc::binary {

Encoding encoding_for(const Options& options);

/// Writes the whole binary, with the sections for debuggers and linkers. It takes custom sections
/// out of `module`, and fills in `layout` if an option needs it.
void encode_module(Source source, ir::Module& module, const EncodedParts& parts,
                   const Options& options, unsigned threads, Layout& layout, Rope& out);

}  // namespace watc::binary
