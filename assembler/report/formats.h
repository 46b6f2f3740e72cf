#pragma once

#include "assembler/report/render.h"
#include "common/locator.h"

/// What `render` chooses from. Each gives the whole lines for one diagnostic.
namespace watc::report {

struct Context {
  Document document;
  Style style;
  Locator locator{document.source};
};

constexpr std::string_view name(Severity severity) {
  return severity == Severity::Error ? "error" : "warning";
}

std::string as_short(Context& context, const Diagnostic& diagnostic);
std::string as_pretty(Context& context, const Diagnostic& diagnostic);
std::string as_json(Context& context, const Diagnostic& diagnostic);
std::string as_sarif_result(Context& context, const Diagnostic& diagnostic);
std::string as_github_command(Context& context, const Diagnostic& diagnostic);

}  // namespace watc::report
