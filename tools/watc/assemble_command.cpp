// `watc FILE...` and `watc check FILE...`.

#include <filesystem>

#include "assembler/assemble.h"
#include "assembler/report/printable.h"
#include "common/bytes.h"
#include "tools/watc/commands.h"
#include "tools/watc/destinations.h"
#include "tools/watc/job.h"
#include "tools/watc/output_file.h"

namespace watc::cli {
namespace {

namespace fs = std::filesystem;

/// How the file at `from` refers to the one at `to`.
std::string relative_url(const std::string& from, const std::string& to) {
  const fs::path folder = fs::absolute(from).lexically_normal().parent_path();
  return report::uri_of_path(
      fs::absolute(to).lexically_normal().lexically_relative(folder).native());
}

Options options_for(const Job& job, const Destinations& destinations) {
  Options options = job.options();
  options.source_path = job.input().name();
  if (options.dwarf) options.source_directory = fs::current_path();
  if (!destinations.source_map.empty()) {
    options.source_map_source = relative_url(destinations.source_map, job.input().name());
    if (!options.source_map_url) {
      options.source_map_url = relative_url(destinations.output, destinations.source_map);
    }
  }
  return options;
}

std::vector<std::string_view> pieces_of(const Rope& rope) {
  std::vector<std::string_view> pieces;
  rope.for_each_piece([&](auto piece) { pieces.push_back(as_text(piece)); });
  return pieces;
}

/// Neither file replaces its old self until both are written.
void write_module(const Assembly& assembly, const Destinations& destinations) {
  OutputFile module(destinations.output, pieces_of(assembly.binary));
  if (!destinations.source_map.empty()) {
    const std::string_view map = assembly.source_map;
    OutputFile(destinations.source_map, {&map, 1}).commit();
  }
  module.commit();
}

void assemble_file(Job& job) {
  const Destinations destinations = destinations_of(job.arguments(), job.path());
  Assembly assembly = assemble(job.input().source(), options_for(job, destinations));
  job.report(job.input().source(), std::move(assembly.diagnostics));
  const bool lists_to_output = !job.options().encode && !destinations.output.empty();
  if (!lists_to_output) job.outcome().standard_output = std::move(assembly.listing);
  if (job.outcome().status != Status::Success) return;

  [[maybe_unused]] const auto releasing =
      job.options().threads != 1 ? job.input().release_pages() : std::future<void>();
  if (lists_to_output) {
    const std::string_view listing = assembly.listing;
    OutputFile(destinations.output, {&listing, 1}).commit();
  } else if (job.options().encode) {
    write_module(assembly, destinations);
  }
  job.end_phase("write");
}

void check_file(Job& job) {
  job.report(job.input().source(), assemble(job.input().source(), job.options()).diagnostics);
}

}  // namespace

Status run_assemble(const Arguments& arguments) {
  refuse_harmful_destinations(arguments);
  return run_jobs(arguments, assemble_file);
}

Status run_check(const Arguments& arguments) { return run_jobs(arguments, check_file); }

}  // namespace watc::cli
