#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "assembler/ir/features.h"

namespace watc {

/// What to show of the assembler's work, in Assembly::listing.
enum class Listing : uint8_t {
  None,
  /// Each token and comment with its position, even if the text has errors.
  Tokens,
  /// The declarations and instructions with their names resolved, and the types on the stack.
  Ir,
  /// The bytes of the binary, each with its meaning. It has no JSON form.
  HexDump,
};

enum class ListingFormat : uint8_t { Text, Json };

struct Options {
  /// The most threads to use, or zero for one for each processor. Small texts use one in any case,
  /// and no result depends on the number.
  unsigned threads = 0;
  /// Without this, a well-formed module is encoded even if it is invalid.
  bool validate = true;
  /// Without this, the text is only checked.
  bool encode = true;
  /// Add warnings to the errors.
  bool warnings = false;
  /// Write every identifier to the name section.
  bool debug_names = false;
  /// To use any other is an error, even without `validate`.
  ir::FeatureSet features;
  /// Add DWARF, and with it the name section.
  bool dwarf = false;
  /// Make Assembly::source_map, and say in the binary that it is at this URL.
  std::optional<std::string> source_map_url;
  /// How DWARF names the text: a path, and the directory that it starts from if it is relative.
  std::string source_path = "module.wat";
  std::string source_directory;
  /// How the source map names the text, relative to the map's own URL. Empty means `source_path`.
  std::string source_map_source;
  /// Write an object for a linker. It can have neither DWARF nor a source map.
  bool relocatable = false;
  /// Write the size of each section and function in five bytes.
  bool padded_sizes = false;
  Listing listing = Listing::None;
  ListingFormat listing_format = ListingFormat::Text;
  /// Record where each name is defined and used.
  bool occurrences = false;
  /// Scan without vector instructions. It is slower and gives the same results.
  bool portable = false;
  /// Called on the calling thread as each phase ends.
  std::function<void(std::string_view phase)> on_phase;
};

}  // namespace watc
