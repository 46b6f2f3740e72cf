#include "assembler/format/format.h"

#include <algorithm>
#include <array>

#include "assembler/assemble.h"
#include "assembler/format/layout.h"

namespace watc::format {
namespace {

bool is_syntax_error(const Diagnostic& diagnostic) {
  static constexpr auto kCodes = std::to_array<std::string_view>({
#define WATC_DIAGNOSTIC(name, severity, code, ...) code,
#include "assembler/diagnostics/lexical.def"
#include "assembler/diagnostics/syntax.def"
#undef WATC_DIAGNOSTIC
  });
  return diagnostic.severity == Severity::Error &&
         std::ranges::find(kCodes, diagnostic.code) != kCodes.end();
}

}  // namespace

Formatted format(Source source) {
  Options parse_only;
  parse_only.validate = false;
  parse_only.encode = false;
  Formatted formatted{{}, assemble(source, parse_only).diagnostics};
  std::erase_if(formatted.diagnostics, std::not_fn(is_syntax_error));
  if (formatted.ok()) formatted.text = lay_out(source);
  return formatted;
}

}  // namespace watc::format
