#include "assembler/report/render.h"

#include "assembler/report/printable.h"
#include "common/locator.h"
#include "common/message.h"

namespace watc::report {

std::string render(Document document, std::span<const Diagnostic> diagnostics, Style /*style*/) {
  Locator locator(document.source);
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) {
    const Position at = locator.locate(diagnostic.span.begin);
    text += message("{}:{}:{}: {}: {} [{}]\n", printable(document.name), at.row, at.column,
                    diagnostic.severity == Severity::Error ? "error" : "warning",
                    printable(diagnostic.message), diagnostic.code);
  }
  return text;
}

}  // namespace watc::report
