#include "tools/lsp/transport.h"

#include <algorithm>
#include <charconv>
#include <cstdio>

#include "common/source.h"
#include "tools/lsp/log.h"

namespace watc::lsp {
namespace {

std::optional<std::string> read_line() {
  std::string line;
  for (int c = std::getchar(); c != '\n'; c = std::getchar()) {
    if (c == EOF) return std::nullopt;
    if (c != '\r') line += static_cast<char>(c);
  }
  return line;
}

/// The header may start anywhere in the line, because a body that could not be framed runs right
/// into the header of the next message.
std::optional<size_t> content_length(std::string line) {
  constexpr std::string_view kName = "content-length:";
  for (char& c : line) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  const size_t name = line.rfind(kName);
  if (name == std::string::npos) return std::nullopt;
  const size_t digits = std::min(line.find_first_not_of(" \t", name + kName.size()), line.size());
  size_t length = 0;
  const auto parsed = std::from_chars(line.data() + digits, line.data() + line.size(), length);
  if (parsed.ec != std::errc() || length > Source::kMaxSize) return std::nullopt;
  return length;
}

/// Memory grows with the bytes that arrive, whatever the header has claimed.
std::optional<std::string> read_body(size_t length) {
  constexpr size_t kChunk = size_t{1} << 20;
  std::string body;
  while (body.size() < length) {
    const size_t start = body.size();
    const size_t count = std::min(kChunk, length - start);
    body.resize(start + count);
    if (std::fread(body.data() + start, 1, count, stdin) != count) return std::nullopt;
  }
  return body;
}

}  // namespace

std::optional<std::string> read_message() {
  std::optional<size_t> length;
  while (const auto line = read_line()) {
    if (!line->empty()) {
      if (const auto found = content_length(*line)) length = found;
    } else if (length) {
      return read_body(*length);
    } else {
      log::warn("skipped a message without a usable Content-Length");
    }
  }
  return std::nullopt;
}

void write_message(std::string_view body) {
  std::printf("Content-Length: %zu\r\n\r\n", body.size());
  std::fwrite(body.data(), 1, body.size(), stdout);
  std::fflush(stdout);
}

}  // namespace watc::lsp
