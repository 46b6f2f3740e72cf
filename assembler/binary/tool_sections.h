#pragma once

#include "assembler/binary/module_encoder.h"
#include "assembler/options.h"
#include "common/source.h"

// What the options ask of the binary.
namespace watc::binary {

Encoding encoding_for(const Options& options);

/// The whole binary, with the sections for debuggers and linkers. It takes custom sections out of
/// `module`, and fills in `layout` if an option needs it.
Rope encode_module(Source source, ir::Module& module, const EncodedParts& parts,
                   const Options& options, unsigned threads, Layout& layout);

}  // namespace watc::binary
