#include "tools/watc/job.h"

#include <algorithm>
#include <cstdlib>

#include "assembler/report/printable.h"
#include "common/message.h"
#include "common/parallel.h"
#include "tools/watc/log.h"
#include "tools/watc/output_file.h"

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
  size_t errors = 0;
  size_t warnings = 0;
  return std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
    return ++(diagnostic.severity == Severity::Error ? errors : warnings) > most;
  });
}

/// Diagnostics for a program are the result of `watc check`. All others are messages.
bool diagnostics_are_output(const Arguments& arguments) {
  return arguments.command == Command::Check && report::is_for_programs(arguments.format);
}

bool wants_color(ColorChoice choice) {
  if (choice != ColorChoice::Auto) return choice == ColorChoice::Always;
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets any.
    return std::string_view(value == nullptr ? "" : value);
  };
  return variable("NO_COLOR").empty() && variable("TERM") != "dumb" && isatty(STDERR_FILENO) != 0;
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

Outcome run_job(const Arguments& arguments, size_t index, report::Style style,
                const std::function<void(Job&)>& work) {
  Outcome outcome;
  const auto give_up = [&](std::string_view what) {
    outcome.status = Status::Trouble;
    outcome.standard_error += failure_line(what);
  };
  try {
    Job job(arguments, index, style, outcome);
    work(job);
  } catch (const std::bad_alloc&) {
    give_up(message("out of memory while working on '{}'", arguments.inputs[index]));
  } catch (const std::exception& failure) {
    give_up(failure.what());
  }
  return outcome;
}

}  // namespace

Job::Job(const Arguments& arguments, size_t index, report::Style style, Outcome& outcome)
    : arguments_(arguments),
      index_(index),
      style_(style),
      outcome_(outcome),
      options_(options_for(arguments, path())),
      input_(path()) {
  end_phase("read");
}

void Job::end_phase(std::string_view name) const {
  if (options_.on_phase) options_.on_phase(name);
}

void Job::report(Source source, std::vector<Diagnostic> diagnostics) {
  apply_warning_levels(arguments_, diagnostics);
  if (diagnostics.empty()) return;
  if (std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity) > 0) {
    outcome_.status = Status::ErrorsInText;
  }
  const size_t hidden = arguments_.max_errors == 0 ? 0 : cap(diagnostics, arguments_.max_errors);
  outcome_.diagnostics += report::render({input_.name(), source}, diagnostics, style_);
  if (hidden > 0) {
    outcome_.standard_error +=
        message("watc: {} in '{}' not shown; --max-errors=0 shows all\n",
                counted(hidden, "more diagnostic"), report::printable(input_.name()));
  }
  end_phase("report");
}

Status run_jobs(const Arguments& arguments, const std::function<void(Job&)>& work) {
  const report::Style style{arguments.format, wants_color(arguments.color)};
  const auto show = diagnostics_are_output(arguments) ? print_to_stdout : print_to_stderr;
  const bool is_one_document = arguments.format == report::Format::Sarif;
  std::string held_back;
  Status status = Status::Success;

  for (size_t first = 0; first < arguments.inputs.size();) {
    std::vector<Outcome> outcomes(group_size(arguments.inputs, first));
    const unsigned threads = arguments.options.threads;
    parallel_for(outcomes.size(), threads != 0 ? threads : available_threads(),
                 [&](size_t i) { outcomes[i] = run_job(arguments, first + i, style, work); });
    for (const Outcome& outcome : outcomes) {
      is_one_document ? void(held_back += outcome.diagnostics) : show(outcome.diagnostics);
      print_to_stdout(outcome.standard_output);
      print_to_stderr(outcome.standard_error);
      status = std::max(status, outcome.status);
    }
    first += outcomes.size();
  }
  return status;
}

}  // namespace watc::cli
