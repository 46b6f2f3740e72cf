// The commands that change source files: `watc fix` and `watc fmt`.

#include "assembler/format/format.h"
#include "assembler/report/diff.h"
#include "assembler/report/fix.h"
#include "common/message.h"
#include "tools/watc/commands.h"
#include "tools/watc/job.h"
#include "tools/watc/output_file.h"

namespace watc::cli {
namespace {

/// Standard input is filtered. A file that would not change is not touched.
void rewrite(Job& job, std::string_view text) {
  if (job.path() != kStandardStream && text == job.input().source().text()) return;
  OutputFile(job.path(), {&text, 1}, Contents::Source).commit();
  job.end_phase("write");
}

void fix_file(Job& job) {
  report::Fixed fixed = report::fix(job.input().source(), job.options());
  const Source result = fixed.text.source();
  job.report(result, std::move(fixed.diagnostics));
  if (job.arguments().dry_run) {
    job.outcome().standard_output =
        report::unified_diff(job.input().name(), job.input().source().text(), result.text());
    return;
  }
  rewrite(job, result.text());
  if (fixed.edit_count > 0) job.tell(message("made {}", counted(fixed.edit_count, "change")));
}

void format_file(Job& job) {
  format::Formatted formatted = format::format(job.input().source());
  job.end_phase("format");
  const bool ok = formatted.ok();
  job.report(job.input().source(), std::move(formatted.diagnostics));
  if (!ok) return;
  if (!job.arguments().dry_run) {
    rewrite(job, formatted.text);
  } else if (formatted.text != job.input().source().text()) {
    job.tell("not formatted");
    job.outcome().status = Status::ErrorsInText;
  }
}

}  // namespace

Status run_fix(const Arguments& arguments) { return run_jobs(arguments, fix_file); }

Status run_format(const Arguments& arguments) { return run_jobs(arguments, format_file); }

}  // namespace watc::cli
