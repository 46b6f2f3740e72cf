#pragma once

#include <string_view>
#include <variant>

#include "tools/lsp/wire.h"

namespace watc::lsp {

/// A request about one open document.
struct Request {
  const Json& params;
  const Document& document;
  const Snapshot& snapshot;
  const Client& client;
};

using Handler = std::variant<Json (*)(const Request&), JsonText (*)(const Request&)>;

/// Null for a method that is not served.
const Handler* find_handler(std::string_view method);

/// completionItem/resolve, the one request that is about no document.
Json resolve_completion(const Json& item);

/// Adds what the handlers offer to the server's capabilities.
void advertise_handlers(const Client& client, Json& capabilities);

}  // namespace watc::lsp
