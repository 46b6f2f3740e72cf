#include "tools/lsp/wire.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace watc::lsp {
namespace {

uint32_t read_count(const Json& number) {
  if (!number.is_number())
    throw ProtocolError(ErrorCode::InvalidParams, "a position is made of two numbers");
  return static_cast<uint32_t>(std::clamp<double>(number.get<double>(), 0, UINT32_MAX));
}

void read_flag(const Json& value, bool& flag) {
  if (value.is_boolean()) flag = value.get<bool>();
}

}  // namespace

JsonText written(const Json& value) {
  return {value.dump(-1, ' ', false, Json::error_handler_t::replace)};
}

JsonText written_with(const Json& object, std::string_view key, const JsonText& value) {
  std::string text = written(object).text;
  text.pop_back();
  text.append(object.empty() ? "\"" : ",\"").append(key).append("\":").append(value.text);
  return {std::move(text += '}')};
}

const Json& member(const Json& object, std::initializer_list<std::string_view> path) {
  static const Json kAbsent;
  const Json* at = &object;
  for (const std::string_view key : path) {
    const auto found = at->find(key);
    if (found == at->end()) return kAbsent;
    at = &*found;
  }
  return *at;
}

bool is(const Json& value, std::string_view wanted) {
  return value.is_string() && value.get_ref<const std::string&>() == wanted;
}

bool is_id(const Json& value) { return value.is_number() || value.is_string(); }

bool is_shallow(const Json& value) {
  constexpr int kDeepest = 16;
  std::vector<const Json*> level{&value};
  for (int depth = 0; depth < kDeepest; ++depth) {
    for (const Json* holder : std::exchange(level, {})) {
      if (!holder->is_structured()) continue;
      for (const Json& part : *holder) level.push_back(&part);
    }
  }
  return level.empty();
}

bool lists(const Json& array, std::string_view wanted) {
  return array.is_array() &&
         std::any_of(array.begin(), array.end(), [&](const Json& one) { return is(one, wanted); });
}

Kinds kinds_for(ir::Space space) {
  constexpr Kinds kFunction{12, 3};
  constexpr Kinds kVariable{13, 6};
  constexpr Kinds kField{8, 5};
  constexpr Kinds kClass{5, 7};
  constexpr Kinds kArray{18, 12};
  constexpr Kinds kConstant{14, 18};
  switch (space) {
    case ir::Space::Func: return kFunction;
    case ir::Space::Global:
    case ir::Space::Local: return kVariable;
    case ir::Space::Field: return kField;
    case ir::Space::Type: return kClass;
    case ir::Space::Table:
    case ir::Space::Memory:
    case ir::Space::Elem:
    case ir::Space::Data: return kArray;
    case ir::Space::Tag:
    case ir::Space::Label: break;
  }
  return kConstant;
}

Client read_client(const Json& initialize_params) {
  const Json& all = member(initialize_params, {"capabilities"});
  const Json& text = member(all, {"textDocument"});
  Client client;
  if (lists(member(all, {"general", "positionEncodings"}), "utf-8"))
    client.encoding = Encoding::Utf8;
  client.markdown = lists(member(text, {"hover", "contentFormat"}), "markdown");
  client.default_edit_range =
      lists(member(text, {"completion", "completionList", "itemDefaults"}), "editRange");
  client.pulls_diagnostics = member(text, {"diagnostic"}).is_object();
  read_flag(member(text, {"documentSymbol", "hierarchicalDocumentSymbolSupport"}),
            client.nested_symbols);
  read_flag(member(text, {"signatureHelp", "signatureInformation", "parameterInformation",
                          "labelOffsetSupport"}),
            client.label_offsets);
  read_flag(member(text, {"rename", "prepareSupport"}), client.prepares_rename);
  read_flag(member(all, {"workspace", "inlayHint", "refreshSupport"}), client.refreshes_hints);
  read_settings(member(initialize_params, {"initializationOptions"}), client);
  return client;
}

void read_settings(const Json& settings, Client& client) {
  read_flag(member(settings, {"inlayHints", "names"}), client.hints.names);
  read_flag(member(settings, {"inlayHints", "types"}), client.hints.types);
  read_flag(member(settings, {"inlayHints", "indices"}), client.hints.indices);
  read_flag(member(settings, {"inlayHints", "ends"}), client.hints.ends);
  read_flag(member(settings, {"inlayHints", "stack"}), client.hints.stack);
}

Offset read_position(const Document& document, const Json& position) {
  return document.text().offset(
      {read_count(position.at("line")), read_count(position.at("character"))});
}

Span read_range(const Document& document, const Json& range) {
  const Offset start = read_position(document, range.at("start"));
  const Offset end = read_position(document, range.at("end"));
  return {std::min(start, end), std::max(start, end)};
}

// Members are assigned one by one here, as an initializer list builds an array for each pair first.
Json position(const Document& document, Offset offset) {
  const Point point = document.text().point(offset);
  Json json;
  json["line"] = point.line;
  json["character"] = point.character;
  return json;
}

Json range(const Document& document, Span span) {
  Json json;
  json["start"] = position(document, span.begin);
  json["end"] = position(document, span.end);
  return json;
}

Json location(const Document& document, Span span) {
  Json json;
  json["uri"] = document.uri();
  json["range"] = range(document, span);
  return json;
}

Json diagnostic(const Document& document, const Diagnostic& found) {
  constexpr int kError = 1;
  constexpr int kWarning = 2;
  constexpr int kUnnecessary = 1;
  Json json;
  json["range"] = range(document, found.span);
  json["severity"] = found.severity == Severity::Error ? kError : kWarning;
  json["code"] = found.code;
  json["source"] = "watc";
  json["message"] = found.message;
  if (found.code.starts_with("unused") || found.code.starts_with("unreachable") ||
      found.code.starts_with("useless"))
    json["tags"].push_back(kUnnecessary);
  for (const Note& note : found.notes) {
    json["relatedInformation"].push_back(
        {{"location", location(document, note.span)}, {"message", note.message}});
  }
  return json;
}

Json diagnostics(const Document& document) {
  Json json = Json::array();
  for (const Diagnostic& found : document.snapshot().diagnostics())
    json.push_back(diagnostic(document, found));
  return json;
}

Json diagnostic_report(Json items) { return {{"kind", "full"}, {"items", std::move(items)}}; }

Json text_edits(const Document& document, std::span<const TextEdit> edits) {
  if (document.missed_a_change()) {
    throw ProtocolError(ErrorCode::RequestFailed,
                        "a change to this file could not be read; close it and open it again");
  }
  Json json = Json::array();
  for (const TextEdit& edit : edits)
    json.push_back({{"range", range(document, edit.span)}, {"newText", edit.replacement}});
  return json;
}

Json workspace_edit(const Document& document, std::span<const TextEdit> edits) {
  Json json;
  json["changes"][document.uri()] = text_edits(document, edits);
  return json;
}

}  // namespace watc::lsp
