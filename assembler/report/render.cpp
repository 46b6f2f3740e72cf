#include "assembler/report/render.h"

#include "assembler/report/formats.h"

namespace watc::report {
namespace {

std::string render_one(Context& context, const Diagnostic& diagnostic) {
  switch (context.style.format) {
    case Format::Short: return as_short(context, diagnostic);
    case Format::Json: return as_json(context, diagnostic);
    case Format::Sarif: return as_sarif_result(context, diagnostic);
    case Format::Github: return as_github_command(context, diagnostic);
    case Format::Pretty: break;
  }
  return as_pretty(context, diagnostic);
}

}  // namespace

std::string render(Document document, std::span<const Diagnostic> diagnostics, Style style) {
  if (is_for_programs(style.format)) style = {style.format};
  Context context{document, style};
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += render_one(context, diagnostic);
  return text;
}

}  // namespace watc::report
