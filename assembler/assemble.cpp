#include "assembler/assemble.h"

#include <algorithm>

#include "assembler/analysis.h"
#include "assembler/emit/dump/hex_dump.h"
#include "assembler/emit/listings.h"
#include "assembler/emit/source_map.h"

namespace watc {

bool Assembly::ok() const {
  return std::ranges::none_of(
      diagnostics, [](const Diagnostic& found) { return found.severity == Severity::Error; });
}

Assembly assemble(Source source, const Options& options) {
  Analysis analysis(source, options);
  Assembly assembly;
  assembly.diagnostics = analysis.take_diagnostics();
  if (options.listing == Listing::Tokens)
    assembly.listing = emit::list_tokens(source, options.listing_format);
  if (!assembly.ok()) return assembly;
  if (options.listing == Listing::Ir)
    assembly.listing = emit::list_ir(analysis, options.listing_format);
  if (!options.encode) return assembly;

  analysis.take_binary(assembly.binary);
  if (options.listing == Listing::HexDump)
    assembly.listing = emit::hex_dump(analysis, options, assembly.binary);
  if (options.source_map_url) {
    const std::string& name = options.source_map_source;
    assembly.source_map =
        emit::source_map(analysis.traced(), name.empty() ? options.source_path : name);
  }
  return assembly;
}

}  // namespace watc
