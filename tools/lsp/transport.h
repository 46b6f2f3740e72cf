#pragma once

#include <optional>
#include <string>
#include <string_view>

/// LSP's base protocol: headers, an empty line, and as many bytes as Content-Length says.
namespace watc::lsp {

/// The next body on standard input, or nothing at its end. Skips whatever has no usable header.
std::optional<std::string> read_message();

void write_message(std::string_view body);

}  // namespace watc::lsp
