#pragma once

#include <nlohmann/json.hpp>

#include "tools/lsp/requests.h"

/// Each handler takes its parameters from JSON, runs a feature, and turns the answer into JSON.
namespace watc::lsp {

template <class Items, class Convert>
Json list(const Items& items, Convert convert) {
  Json json = Json::array();
  json.get_ref<Json::array_t&>().reserve(std::size(items));
  for (const auto& item : items) json.push_back(convert(item));
  return json;
}

/// Writes each item as soon as it is made, so that a long list never exists as a tree.
template <class Items, class Convert>
JsonText written_list(const Items& items, Convert convert) {
  std::string text = "[";
  for (const auto& item : items) {
    if (text.size() > 1) text += ',';
    text += written(convert(item)).text;
  }
  return {std::move(text += ']')};
}

inline Offset cursor(const Request& r) {
  return read_position(r.document, r.params.at("position"));
}
inline Span selection(const Request& r) { return read_range(r.document, r.params.at("range")); }

// change_handlers.cpp
Json on_prepare_rename(const Request& r);
Json on_rename(const Request& r);
Json on_code_action(const Request& r);
Json on_formatting(const Request& r);
Json on_range_formatting(const Request& r);

// typing_handlers.cpp
JsonText on_completion(const Request& r);
Json on_hover(const Request& r);
Json on_signature_help(const Request& r);
Json on_inlay_hint(const Request& r);

}  // namespace watc::lsp
