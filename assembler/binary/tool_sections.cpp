#include "assembler/binary/tool_sections.h"

#include "assembler/binary/dwarf.h"
#include "assembler/binary/linking.h"
#include "assembler/binary/metadata_sections.h"

namespace watc::binary {
namespace {

constexpr std::string_view kSourceMapSection = "sourceMappingURL";

/// A disassembly may carry sections that describe the binary which it came from.
bool is_superseded(std::string_view name, const Options& options) {
  if (name.starts_with(".debug_")) return options.dwarf || options.relocatable;
  if (name == kSourceMapSection) return options.source_map_url || options.relocatable;
  return options.relocatable && (name == "linking" || name == "dylink.0" ||
                                 name.starts_with("reloc.") || name.starts_with("metadata.code."));
}

void add_names(ModuleEncoder& encoder, const ir::Module& module) {
  if (Bytes names = name_section(module); !names.empty()) encoder.add("name", names);
}

std::optional<Bytes> take_custom(ir::Module& module, std::string_view name) {
  const auto found = std::ranges::find(module.customs, name, &ir::CustomSection::name);
  if (found == module.customs.end()) return std::nullopt;
  Bytes payload = std::move(found->payload);
  module.customs.erase(found);
  return payload;
}

/// Linkers insist on the order of these sections.
void put_object(ModuleEncoder& encoder, ir::Module& module, EncodedParts parts,
                const Options& options, const Layout& layout) {
  const Encoding encoding = encoding_for(options);
  const Object object = lower_to_object(module, parts, encoding);
  std::optional<Bytes> producers = take_custom(module, "producers");
  std::optional<Bytes> features = take_custom(module, "target_features");
  if (!features) features = target_features(module, object);
  encoder.put_sections(parts);
  for (AddedSection& section : linking_sections(module, object, layout, encoding))
    encoder.add(std::move(section));
  if (options.debug_names) add_names(encoder, module);
  if (producers) encoder.add({"producers", std::move(*producers)});
  if (features) encoder.add({"target_features", std::move(*features)});
}

void add_debug_sections(ModuleEncoder& encoder, const TracedModule& traced,
                        const Options& options) {
  if (options.dwarf) {
    for (auto& section : dwarf_sections(traced, options.source_path, options.source_directory))
      encoder.add(std::move(section));
  }
  if (options.source_map_url) {
    Bytes url;
    put_name(url, *options.source_map_url);
    encoder.add({std::string(kSourceMapSection), std::move(url)});
  }
  add_names(encoder, traced.module);
}

}  // namespace

Encoding encoding_for(const Options& options) {
  const bool traced = options.dwarf || options.source_map_url || options.relocatable ||
                      options.listing == Listing::HexDump;
  return {traced, options.relocatable, options.padded_sizes, options.features};
}

void encode_module(Source source, ir::Module& module, const EncodedParts& parts,
                   const Options& options, unsigned threads, Layout& layout, Rope& out) {
  std::erase_if(module.customs, [&](const ir::CustomSection& custom) {
    return is_superseded(custom.name, options);
  });
  ModuleEncoder encoder(module, encoding_for(options), layout, out);
  if (options.relocatable) {
    put_object(encoder, module, parts, options, layout);
  } else {
    encoder.put_sections(parts);
    add_debug_sections(encoder, {source, module, layout, threads}, options);
  }
}

}  // namespace watc::binary
