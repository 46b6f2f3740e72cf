// The requests whose answers change the text.

#include "assembler/report/fix.h"
#include "tools/lsp/features/features.h"
#include "tools/lsp/handlers.h"
#include "tools/lsp/refactorings/refactorings.h"

namespace watc::lsp {
namespace {

/// Whether the client has asked for this kind of action, or for one that includes it. Those on the
/// whole source take long, and come only if they are asked for by name.
bool wants(const Request& r, std::string_view kind) {
  const Json& only = member(r.params, {"context", "only"});
  const std::string_view family = kind.substr(0, kind.find('.'));
  return only.is_array() ? lists(only, kind) || lists(only, family) : family != "source";
}

/// What `watc fix` does.
void add_fix_all(const Request& r, Json& actions) {
  constexpr std::string_view kKind = "source.fixAll";
  if (!wants(r, kKind)) return;
  const Source source = r.snapshot.source();
  const report::Fixed fixed = report::fix(source);
  if (fixed.edit_count == 0) return;
  const TextEdit edit{source.span(), std::string(fixed.text.source().text())};
  actions.push_back({{"title", "Apply all certain fixes"},
                     {"kind", kKind},
                     {"edit", workspace_edit(r.document, {&edit, 1})}});
}

std::string_view kind_name(Refactoring::Kind kind) {
  switch (kind) {
    case Refactoring::Kind::Inline: return "refactor.inline";
    case Refactoring::Kind::Extract: return "refactor.extract";
    case Refactoring::Kind::Rewrite: break;
  }
  return "refactor.rewrite";
}

}  // namespace

Json on_prepare_rename(const Request& r) {
  const text::Occurrence target = rename_target(r.snapshot, cursor(r));
  const std::string_view name = r.snapshot.name(target.symbol);
  return {{"range", range(r.document, target.span)}, {"placeholder", name.empty() ? "$" : name}};
}

Json on_rename(const Request& r) {
  const auto name = r.params.at("newName").get<std::string>();
  return workspace_edit(r.document, rename(r.snapshot, cursor(r), name));
}

Json on_code_action(const Request& r) {
  const Span wanted = selection(r);
  Json actions = Json::array();
  for (const Diagnostic& found : r.snapshot.diagnostics()) {
    if (found.span.end < wanted.begin || wanted.end < found.span.begin || !wants(r, "quickfix"))
      continue;
    for (const Fix& fix : found.fixes) {
      actions.push_back({{"title", fix.title},
                         {"kind", "quickfix"},
                         {"isPreferred", fix.confidence == Confidence::Certain},
                         {"diagnostics", Json::array({diagnostic(r.document, found)})},
                         {"edit", workspace_edit(r.document, fix.edits)}});
    }
  }
  for (const Refactoring& found : refactorings(r.snapshot, wanted)) {
    if (!wants(r, kind_name(found.kind))) continue;
    actions.push_back({{"title", found.title},
                       {"kind", kind_name(found.kind)},
                       {"edit", workspace_edit(r.document, found.edits)}});
  }
  add_fix_all(r, actions);
  return actions;
}

Json on_formatting(const Request& r) {
  return text_edits(r.document, format_all(r.snapshot.source()));
}

Json on_range_formatting(const Request& r) {
  return text_edits(r.document, format_part(r.snapshot.source(), selection(r)));
}

}  // namespace watc::lsp
