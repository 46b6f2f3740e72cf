#include "assembler/report/explain.h"
#include "tools/watc/codes.h"
#include "tools/watc/commands.h"
#include "tools/watc/output_file.h"

namespace watc::cli {

Status run_explain(const Arguments& arguments) {
  if (arguments.markdown) {
    print_to_stdout(report::reference_page());
  } else if (arguments.code.empty()) {
    print_to_stdout(report::list_codes());
  } else {
    print_to_stdout(report::explain(kind_with_code(arguments.code)));
  }
  return Status::Success;
}

}  // namespace watc::cli
