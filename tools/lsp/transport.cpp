#include "tools/lsp/transport.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "common/rows.h"
#include "tools/lsp/log.h"
#include "tools/watc/descriptor.h"

namespace watc::lsp {
namespace {

/// The header may start anywhere in the line, because a body that could not be framed runs right
/// into the header of the next message.
std::optional<size_t> content_length(std::string_view line) {
  constexpr std::string_view kName = "content-length:";
  const auto name = std::ranges::find_end(line, kName, {}, [](char c) { return c | 0x20; });
  if (name.empty()) return std::nullopt;
  const auto* const digits = std::find_if_not(name.end(), line.end(), is_blank);
  size_t length = 0;
  const auto parsed = std::from_chars(digits, line.end(), length);
  if (parsed.ec != std::errc() || length > Source::kMaxSize) return std::nullopt;
  return length;
}

}  // namespace

bool MessageReader::read() {
  bytes_.erase(0, taken_);
  searched_ -= std::exchange(taken_, 0);
  std::array<char, 65536> chunk;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  ssize_t count = 0;
  while ((count = ::read(STDIN_FILENO, chunk.data(), chunk.size())) < 0) {
    if (!cli::wait_if_busy(STDIN_FILENO, POLLIN)) return false;
  }
  bytes_.append(chunk.data(), static_cast<size_t>(count));
  return count > 0;
}

bool MessageReader::can_read() const {
  constexpr int kPatienceMs = 10;
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return poll(&input, 1, in_body_ ? kPatienceMs : 0) > 0;
}

std::optional<std::string_view> MessageReader::next() {
  const std::string_view bytes = bytes_;
  while (!in_body_) {
    searched_ = std::min(bytes.find('\n', searched_), bytes.size());
    if (searched_ == bytes.size()) return std::nullopt;
    take_header(bytes.substr(taken_, searched_ - taken_));
    taken_ = ++searched_;
  }
  const std::string_view body = bytes.substr(taken_, length_.value_or(0));
  if (body.size() != length_) return std::nullopt;
  searched_ = taken_ += body.size();
  length_.reset();
  in_body_ = false;
  return body;
}

void MessageReader::take_header(std::string_view line) {
  if (!line.empty() && line != "\r") {
    if (const auto found = content_length(line)) length_ = found;
  } else if (length_) {
    in_body_ = true;
  } else {
    log::warn("skipped a message without a usable Content-Length");
  }
}

/// In one piece, so that the client wakes up once.
void write_message(std::string_view body) {
  std::string message = "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n";
  message += body;
  for (std::string_view rest = message; !rest.empty();) {
    const ssize_t count = ::write(STDOUT_FILENO, rest.data(), rest.size());
    if (count >= 0) {
      rest.remove_prefix(static_cast<size_t>(count));
    } else if (!cli::wait_if_busy(STDOUT_FILENO, POLLOUT)) {
      return;
    }
  }
}

}  // namespace watc::lsp
