#pragma once

#include <string>

#include "assembler/ir/indices.h"
#include "common/message.h"
#include "common/span.h"

/// Names for the mistakes that show in more than one stage. Reports are linked by them.
namespace watc::mistake {

/// The declaration of a function lacks a parameter, or that of a struct a field.
inline std::string undeclared(ir::Space space, uint32_t owner) {
  return message("undeclared {} of {}", ir::noun(space), owner);
}

/// The row that starts one of the function's blocks is lost, and its label with it.
inline std::string lost_opener(uint32_t function) { return message("opener in {}", function); }

/// What comes just before the token at `offset` is wrong, so that the token is misread.
inline std::string before_token(Offset offset) { return message("before {}", offset); }

}  // namespace watc::mistake
