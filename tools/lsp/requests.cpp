// For each request: its parameters from JSON, the feature, and its answer to JSON.

#include "tools/lsp/requests.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/message.h"
#include "tools/lsp/describe.h"
#include "tools/lsp/features/features.h"
#include "tools/lsp/refactorings/refactorings.h"

namespace watc::lsp {
namespace {

using ir::Space;
using text::Occurrence;

template <class Items, class Convert>
Json list(const Items& items, Convert convert) {
  Json json = Json::array();
  for (const auto& item : items) json.push_back(convert(item));
  return json;
}

Offset cursor(const Request& r) { return read_position(r.document, r.params.at("position")); }
Span selection(const Request& r) { return read_range(r.document, r.params.at("range")); }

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

std::vector<Occurrence> occurrences_at_cursor(const Request& r) {
  const auto symbol = symbol_at_cursor(r);
  return symbol ? r.snapshot.occurrences_of(*symbol) : std::vector<Occurrence>();
}

Json on_references(const Request& r) {
  std::vector<Occurrence> all = occurrences_at_cursor(r);
  if (member(r.params, {"context", "includeDeclaration"}) == false)
    std::erase_if(all, [](const Occurrence& one) { return one.role != Occurrence::Role::Use; });
  return list(all, [&](const Occurrence& one) { return location(r.document, one.span); });
}

Json on_highlight(const Request& r) {
  return list(occurrences_at_cursor(r),
              [&](const Occurrence& one) { return Json{{"range", range(r.document, one.span)}}; });
}

/// The protocol has no command that shows references, so the editor's set-up supplies this one.
Json on_code_lens(const Request& r) {
  return list(code_lenses(r.snapshot), [&](const Lens& lens) {
    Json json;
    json["range"] = range(r.document, lens.head);
    json["command"]["title"] = lens.title;
    json["command"]["command"] = "watc.showReferences";
    json["command"]["arguments"] = Json::array({r.document.uri(), json["range"]["start"]});
    return json;
  });
}

Json on_diagnostic(const Request& r) {
  return {{"kind", "full"}, {"items", diagnostics(r.document)}};
}

// Changes

Json on_prepare_rename(const Request& r) {
  const Occurrence target = rename_target(r.snapshot, cursor(r));
  const std::string_view name = r.snapshot.name(target.symbol);
  return {{"range", range(r.document, target.span)}, {"placeholder", name.empty() ? "$" : name}};
}

Json on_rename(const Request& r) {
  const auto name = r.params.at("newName").get<std::string>();
  return workspace_edit(r.document, rename(r.snapshot, cursor(r), name));
}

/// Whether the client has asked for this kind of action, or for one that includes it.
bool wants(const Request& r, std::string_view kind) {
  const Json& only = member(r.params, {"context", "only"});
  return !only.is_array() || lists(only, kind) || lists(only, kind.substr(0, kind.find('.')));
}

std::string_view kind_name(Refactoring::Kind kind) {
  switch (kind) {
    case Refactoring::Kind::Inline: return "refactor.inline";
    case Refactoring::Kind::Extract: return "refactor.extract";
    case Refactoring::Kind::Rewrite: break;
  }
  return "refactor.rewrite";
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
  return actions;
}

Json on_formatting(const Request& r) {
  return text_edits(r.document, format_all(r.snapshot.source()));
}

Json on_range_formatting(const Request& r) {
  return text_edits(r.document, format_part(r.snapshot.source(), selection(r)));
}

// Help while typing

constexpr int kOperator = 24;

Json on_completion(const Request& r) {
  const Completions found = complete(r.snapshot, cursor(r));
  const Json word = range(r.document, found.word);
  Json json;
  json["isIncomplete"] = found.is_incomplete;
  if (r.client.default_edit_range) json["itemDefaults"]["editRange"] = word;
  json["items"] = list(found.items, [&](const Completion& completion) {
    constexpr int kKeyword = 14;
    Json item;
    item["label"] = completion.label;
    item["kind"] = completion.space            ? kinds_for(*completion.space).completion
                   : completion.is_instruction ? kOperator
                                               : kKeyword;
    if (!completion.detail.empty()) item["detail"] = completion.detail;
    // Editors disagree on where a word with `$` or `.` starts, so they are told.
    if (!r.client.default_edit_range && !found.word.empty()) {
      item["textEdit"]["range"] = word;
      item["textEdit"]["newText"] = completion.label;
    }
    return item;
  });
  return json;
}

/// The fence is longer than any run of backticks in the code, which therefore cannot end it.
std::string fenced(std::string_view code) {
  size_t longest = 2;
  size_t run = 0;
  for (const char c : code) longest = std::max(longest, run = c == '`' ? run + 1 : 0);
  const std::string fence(longest + 1, '`');
  return (fence + "wat\n").append(code).append("\n").append(fence);
}

Json on_hover(const Request& r) {
  const auto found = hover(r.snapshot, cursor(r));
  if (!found) return nullptr;
  std::string text;
  for (const std::string& paragraph : found->paragraphs)
    text += (text.empty() ? "" : "\n\n") + (r.client.markdown ? fenced(paragraph) : paragraph);
  Json json;
  json["range"] = range(r.document, found->span);
  json["contents"]["kind"] = r.client.markdown ? "markdown" : "plaintext";
  json["contents"]["value"] = std::move(text);
  return json;
}

Json on_signature_help(const Request& r) {
  const auto help = signature_help(r.snapshot, cursor(r));
  if (!help) return nullptr;
  const std::string_view label = help->label;
  // The protocol counts these offsets in UTF-16, as it would columns of a one-line text.
  EditableText line(Encoding::Utf16);
  line.replace({}, label);
  const Json parameters = list(help->parameters, [&](Span part) {
    const Json offsets{line.point(part.begin).character, line.point(part.end).character};
    return Json{{"label", r.client.label_offsets ? offsets : Json(line.source()[part])}};
  });
  return {{"signatures", Json::array({{{"label", label}, {"parameters", parameters}}})},
          {"activeSignature", 0},
          {"activeParameter", help->active}};
}

Json on_inlay_hint(const Request& r) {
  return list(inlay_hints(r.snapshot, selection(r), r.client.hints), [&](const Hint& hint) {
    constexpr int kType = 1;
    Json json{{"position", position(r.document, hint.offset)},
              {"label", hint.label},
              {"paddingLeft", true}};
    if (hint.is_type) json["kind"] = kType;
    return json;
  });
}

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

Json on_document_symbol(const Request& r) {
  return list(outline(r.snapshot), [&](const OutlineEntry& entry) {
    if (r.client.nested_symbols) return symbol_json(r, entry);
    return Json{{"name", entry.name},
                {"kind", kinds_for(entry.space).symbol},
                {"location", location(r.document, entry.extent)}};
  });
}

Json on_folding_range(const Request& r) {
  return list(folds(r.snapshot, r.document.text()), [](const Fold& fold) {
    Json json{{"startLine", fold.first_line}, {"endLine", fold.last_line}};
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

Json on_semantic_tokens(const Request& r) {
  const Span span = r.params.contains("range") ? selection(r) : r.snapshot.source().span();
  Json json;
  json["data"] = semantic_tokens(r.snapshot, r.document.text(), span);
  return json;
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
  Handler handler = nullptr;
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
    {"textDocument/codeAction", on_code_action, "codeActionProvider"},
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

Json resolve_completion(const Json& item) {
  const ir::Op op = text::op_of(text::keyword_named(item.at("label").get<std::string>()));
  if (!is_shallow(item))
    throw ProtocolError(ErrorCode::InvalidParams, "the item is nested too deep");
  Json json = item;
  if (member(item, {"kind"}) == kOperator && op != ir::Op::Poison)
    json["detail"] = effect(op).text();
  return json;
}

Handler find_handler(std::string_view method) {
  const auto* const found = std::ranges::find(kMethods, method, &Method::name);
  return found != kMethods.end() ? found->handler : nullptr;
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
  capabilities["codeLensProvider"] = Json::object();
  capabilities["completionProvider"]["triggerCharacters"] = {"$", "(", "."};
  capabilities["completionProvider"]["resolveProvider"] = true;
  capabilities["signatureHelpProvider"]["triggerCharacters"] = {"(", ")", " "};
  capabilities["semanticTokensProvider"] = {
      {"legend", {{"tokenTypes", kTokenTypes}, {"tokenModifiers", kTokenModifiers}}},
      {"full", true},
      {"range", true}};
}

}  // namespace watc::lsp
