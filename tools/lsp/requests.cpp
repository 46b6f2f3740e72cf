// The table of requests, and the handlers of those that only look around.

#include "tools/lsp/requests.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "tools/lsp/features/features.h"
#include "tools/lsp/handlers.h"

namespace watc::lsp {
namespace {

using ir::Space;
using text::Occurrence;

// Navigation

std::optional<ir::Symbol> symbol_at_cursor(const Request& r) {
  const auto occurrence = r.snapshot.occurrence_at(cursor(r));
  return occurrence ? std::optional(occurrence->symbol) : std::nullopt;
}

Json definition_of(const Request& r, std::optional<ir::Symbol> symbol) {
  const auto span = symbol ? r.snapshot.definition(*symbol) : std::nullopt;
  return span ? location(r.document, *span) : Json();
}

Json on_definition(const Request& r) { return definition_of(r, symbol_at_cursor(r)); }

Json on_type_definition(const Request& r) {
  const auto symbol = symbol_at_cursor(r);
  return symbol ? definition_of(r, defined_type_of(r.snapshot, *symbol)) : Json();
}

JsonText on_references(const Request& r) {
  const auto symbol = symbol_at_cursor(r);
  if (!symbol) return written(Json::array());
  std::vector<Occurrence> all = r.snapshot.occurrences_of(*symbol);
  if (member(r.params, {"context", "includeDeclaration"}) == false)
    std::erase_if(all, [](const Occurrence& one) { return one.role != Occurrence::Role::Use; });
  return written_list(all, [&](const Occurrence& one) { return location(r.document, one.span); });
}

JsonText on_highlight(const Request& r) {
  const auto symbol = symbol_at_cursor(r);
  if (!symbol) return written(Json::array());
  return written_list(highlights(r.snapshot, *symbol), [&](const Highlight& one) {
    Json json;
    json["range"] = range(r.document, one.span);
    json["kind"] = one.kind;
    return json;
  });
}

/// The protocol has no command that shows references, so the editor's set-up supplies this one.
JsonText on_code_lens(const Request& r) {
  return written_list(code_lenses(r.snapshot), [&](const Lens& lens) {
    Json json;
    json["range"] = range(r.document, lens.head);
    json["command"]["title"] = lens.title;
    json["command"]["command"] = "watc.showReferences";
    json["command"]["arguments"] = Json::array({r.document.uri(), json["range"]["start"]});
    return json;
  });
}

Json on_diagnostic(const Request& r) { return diagnostic_report(diagnostics(r.document)); }

// Structure

Json symbol_json(const Request& r, const OutlineEntry& entry) {
  Json json;
  json["name"] = entry.name;
  json["detail"] = entry.detail;
  json["kind"] = kinds_for(entry.space).symbol;
  json["range"] = range(r.document, entry.extent);
  json["selectionRange"] = range(r.document, entry.head);
  for (const OutlineEntry& child : entry.children)
    json["children"].push_back(symbol_json(r, child));
  return json;
}

JsonText on_document_symbol(const Request& r) {
  return written_list(outline(r.snapshot), [&](const OutlineEntry& entry) {
    if (r.client.nested_symbols) return symbol_json(r, entry);
    return Json{{"name", entry.name},
                {"kind", kinds_for(entry.space).symbol},
                {"location", location(r.document, entry.extent)}};
  });
}

JsonText on_folding_range(const Request& r) {
  return written_list(folds(r.snapshot, r.document.text()), [](const Fold& fold) {
    Json json;
    json["startLine"] = fold.first_line;
    json["endLine"] = fold.last_line;
    if (fold.is_comment) json["kind"] = "comment";
    return json;
  });
}

Json on_selection_range(const Request& r) {
  return list(r.params.at("positions"), [&](const Json& point) {
    Json innermost;
    Json* next = nullptr;
    for (const Span span : selections(r.snapshot, read_position(r.document, point))) {
      next = next == nullptr ? &innermost : &(*next)["parent"];
      (*next)["range"] = range(r.document, span);
    }
    return innermost;
  });
}

JsonText on_semantic_tokens(const Request& r) {
  const Span span = r.params.contains("range") ? selection(r) : r.snapshot.source().span();
  const std::vector<uint32_t> data = semantic_tokens(r.snapshot, r.document.text(), span);
  return written_with(Json::object(), "data", {fmt::format("[{}]", fmt::join(data, ","))});
}

// Hierarchies. An item carries its index, which is what the later requests go by.

template <Space S>
Json item_json(const Request& r, ir::Index<S> index) {
  Json json = symbol_json(r, outline_entry(r.snapshot, ir::symbol(index)));
  json["uri"] = r.document.uri();
  json["data"] = index.value;
  return json;
}

template <Space S>
ir::Index<S> read_item(const Request& r) {
  const Json& data = r.params.at("item").at("data");
  const ir::Index<S> index{data.is_number_unsigned() ? data.get<uint32_t>() : ir::kPoisonIndex};
  if (!r.snapshot.definition(ir::symbol(index))) throw Refusal("the item no longer exists");
  return index;
}

template <Space S>
Json on_prepare_hierarchy(const Request& r) {
  const auto symbol = symbol_at_cursor(r);
  if (!symbol || symbol->space != S) return nullptr;
  return Json::array({item_json(r, ir::Index<S>{symbol->index})});
}

Json calls_json(const Request& r, const char* direction, const std::vector<Calls>& all) {
  return list(all, [&](const Calls& calls) {
    return Json{
        {direction, item_json(r, calls.function)},
        {"fromRanges", list(calls.sites, [&](Span site) { return range(r.document, site); })}};
  });
}

Json on_incoming_calls(const Request& r) {
  return calls_json(r, "from", callers(r.snapshot, read_item<Space::Func>(r)));
}

Json on_outgoing_calls(const Request& r) {
  return calls_json(r, "to", callees(r.snapshot, read_item<Space::Func>(r)));
}

template <auto Relatives>
Json on_related_types(const Request& r) {
  return list(Relatives(r.snapshot, read_item<Space::Type>(r)),
              [&](ir::TypeIdx type) { return item_json(r, type); });
}

struct Method {
  std::string_view name;
  Handler handler;
  /// The capability that announces it, if that is a plain flag.
  const char* capability = nullptr;
};

constexpr std::array kMethods = std::to_array<Method>({
    {"textDocument/definition", on_definition, "definitionProvider"},
    {"textDocument/declaration", on_definition, "declarationProvider"},
    {"textDocument/typeDefinition", on_type_definition, "typeDefinitionProvider"},
    {"textDocument/references", on_references, "referencesProvider"},
    {"textDocument/documentHighlight", on_highlight, "documentHighlightProvider"},
    {"textDocument/codeLens", on_code_lens},
    {"textDocument/diagnostic", on_diagnostic},
    {"textDocument/prepareRename", on_prepare_rename},
    {"textDocument/rename", on_rename, "renameProvider"},
    {"textDocument/codeAction", on_code_action},
    {"textDocument/formatting", on_formatting, "documentFormattingProvider"},
    {"textDocument/rangeFormatting", on_range_formatting, "documentRangeFormattingProvider"},
    {"textDocument/completion", on_completion},
    {"textDocument/hover", on_hover, "hoverProvider"},
    {"textDocument/signatureHelp", on_signature_help},
    {"textDocument/inlayHint", on_inlay_hint, "inlayHintProvider"},
    {"textDocument/documentSymbol", on_document_symbol, "documentSymbolProvider"},
    {"textDocument/foldingRange", on_folding_range, "foldingRangeProvider"},
    {"textDocument/selectionRange", on_selection_range, "selectionRangeProvider"},
    {"textDocument/semanticTokens/full", on_semantic_tokens},
    {"textDocument/semanticTokens/range", on_semantic_tokens},
    {"textDocument/prepareCallHierarchy", on_prepare_hierarchy<Space::Func>,
     "callHierarchyProvider"},
    {"callHierarchy/incomingCalls", on_incoming_calls},
    {"callHierarchy/outgoingCalls", on_outgoing_calls},
    {"textDocument/prepareTypeHierarchy", on_prepare_hierarchy<Space::Type>,
     "typeHierarchyProvider"},
    {"typeHierarchy/supertypes", on_related_types<supertypes>},
    {"typeHierarchy/subtypes", on_related_types<subtypes>},
});

}  // namespace

const Handler* find_handler(std::string_view method) {
  const auto* const found = std::ranges::find(kMethods, method, &Method::name);
  return found != kMethods.end() ? &found->handler : nullptr;
}

void advertise_handlers(const Client& client, Json& capabilities) {
  for (const Method& method : kMethods) {
    if (method.capability != nullptr) capabilities[method.capability] = true;
  }
  if (client.prepares_rename) capabilities["renameProvider"] = {{"prepareProvider", true}};
  if (client.pulls_diagnostics) {
    // In VS Code they then replace those of the problem matcher that has this owner.
    capabilities["diagnosticProvider"] = {
        {"identifier", "watc"}, {"interFileDependencies", false}, {"workspaceDiagnostics", false}};
  }
  capabilities["codeActionProvider"]["codeActionKinds"] = {"quickfix", "refactor", "source.fixAll"};
  capabilities["codeLensProvider"] = Json::object();
  capabilities["completionProvider"]["triggerCharacters"] = {"$", "(", ".", "@"};
  capabilities["completionProvider"]["resolveProvider"] = true;
  capabilities["signatureHelpProvider"]["triggerCharacters"] = {"(", ")", " "};
  capabilities["semanticTokensProvider"] = {
      {"legend", {{"tokenTypes", kTokenTypes}, {"tokenModifiers", kTokenModifiers}}},
      {"full", true},
      {"range", true}};
}

}  // namespace watc::lsp
