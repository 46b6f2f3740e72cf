#pragma once

#include <optional>
#include <string>
#include <string_view>

/// LSP's base protocol: headers, an empty line, and as many bytes as Content-Length says.
namespace watc::lsp {

/// Cuts standard input into bodies, and skips whatever has no usable header.
class MessageReader {
 public:
  /// Waits for more bytes. Returns false at the end of the input.
  bool read();
  /// Whether `read` would return at once. The rest of a message is waited for, briefly.
  bool can_read() const;
  /// The next body that has been read whole. It lasts until the next `read`.
  std::optional<std::string_view> next();

 private:
  void take_header(std::string_view line);

  /// Grows with the bytes that arrive, whatever a header has claimed.
  std::string bytes_;
  size_t taken_ = 0;
  /// No line ends between `taken_` and here.
  size_t searched_ = 0;
  std::optional<size_t> length_;
  bool in_body_ = false;
};

void write_message(std::string_view body);

}  // namespace watc::lsp
