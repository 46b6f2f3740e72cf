#include "assembler/assemble.h"

#include <algorithm>

#include "assembler/analysis.h"

namespace watc {

bool Assembly::ok() const {
  return std::ranges::none_of(
      diagnostics, [](const Diagnostic& found) { return found.severity == Severity::Error; });
}

Assembly assemble(Source source, const Options& options) {
  Analysis analysis(source, options);
  Assembly assembly;
  assembly.diagnostics = analysis.take_diagnostics();
  if (options.encode && assembly.ok()) assembly.binary = analysis.take_binary();
  return assembly;
}

}  // namespace watc
