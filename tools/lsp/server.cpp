// The life cycle, the open documents, and JSON-RPC. Messages are served one at a time and in order.
// A change only edits the text, which is analysed when a request comes or no message is waiting, so
// a burst of changes costs one analysis.

#include "tools/lsp/server.h"

#include <map>
#include <nlohmann/json.hpp>

#include "common/message.h"
#include "tools/lsp/features/features.h"
#include "tools/lsp/inbox.h"
#include "tools/lsp/log.h"
#include "tools/lsp/requests.h"
#include "tools/lsp/transport.h"

namespace watc::lsp {
namespace {

void send(Json message) {
  message["jsonrpc"] = "2.0";
  write_message(written(message).text);
}

void send_result(const Json& id, const JsonText& result) {
  Json head;
  head["jsonrpc"] = "2.0";
  head["id"] = id;
  write_message(written_with(head, "result", result).text);
}

void send_error(const Json& id, ErrorCode code, std::string_view text) {
  log::debug(text);
  send({{"id", id}, {"error", {{"code", code}, {"message", text}}}});
}

void notify(std::string_view method, Json params) {
  send({{"method", method}, {"params", std::move(params)}});
}

const std::string& string_in(const Json& value) { return value.get_ref<const std::string&>(); }

class Server {
 public:
  int run() {
    while (const auto incoming = inbox_.next()) {
      if (!receive(*incoming)) break;
      if (!unpublished_.empty() && inbox_.is_empty()) publish();
    }
    return state_ == State::ShutDown ? 0 : 1;
  }

 private:
  enum class State : uint8_t { Starting, Serving, ShutDown };

  /// Returns whether to go on.
  bool receive(const Incoming& incoming) {
    const Json& message = incoming.json;
    const Json& id = member(message, {"id"});
    const Json& method = member(message, {"method"});
    if (message.is_discarded()) {
      reject_unreadable(incoming);
    } else if (!method.is_string() || (!is_id(id) && !id.is_null())) {
      if (message.contains("result") || message.contains("error")) return true;
      send_error(is_id(id) ? id : Json(), ErrorCode::InvalidRequest,
                 "this is not a JSON-RPC request");
    } else if (is(method, "exit")) {
      return false;
    } else if (incoming.is_cancelled) {
      send_error(id, ErrorCode::RequestCancelled, "the request was cancelled");
    } else if (is_id(id)) {
      publish();
      serve_request(id, string_in(method), member(message, {"params"}));
    } else if (state_ == State::Serving) {
      serve_notification(string_in(method), member(message, {"params"}));
    }
    return true;
  }

  void reject_unreadable(const Incoming& incoming) {
    log::warn("a message is not JSON in UTF-8");
    send_error(nullptr, ErrorCode::ParseError, "the message is not JSON in UTF-8");
    if (!incoming.is_lost_change) return;
    for (auto& [uri, document] : documents_) document.miss_a_change();
  }

  void serve_request(const Json& id, const std::string& method, const Json& params) {
    log::debug(method);
    try {
      send_result(id, answer(method, params));
    } catch (const ProtocolError& error) {
      send_error(id, error.code(), error.what());
    } catch (const Refusal& error) {
      send_error(id, ErrorCode::RequestFailed, error.what());
    } catch (const Json::exception& error) {
      send_error(id, ErrorCode::InvalidParams, error.what());
    } catch (const std::exception& error) {
      log::warn(message("{} failed: {}", method, error.what()));
      send_error(id, ErrorCode::InternalError, error.what());
    }
  }

  JsonText answer(const std::string& method, const Json& params) {
    if (state_ == State::ShutDown)
      throw ProtocolError(ErrorCode::InvalidRequest, "the server has been shut down");
    if (method == "initialize") return written(initialize(params));
    if (state_ == State::Starting)
      throw ProtocolError(ErrorCode::ServerNotInitialized, "'initialize' comes first");
    if (method == "shutdown") {
      state_ = State::ShutDown;
      return written(Json());
    }
    if (method == "completionItem/resolve") return written(resolve_completion(params));
    const Handler* handler = find_handler(method);
    if (handler == nullptr)
      throw ProtocolError(ErrorCode::MethodNotFound,
                          message("unknown method {}", watc::quoted(method)));
    const Json& subject = params.at(params.contains("item") ? "item" : "textDocument");
    const auto open = documents_.find(string_in(subject.at("uri")));
    if (open == documents_.end()) {
      // This is the one answer that the protocol does not allow to be null.
      const bool is_pull = method == "textDocument/diagnostic";
      return written(is_pull ? diagnostic_report(Json::array()) : Json());
    }
    const Request request{params, open->second, open->second.snapshot(), client_};
    return std::visit([&](auto handle) { return written(handle(request)); }, *handler);
  }

  Json initialize(const Json& params) {
    if (state_ != State::Starting)
      throw ProtocolError(ErrorCode::InvalidRequest, "the server is already initialized");
    constexpr int kIncremental = 2;
    client_ = read_client(params);
    state_ = State::Serving;
    Json capabilities{{"positionEncoding", client_.encoding == Encoding::Utf8 ? "utf-8" : "utf-16"},
                      {"textDocumentSync", {{"openClose", true}, {"change", kIncremental}}}};
    advertise_handlers(client_, capabilities);
    return {{"capabilities", std::move(capabilities)},
            {"serverInfo", {{"name", "watc"}, {"version", WATC_VERSION}}}};
  }

  void serve_notification(const std::string& method, const Json& params) {
    log::debug(method);
    try {
      if (method == "textDocument/didOpen") {
        open(params.at("textDocument"));
      } else if (method == "textDocument/didChange") {
        change(params);
      } else if (method == "textDocument/didClose") {
        close(string_in(params.at("textDocument").at("uri")));
      } else if (method == "workspace/didChangeConfiguration") {
        configure(member(params, {"settings", "watc"}));
      }
    } catch (const std::exception& error) {
      log::warn(message("{} failed: {}", method, error.what()));
    }
  }

  void open(const Json& item) {
    const std::string& uri = string_in(item.at("uri"));
    const std::string& text = string_in(item.at("text"));
    Document& document = documents_.try_emplace(uri, uri, client_.encoding).first->second;
    document.replace_all(text);
    note_change(item);
  }

  void change(const Json& params) {
    const Json& item = params.at("textDocument");
    const auto open = documents_.find(string_in(item.at("uri")));
    if (open == documents_.end()) return log::warn("a change to a document that is not open");
    Document& document = open->second;
    try {
      for (const Json& edit : params.at("contentChanges")) {
        const Json& where = member(edit, {"range"});
        const std::string& text = string_in(edit.at("text"));
        where.is_null() ? document.replace_all(text)
                        : document.replace(read_range(document, where), text);
      }
    } catch (...) {
      document.miss_a_change();
      throw;
    }
    note_change(item);
  }

  void close(const std::string& uri) {
    documents_.erase(uri);
    unpublished_.erase(uri);
    if (client_.pulls_diagnostics) return;
    notify("textDocument/publishDiagnostics", {{"uri", uri}, {"diagnostics", Json::array()}});
  }

  void configure(const Json& settings) {
    read_settings(settings, client_);
    if (client_.refreshes_hints)
      send({{"id", ++requests_sent_}, {"method", "workspace/inlayHint/refresh"}});
  }

  void note_change(const Json& item) {
    if (client_.pulls_diagnostics) return;
    const Json& version = member(item, {"version"});
    unpublished_[string_in(item.at("uri"))] = version.is_number_integer() ? version : Json();
  }

  void publish() {
    for (const auto& [uri, version] : std::exchange(unpublished_, {})) {
      try {
        const Document& document = documents_.at(uri);
        Json params{{"uri", uri}, {"diagnostics", diagnostics(document)}};
        if (!version.is_null()) params["version"] = version;
        notify("textDocument/publishDiagnostics", std::move(params));
      } catch (const std::exception& error) {
        log::warn(message("the analysis failed: {}", error.what()));
      }
    }
  }

  Inbox inbox_;
  State state_ = State::Starting;
  Client client_;
  std::map<std::string, Document> documents_;
  /// The versions of the documents whose diagnostics are out of date.
  std::map<std::string, Json> unpublished_;
  int requests_sent_ = 0;
};

}  // namespace

int serve() {
  log::start();
  log::info("watc " WATC_VERSION " serves LSP on standard input and output");
  return Server().run();
}

}  // namespace watc::lsp
