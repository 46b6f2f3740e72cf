#include "assembler/binary/tool_sections.h"

#include "assembler/binary/dwarf.h"
#include "assembler/binary/linking.h"

namespace watc::binary {
namespace {

constexpr std::string_view kSourceMapSection = "sourceMappingURL";

}  // namespace

Encoding encoding_for(const Options& options) {
  const bool traced = options.dwarf || options.source_map_url || options.relocatable ||
                      options.listing == Listing::HexDump;
  return {traced, options.relocatable, options.padded_sizes, options.features};
}

std::vector<AddedSection> tool_sections(const TracedModule& traced, const Options& options) {
  if (options.relocatable)
    return linking_sections(traced.module, traced.layout, encoding_for(options));
  std::vector<AddedSection> sections;
  if (options.dwarf)
    sections = dwarf_sections(traced, options.source_path, options.source_directory);
  if (options.source_map_url) {
    Bytes url;
    put_name(url, *options.source_map_url);
    sections.emplace_back(std::string(kSourceMapSection), std::move(url));
  }
  return sections;
}

bool is_superseded(std::string_view name, const Options& options) {
  if (name.starts_with(".debug_")) return options.dwarf || options.relocatable;
  if (name == kSourceMapSection) return options.source_map_url || options.relocatable;
  return options.relocatable && (name == "linking" || name.starts_with("reloc."));
}

}  // namespace watc::binary
