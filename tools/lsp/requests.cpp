#include "tools/lsp/requests.h"

#include <nlohmann/json.hpp>

namespace watc::lsp {
namespace {

Json quick_fixes(const Request& request) {
  const Document& document = request.document;
  const Span wanted = read_range(document, request.params.at("range"));
  Json actions = Json::array();
  for (const Diagnostic& found : document.snapshot().diagnostics()) {
    if (found.span.end < wanted.begin || wanted.end < found.span.begin) continue;
    for (const Fix& fix : found.fixes) {
      actions.push_back({{"title", fix.title},
                         {"kind", "quickfix"},
                         {"edit", workspace_edit(document, fix.edits)}});
    }
  }
  return actions;
}

}  // namespace

Handler find_handler(std::string_view method) {
  return method == "textDocument/codeAction" ? quick_fixes : nullptr;
}

void advertise_handlers(Json& capabilities) { capabilities["codeActionProvider"] = true; }

}  // namespace watc::lsp
