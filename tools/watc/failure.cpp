#include "tools/watc/failure.h"

#include <system_error>

#include "assembler/report/printable.h"
#include "common/message.h"

namespace watc::cli {

void fail_to(std::string_view action, std::string_view path, std::string_view reason) {
  throw Failure(message("cannot {} '{}': {}", action, path, reason));
}

void fail_to(std::string_view action, std::string_view path, int error) {
  fail_to(action, path, std::generic_category().message(error));
}

std::string failure_line(std::string_view what) {
  return message("watc: error: {}\n", report::printable(what));
}

}  // namespace watc::cli
