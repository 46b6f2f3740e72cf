#pragma once

#include <functional>
#include <string_view>

namespace watc::cli {

/// A function that logs, to standard error, how long each phase of the work on `name` took.
std::function<void(std::string_view phase)> phase_logger(std::string_view name);

}  // namespace watc::cli
