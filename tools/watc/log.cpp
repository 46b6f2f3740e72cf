#include "tools/watc/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <chrono>

#include "assembler/report/printable.h"

namespace watc::cli {

std::function<void(std::string_view phase)> phase_logger(std::string_view name) {
  using Clock = std::chrono::steady_clock;
  const auto logger = std::make_shared<spdlog::logger>(
      report::printable(name), std::make_shared<spdlog::sinks::stderr_sink_mt>());
  logger->set_pattern("watc: %n: %v");
  // Copies of the function share the clock.
  return [logger, start = std::make_shared<Clock::time_point>(Clock::now())](auto phase) {
    const std::chrono::duration<double, std::milli> time = Clock::now() - *start;
    logger->info("{:<12} {:9.3f} ms", phase, time.count());
    *start = Clock::now();
  };
}

}  // namespace watc::cli
