#pragma once

#include "assembler/report/render.h"
#include "tools/watc/arguments.h"

namespace watc::cli {

/// What the command line leaves open is settled by who seems to be reading standard error.
report::Style choose_style(const Arguments& arguments);

}  // namespace watc::cli
