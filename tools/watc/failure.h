#pragma once

#include <cerrno>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace watc::cli {

/// The exit status. Of several, the greatest counts.
enum class Status : uint8_t { Success = 0, ErrorsInText = 1, Trouble = 2 };

/// A usage or I/O error, as opposed to an error in the text.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// "cannot ACTION 'PATH': REASON".
[[noreturn]] void fail_to(std::string_view action, std::string_view path, std::string_view reason);
[[noreturn]] void fail_to(std::string_view action, std::string_view path, int error = errno);

/// The line that tells the user of a failure.
std::string failure_line(std::string_view what);

}  // namespace watc::cli
