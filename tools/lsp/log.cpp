#include "tools/lsp/log.h"

#include <fmt/format.h>
#include <spdlog/cfg/env.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

namespace watc::lsp::log {
namespace {

/// The text may quote the client, so it is escaped to stay one harmless line.
void write(spdlog::level::level_enum level, std::string_view text) {
  if (spdlog::should_log(level)) spdlog::log(level, fmt::format("{:?}", text));
}

}  // namespace

void start() {
  spdlog::set_default_logger(spdlog::stderr_logger_st("watc"));
  spdlog::cfg::load_env_levels();
}

void debug(std::string_view text) { write(spdlog::level::debug, text); }
void info(std::string_view text) { write(spdlog::level::info, text); }
void warn(std::string_view text) { write(spdlog::level::warn, text); }

}  // namespace watc::lsp::log
