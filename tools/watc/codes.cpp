#include "tools/watc/codes.h"

#include "assembler/diagnostics/catalog.h"
#include "common/spelling.h"
#include "tools/watc/failure.h"

namespace watc::cli {

const DiagnosticKind& kind_with_code(std::string_view code) {
  if (code.starts_with('[') && code.ends_with(']')) code = code.substr(1, code.size() - 2);
  if (const DiagnosticKind* kind = diag::find(code)) return *kind;
  SpellingSearch search(code);
  for (const DiagnosticKind* kind : diag::all()) search.consider(kind->code);
  throw Failure(message(
      "no diagnostic has the code {}; {}", quoted(code),
      search.best() ? message("did you mean '{}'?", *search.best()) : "'watc explain' lists them"));
}

}  // namespace watc::cli
