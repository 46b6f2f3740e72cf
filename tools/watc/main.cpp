#include "tools/lsp/server.h"
#include "tools/watc/commands.h"
#include "tools/watc/output_file.h"

namespace watc::cli {
namespace {

Status run(const Arguments& arguments) {
  switch (arguments.command) {
    case Command::Assemble: return run_assemble(arguments);
    case Command::Check: return run_check(arguments);
    case Command::Fix: return run_fix(arguments);
    case Command::Format: return run_format(arguments);
    case Command::Explain: return run_explain(arguments);
    case Command::Lsp: return static_cast<Status>(lsp::serve());
    case Command::Print: break;
  }
  print_to_stdout(arguments.text);
  return Status::Success;
}

Status run_command_line(std::span<const char* const> words) {
  try {
    return run(parse_arguments(words));
  } catch (const std::bad_alloc&) {
    print_to_stderr("watc: error: out of memory\n");
  } catch (const std::exception& failure) {
    print_to_stderr(failure_line(failure.what()));
  }
  return Status::Trouble;
}

}  // namespace
}  // namespace watc::cli

int main(int argc, char** argv) {
  return static_cast<int>(watc::cli::run_command_line({argv, static_cast<size_t>(argc)}));
}
