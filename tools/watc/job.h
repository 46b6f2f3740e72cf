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
  Job(const Arguments& arguments, const std::string& path, report::Style style, Outcome& outcome);

  const Arguments& arguments() const { return arguments_; }
  const std::string& path() const { return path_; }
  const InputFile& input() const { return input_; }
  const Options& options() const { return options_; }
  Outcome& outcome() { return outcome_; }

  void end_phase(std::string_view name) const;
  /// Adds a line about this input to standard error.
  void tell(std::string_view news);

  /// Shows what the command line asks for of the diagnostics of `source`, and sets the status.
  /// Throws Failure if the input has changed, so call it before writing anything.
  void report(Source source, std::vector<Diagnostic> diagnostics);

 private:
  const Arguments& arguments_;
  const std::string& path_;
  report::Style style_;
  Outcome& outcome_;
  Options options_;
  InputFile input_;
};

/// Does `work` for each input. A failure on one input does not stop the others.
Status run_jobs(const Arguments& arguments, const std::function<void(Job&)>& work);

}  // namespace watc::cli
