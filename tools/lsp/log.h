#pragma once

#include <string_view>

/// The server's log, on standard error. The variable SPDLOG_LEVEL sets how much it says.
namespace watc::lsp::log {

void start();
void debug(std::string_view text);
void info(std::string_view text);
void warn(std::string_view text);

}  // namespace watc::lsp::log
