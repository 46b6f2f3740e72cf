#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tools/watc/arguments.h"
#include "tools/watc/failure.h"
#include "tools/watc/input_file.h"

namespace watc::cli {

/// What the work on one input has to say. It is printed in the order of the inputs.
struct Outcome {
  Status status = Status::Success;
  /// Rendered, for whichever stream takes diagnostics.
  std::string diagnostics;
  std::string standard_output;
  std::string standard_error;
};

/// The work on one input.
class Job {
 public:
  Job(const Arguments& arguments, size_t index, report::Style style, Outcome& outcome);

  const Arguments& arguments() const { return arguments_; }
  size_t index() const { return index_; }
  const std::string& path() const { return arguments_.inputs[index_]; }
  const InputFile& input() const { return input_; }
  const Options& options() const { return options_; }
  Outcome& outcome() { return outcome_; }

  void end_phase(std::string_view name) const;

  /// Shows what the command line asks for of the diagnostics of `source`, and sets the status.
  void report(Source source, std::vector<Diagnostic> diagnostics);

 private:
  const Arguments& arguments_;
  size_t index_;
  report::Style style_;
  Outcome& outcome_;
  Options options_;
  InputFile input_;
};

/// Does `work` for each input. A failure on one input does not stop the others.
Status run_jobs(const Arguments& arguments, const std::function<void(Job&)>& work);

}  // namespace watc::cli
