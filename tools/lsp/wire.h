#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <stdexcept>

#include "tools/lsp/client.h"
#include "tools/lsp/document.h"

/// The protocol's common structures, to and from JSON. Reading throws if the shape is wrong.
namespace watc::lsp {

using Json = nlohmann::json;

/// A JSON value that has been written out.
struct JsonText {
  std::string text;
};

JsonText written(const Json& value);
inline JsonText written(JsonText value) { return value; }
/// `object` with one more member, whose `key` needs no escapes.
JsonText written_with(const Json& object, std::string_view key, const JsonText& value);

enum class ErrorCode : int32_t {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  InternalError = -32603,
  ServerNotInitialized = -32002,
  RequestCancelled = -32800,
  RequestFailed = -32803,
};

/// Becomes the error response to the request being served.
class ProtocolError : public std::runtime_error {
 public:
  ProtocolError(ErrorCode code, const std::string& text) : runtime_error(text), code_(code) {}
  ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

/// The member at the end of `path`, or null if there is none.
const Json& member(const Json& object, std::initializer_list<std::string_view> path);
/// Whether `value` is the string `wanted`.
bool is(const Json& value, std::string_view wanted);
/// Whether `value` can identify a request.
bool is_id(const Json& value);
/// Whether `value` is safe to send back: copying and writing JSON recurse on its nesting.
bool is_shallow(const Json& value);
/// Whether `array` is an array that holds `wanted`.
bool lists(const Json& array, std::string_view wanted);

/// A SymbolKind and a CompletionItemKind, from those that every client knows.
struct Kinds {
  int symbol;
  int completion;
};
Kinds kinds_for(ir::Space space);

Client read_client(const Json& initialize_params);
void read_settings(const Json& settings, Client& client);
Offset read_position(const Document& document, const Json& position);
Span read_range(const Document& document, const Json& range);

Json position(const Document& document, Offset offset);
Json range(const Document& document, Span span);
Json location(const Document& document, Span span);
Json diagnostic(const Document& document, const Diagnostic& found);
Json diagnostics(const Document& document);
/// The answer to a client that pulls diagnostics.
Json diagnostic_report(Json items);
/// Refuses if the editor's text may differ from ours.
Json text_edits(const Document& document, std::span<const TextEdit> edits);
Json workspace_edit(const Document& document, std::span<const TextEdit> edits);

}  // namespace watc::lsp
