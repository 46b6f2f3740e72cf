#pragma once

#include <string>

#include "assembler/text/input.h"
#include "assembler/text/token.h"
#include "common/buffer.h"
#include "common/reporter.h"

namespace watc::text {

/// Appends the bytes that a string token stands for. A broken token stands for its own text.
/// Returns whether the string is well formed.
bool decode_string(const Input& input, const Token& string, Bytes& out, Reporter& reporter);

/// The text of a string that must decode to UTF-8.
std::string decode_name(const Input& input, const Token& string, Reporter& reporter);

}  // namespace watc::text
