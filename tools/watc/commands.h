#pragma once

#include "tools/watc/arguments.h"
#include "tools/watc/failure.h"

namespace watc::cli {

Status run_assemble(const Arguments& arguments);
Status run_check(const Arguments& arguments);

}  // namespace watc::cli
