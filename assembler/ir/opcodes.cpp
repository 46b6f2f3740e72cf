#include "assembler/ir/opcodes.h"

#include "assembler/ir/signature_notation.h"

namespace watc::ir {

constexpr std::array<OpInfo, kOpCount + 1> kOpTable{{
#define WATC_OP(op, name, prefix, opcode, immediate, width, signature, feature) \
  {Immediate::immediate,                                                        \
   Feature::feature,                                                            \
   width,                                                                       \
   prefix,                                                                      \
   opcode,                                                                      \
   parse_signature(signature),                                                  \
   name,                                                                        \
   signature},
#include "assembler/ir/opcodes.def"
    {Immediate::None, Feature::Core, 0, 0, 0, parse_signature("t1* -> t2*"), "<error>", ""},
}};

}  // namespace watc::ir
