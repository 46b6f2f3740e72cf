#pragma once

#include "tools/watc/arguments.h"
#include "tools/watc/failure.h"

namespace watc::cli {

Status run_assemble(const Arguments& arguments);
Status run_check(const Arguments& arguments);
Status run_fix(const Arguments& arguments);
Status run_format(const Arguments& arguments);
Status run_explain(const Arguments& arguments);

}  // namespace watc::cli
