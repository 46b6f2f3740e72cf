#pragma once

#include <deque>
#include <nlohmann/json.hpp>
#include <optional>

#include "tools/lsp/transport.h"
#include "tools/lsp/wire.h"

namespace watc::lsp {

struct Incoming {
  /// Discarded if the body is not JSON.
  Json json;
  /// The body is not JSON, and may have been meant to change a document.
  bool is_lost_change = false;
  bool is_cancelled = false;
};

/// The client's messages in their order. It reads ahead as far as they have arrived, so that a
/// request is known to be cancelled before it is served.
class Inbox {
 public:
  /// Waits for a message. Gives nothing at the end of the input.
  std::optional<Incoming> next() {
    if (!queue_.empty()) read_ahead();
    while (queue_.empty() && is_open_) read();
    if (queue_.empty()) return std::nullopt;
    Incoming first = std::move(queue_.front());
    queue_.pop_front();
    return first;
  }

  bool is_empty() {
    read_ahead();
    return queue_.empty();
  }

 private:
  void read_ahead() {
    constexpr size_t kMostQueued = 1000;
    while (is_open_ && queue_.size() < kMostQueued && reader_.can_read()) read();
  }

  void read() {
    is_open_ = reader_.read();
    while (const auto body = reader_.next()) add(*body);
  }

  void add(std::string_view body) {
    Json json = Json::parse(body, nullptr, false);
    if (is(member(json, {"method"}), "$/cancelRequest") && !json.contains("id"))
      return cancel(member(json, {"params", "id"}));
    const bool is_lost_change =
        json.is_discarded() && body.find("didChange") != std::string_view::npos;
    queue_.push_back({std::move(json), is_lost_change});
  }

  void cancel(const Json& id) {
    if (!is_id(id)) return;
    for (Incoming& queued : queue_) queued.is_cancelled |= member(queued.json, {"id"}) == id;
  }

  MessageReader reader_;
  std::deque<Incoming> queue_;
  bool is_open_ = true;
};

}  // namespace watc::lsp
