#include "tools/watc/destinations.h"

#include <filesystem>
#include <map>

#include "common/message.h"
#include "tools/watc/failure.h"
#include "tools/watc/input_file.h"
#include "tools/watc/output_file.h"

namespace watc::cli {
namespace {

namespace fs = std::filesystem;

/// What tells a regular file from all others, whatever path or link leads to it.
using FileIdentity = std::pair<dev_t, ino_t>;

std::optional<FileIdentity> identify(const std::string& path, int standard_stream) {
  struct stat status{};
  const int result =
      path == kStandardStream ? fstat(standard_stream, &status) : stat(path.c_str(), &status);
  if (result != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return FileIdentity(status.st_dev, status.st_ino);
}

/// The files that the command reads and writes.
class Claims {
 public:
  void read(const std::string& input) {
    if (const auto identity = identify(input, STDIN_FILENO)) readers_.emplace(*identity, input);
  }

  void write(const std::string& output, std::string_view input) {
    const auto identity = identify(output, STDOUT_FILENO);
    if (identity && readers_.contains(*identity)) {
      fail_to("write", output,
              message("it is the input '{}'; {}", readers_[*identity],
                      input.ends_with(".wasm") ? "watc reads WebAssembly text, not a binary"
                                               : "name another output with -o"));
    }
    const Place place = identity ? Place(identity, "") : place_in_folder(output);
    const auto [first, is_new] = writers_.emplace(place, input);
    if (is_new) return;
    throw Failure(
        first->second.data() == input.data()
            ? message("the module and its source map would both be written to '{}'", output)
            : message("'{}' and '{}' would both be written to '{}'", first->second, input, output));
  }

 private:
  /// A file, or for one that does not exist yet, its folder and its name.
  using Place = std::pair<std::optional<FileIdentity>, std::string>;

  static Place place_in_folder(const fs::path& path) {
    struct stat folder{};
    if (stat((path.parent_path() / ".").c_str(), &folder) != 0) return {std::nullopt, path};
    return {FileIdentity(folder.st_dev, folder.st_ino), path.filename()};
  }

  std::map<FileIdentity, std::string_view> readers_;
  std::map<Place, std::string_view> writers_;
};

void refuse_binary_on_stdout(const Arguments& arguments) {
  if (arguments.options.listing == Listing::HexDump) {
    throw Failure("the module and its dump would both go to standard output; name a file with -o");
  }
  if (isatty(STDOUT_FILENO) != 0) {
    throw Failure("a binary module is not written to a terminal; redirect it, or use -o FILE");
  }
}

/// The place and the URL of a map follow from the names of files, which streams do not have.
void refuse_nameless_map(const Arguments& arguments, const Destinations& destinations) {
  if (arguments.source_map == "" && is_stream(destinations.output)) {
    throw Failure("a module that goes to no file needs a name for its map: --source-map=FILE");
  }
  if (!is_stream(destinations.source_map)) return;
  if (!arguments.options.source_map_url) {
    throw Failure("a map that goes to no file needs --source-map-url, for the module to name it");
  }
  if (destinations.source_map == kStandardStream && arguments.options.listing == Listing::HexDump)
    throw Failure("the map and the dump would both go to standard output");
}

}  // namespace

Destinations destinations_of(const Arguments& arguments, const std::string& input) {
  Destinations result{arguments.output, arguments.source_map.value_or("")};
  if (result.output.empty() && arguments.options.encode) {
    result.output = input == kStandardStream
                        ? input
                        : fs::path(input).filename().replace_extension(".wasm").native();
  }
  if (arguments.source_map && result.source_map.empty()) result.source_map = result.output + ".map";
  return result;
}

void refuse_harmful_destinations(const Arguments& arguments) {
  if (!arguments.output.empty() && arguments.inputs.size() > 1) {
    throw Failure("-o names one output, but there are several inputs; leave it out");
  }
  Claims claims;
  for (const std::string& input : arguments.inputs) claims.read(input);
  for (const std::string& input : arguments.inputs) {
    const Destinations destinations = destinations_of(arguments, input);
    const auto& [output, source_map] = destinations;
    if (arguments.source_map) refuse_nameless_map(arguments, destinations);
    if (output == kStandardStream && arguments.options.encode) refuse_binary_on_stdout(arguments);
    if (!output.empty()) claims.write(output, input);
    if (!source_map.empty()) claims.write(source_map, input);
  }
}

}  // namespace watc::cli
