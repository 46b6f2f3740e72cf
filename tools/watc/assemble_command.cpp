#include <filesystem>
#include <map>

#include "assembler/assemble.h"
#include "common/bytes.h"
#include "common/message.h"
#include "tools/watc/commands.h"
#include "tools/watc/job.h"
#include "tools/watc/output_file.h"

namespace watc::cli {
namespace {

/// Without -o, the input's base name with `.wasm` in the current folder.
std::string output_path(const Arguments& arguments, const std::string& input) {
  if (!arguments.output.empty()) return arguments.output;
  if (input == kStandardStream) return input;
  return std::filesystem::path(input).filename().replace_extension(".wasm");
}

/// What tells a regular file from all others, whatever path or link leads to it.
using FileIdentity = std::pair<dev_t, ino_t>;

std::optional<FileIdentity> identify(const std::string& path, int standard_stream) {
  struct stat status{};
  const int result =
      path == kStandardStream ? fstat(standard_stream, &status) : stat(path.c_str(), &status);
  if (result != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return FileIdentity(status.st_dev, status.st_ino);
}

/// Refuses, before anything is written, outputs that would destroy an input or each other.
void refuse_collisions(const Arguments& arguments) {
  if (!arguments.output.empty() && arguments.inputs.size() > 1) {
    throw Failure("-o names one output, but there are several inputs; leave it out");
  }
  std::map<FileIdentity, std::string_view> inputs;
  for (const std::string& input : arguments.inputs) {
    if (const auto identity = identify(input, STDIN_FILENO)) inputs.emplace(*identity, input);
  }
  std::map<std::string, std::string_view> writers;
  for (const std::string& input : arguments.inputs) {
    const std::string output = output_path(arguments, input);
    if (const auto identity = identify(output, STDOUT_FILENO);
        identity && inputs.contains(*identity)) {
      fail_to("write", output,
              message("it is the input '{}'; name another output with -o", inputs[*identity]));
    }
    if (const auto [first, is_new] = writers.emplace(output, input); !is_new) {
      throw Failure(
          message("'{}' and '{}' would both be written to '{}'", first->second, input, output));
    }
  }
}

std::vector<std::string_view> pieces_of(const Rope& rope) {
  std::vector<std::string_view> pieces;
  for (const Bytes& piece : rope.pieces()) pieces.push_back(as_text(piece.view()));
  return pieces;
}

void assemble_file(Job& job) {
  Assembly assembly = assemble(job.input().source(), job.options());
  job.input().fail_if_changed();
  job.report(job.input().source(), std::move(assembly.diagnostics));
  if (job.outcome().status != Status::Success) return;
  OutputFile(output_path(job.arguments(), job.path()), pieces_of(assembly.binary)).commit();
  job.end_phase("write");
}

void check_file(Job& job) {
  Options options = job.options();
  options.encode = false;
  options.warnings = true;
  Assembly assembly = assemble(job.input().source(), options);
  job.input().fail_if_changed();
  job.report(job.input().source(), std::move(assembly.diagnostics));
}

}  // namespace

Status run_assemble(const Arguments& arguments) {
  refuse_collisions(arguments);
  return run_jobs(arguments, assemble_file);
}

Status run_check(const Arguments& arguments) { return run_jobs(arguments, check_file); }

}  // namespace watc::cli
