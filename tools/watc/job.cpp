#include "tools/watc/job.h"

#include <algorithm>

#include "assembler/report/printable.h"
#include "common/message.h"
#include "common/parallel.h"
#include "tools/watc/log.h"
#include "tools/watc/output_file.h"
#include "tools/watc/terminal.h"

namespace watc::cli {
namespace {

Options options_for(const Arguments& arguments, std::string_view path) {
  Options options = arguments.options;
  if (arguments.verbose) options.on_phase = phase_logger(path);
  return options;
}

/// A warning's own code counts for more than kAllWarnings.
void apply_warning_levels(const Arguments& arguments, std::vector<Diagnostic>& diagnostics) {
  const auto names = [](const std::vector<std::string>& codes, std::string_view code) {
    return std::ranges::find(codes, code) != codes.end();
  };
  for (Diagnostic& diagnostic : diagnostics) {
    if (names(arguments.denied, diagnostic.code) ||
        (names(arguments.denied, kAllWarnings) && !names(arguments.allowed, diagnostic.code))) {
      diagnostic.severity = Severity::Error;
    }
  }
  std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
    return diagnostic.severity == Severity::Warning &&
           (names(arguments.allowed, diagnostic.code) || names(arguments.allowed, kAllWarnings));
  });
}

/// Keeps the first `most` of each severity, so that warnings never crowd out an error. Returns how
/// many it dropped.
size_t cap(std::vector<Diagnostic>& diagnostics, size_t most) {
  std::vector<Diagnostic> kept;
  size_t errors = 0;
  size_t warnings = 0;
  for (Diagnostic& diagnostic : diagnostics) {
    size_t& seen = diagnostic.severity == Severity::Error ? errors : warnings;
    if (++seen <= most) kept.push_back(std::move(diagnostic));
  }
  diagnostics = std::move(kept);
  return errors + warnings - diagnostics.size();
}

/// Diagnostics for a program are the result of `watc check`. All others are messages.
bool diagnostics_are_output(const Arguments& arguments) {
  return arguments.command == Command::Check && report::is_for_programs(arguments.format);
}

/// How many inputs from `first` on can be worked on at once: a run of small ones, or one other,
/// which has the threads to itself.
size_t group_size(const std::vector<std::string>& inputs, size_t first) {
  constexpr size_t kLargestGroup = 1024;
  const size_t most = std::min(inputs.size() - first, kLargestGroup);
  size_t size = 0;
  while (most > 1 && size < most && InputFile::is_small(inputs[first + size])) ++size;
  return std::max<size_t>(size, 1);
}

Outcome run_job(const Arguments& arguments, const std::string& path, report::Style style,
                const std::function<void(Job&)>& work) {
  Outcome outcome;
  const auto give_up = [&](std::string_view what) {
    outcome.status = Status::Trouble;
    outcome.standard_error += failure_line(what);
  };
  try {
    Job job(arguments, path, style, outcome);
    work(job);
  } catch (const std::bad_alloc&) {
    give_up(message("out of memory while working on '{}'", path));
  } catch (const std::exception& failure) {
    give_up(failure.what());
  }
  return outcome;
}

}  // namespace

Job::Job(const Arguments& arguments, const std::string& path, report::Style style, Outcome& outcome)
    : arguments_(arguments),
      path_(path),
      style_(style),
      outcome_(outcome),
      options_(options_for(arguments, path)),
      input_(path) {
  end_phase("read");
}

void Job::end_phase(std::string_view name) const {
  if (options_.on_phase) options_.on_phase(name);
}

void Job::tell(std::string_view news) {
  outcome_.standard_error += message("watc: {}: {}\n", report::printable(input_.name()), news);
}

void Job::report(Source source, std::vector<Diagnostic> diagnostics) {
  input_.fail_if_changed();
  apply_warning_levels(arguments_, diagnostics);
  if (diagnostics.empty()) return;
  if (std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity) > 0) {
    outcome_.status = Status::ErrorsInText;
  }
  const size_t hidden = arguments_.max_errors == 0 ? 0 : cap(diagnostics, arguments_.max_errors);
  outcome_.diagnostics += report::render({input_.name(), source}, diagnostics, style_);
  if (hidden > 0) {
    tell(message("{} not shown; --max-errors=0 shows all", counted(hidden, "more diagnostic")));
  }
  end_phase("report");
}

Status run_jobs(const Arguments& arguments, const std::function<void(Job&)>& work) {
  const report::Style style = choose_style(arguments);
  const auto show = diagnostics_are_output(arguments) ? print_to_stdout : print_to_stderr;
  const bool is_one_document = arguments.format == report::Format::Sarif;
  const unsigned threads =
      arguments.options.threads != 0 ? arguments.options.threads : available_threads();
  std::string held_back;
  Status status = Status::Success;

  for (size_t first = 0; first < arguments.inputs.size();) {
    std::vector<Outcome> outcomes(group_size(arguments.inputs, first));
    parallel_for(outcomes.size(), threads, [&](size_t i) {
      outcomes[i] = run_job(arguments, arguments.inputs[first + i], style, work);
    });
    for (const Outcome& outcome : outcomes) {
      print_to_stdout(outcome.standard_output);
      if (is_one_document) {
        held_back += outcome.diagnostics;
      } else {
        show(outcome.diagnostics);
      }
      print_to_stderr(outcome.standard_error);
      status = std::max(status, outcome.status);
    }
    first += outcomes.size();
  }
  if (is_one_document) show(report::sarif_log(held_back, WATC_VERSION, status != Status::Trouble));
  return status;
}

}  // namespace watc::cli
