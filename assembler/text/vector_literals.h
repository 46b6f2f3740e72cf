#pragma once

#include <array>
#include <cstdint>

#include "assembler/text/parser.h"

namespace watc::text {

using Lanes = std::array<uint8_t, 16>;

/// The shape and the numbers of a `v128.const`.
Lanes parse_vector(Parser& in);
Lanes parse_shuffle(Parser& in);
uint8_t parse_lane(Parser& in);

}  // namespace watc::text
