// The formats that are JSON: watc's own, and SARIF 2.1.0.

#include <nlohmann/json.hpp>
#include <set>

#include "assembler/diagnostics/catalog.h"
#include "assembler/report/formats.h"
#include "assembler/report/printable.h"

namespace watc::report {
namespace {

using Json = nlohmann::ordered_json;

/// All in ASCII, so that no character of the source can act on a terminal.
std::string line_of(const Json& value) {
  return value.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + "\n";
}

template <class Items, class Convert>
Json array_of(const Items& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

Json place(Context& context, Offset offset) {
  const Position position = context.locator.locate(offset);
  return {{"row", position.row}, {"column", position.column}, {"offset", offset}};
}

Json with_span(Context& context, Span span, Json object) {
  object["start"] = place(context, span.begin);
  object["end"] = place(context, span.end);
  return object;
}

/// In a SARIF message braces mark a placeholder, and "[text](target)" a link.
Json sarif_message(std::string_view text) {
  std::string plain;
  for (const char c : printable(text)) {
    if (c == '(' && plain.ends_with(']')) plain += ' ';
    plain.append(c == '{' || c == '}' ? 2 : 1, c);
  }
  return {{"text", plain}};
}

Json sarif_artifact(const Context& context) {
  return {{"uri", uri_of_path(context.document.name)}};
}

Json sarif_region(Context& context, Span span) {
  const Position start = context.locator.locate(span.begin);
  const Position end = context.locator.locate(span.end);
  return {{"startLine", start.row},  {"startColumn", start.column}, {"endLine", end.row},
          {"endColumn", end.column}, {"byteOffset", span.begin},    {"byteLength", span.size()}};
}

Json sarif_location(Context& context, Span span) {
  return {
      {"physicalLocation",
       {{"artifactLocation", sarif_artifact(context)}, {"region", sarif_region(context, span)}}}};
}

Json sarif_fix(Context& context, const Fix& fix) {
  const auto replacement = [&](const TextEdit& edit) -> Json {
    return {{"deletedRegion", sarif_region(context, edit.span)},
            {"insertedContent", {{"text", edit.replacement}}}};
  };
  const Json change = {{"artifactLocation", sarif_artifact(context)},
                       {"replacements", array_of(fix.edits, replacement)}};
  return {{"description", sarif_message(fix.title)},
          {"artifactChanges", Json::array({change})},
          {"properties", {{"certain", fix.confidence == Confidence::Certain}}}};
}

Json sarif_rule(const std::string& code) {
  Json rule = {{"id", code}};
  if (const DiagnosticKind* kind = diag::find(code)) {
    rule["fullDescription"] = sarif_message(kind->rule);
    rule["defaultConfiguration"] = {{"level", name(kind->severity)}};
  }
  return rule;
}

}  // namespace

std::string as_json(Context& context, const Diagnostic& diagnostic) {
  const auto note = [&](const Note& item) {
    return with_span(context, item.span, {{"message", item.message}});
  };
  const auto edit = [&](const TextEdit& item) {
    return with_span(context, item.span, {{"replacement", item.replacement}});
  };
  const auto fix = [&](const Fix& item) -> Json {
    return {{"title", item.title},
            {"certain", item.confidence == Confidence::Certain},
            {"edits", array_of(item.edits, edit)}};
  };
  Json object = with_span(context, diagnostic.span,
                          {{"file", context.document.name},
                           {"severity", name(diagnostic.severity)},
                           {"code", diagnostic.code},
                           {"message", diagnostic.message}});
  object["notes"] = array_of(diagnostic.notes, note);
  object["fixes"] = array_of(diagnostic.fixes, fix);
  return line_of(object);
}

std::string as_sarif_result(Context& context, const Diagnostic& diagnostic) {
  Json result = {{"ruleId", diagnostic.code},
                 {"level", name(diagnostic.severity)},
                 {"message", sarif_message(diagnostic.message)},
                 {"locations", Json::array({sarif_location(context, diagnostic.span)})}};
  for (size_t i = 0; i < diagnostic.notes.size(); ++i) {
    Json related = sarif_location(context, diagnostic.notes[i].span);
    related["id"] = i;
    related["message"] = sarif_message(diagnostic.notes[i].message);
    result["relatedLocations"].push_back(std::move(related));
  }
  for (const Fix& fix : diagnostic.fixes) result["fixes"].push_back(sarif_fix(context, fix));
  return line_of(result);
}

std::string sarif_log(std::string_view results, std::string_view tool_version, bool complete) {
  Json parsed = Json::array();
  std::set<std::string> codes;
  for (size_t end = 0; (end = results.find('\n')) != std::string_view::npos;) {
    parsed.push_back(Json::parse(results.substr(0, end)));
    codes.insert(parsed.back()["ruleId"].get<std::string>());
    results.remove_prefix(end + 1);
  }
  const Json driver = {
      {"name", "watc"}, {"version", tool_version}, {"rules", array_of(codes, sarif_rule)}};
  const Json invocation = {{"executionSuccessful", complete}};
  Json run = {{"tool", {{"driver", driver}}},
              {"invocations", Json::array({invocation})},
              {"columnKind", "unicodeCodePoints"},
              {"newlineSequences", Json::array({"\r\n", "\n", "\r"})},
              {"results", std::move(parsed)}};
  return line_of({{"$schema",
                   "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                   "sarif-schema-2.1.0.json"},
                  {"version", "2.1.0"},
                  {"runs", Json::array({std::move(run)})}});
}

}  // namespace watc::report
