#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace watc {

/// A value for a `{}` of a message. Having one type for all keeps the code that reports errors
/// small, and so out of the way of the hot loops around it.
class MessageArgument {
 public:
  // NOLINTBEGIN(google-explicit-constructor): arguments convert at the call, as in fmt.
  MessageArgument(std::string_view text) : text_(text) {}
  MessageArgument(const char* text) : text_(text) {}
  MessageArgument(std::string text) : text_(std::move(text)) {}
  template <std::integral Integer>
  MessageArgument(Integer number) : text_(std::to_string(number)) {}
  // NOLINTEND(google-explicit-constructor)

  std::string_view text() const { return text_; }

 private:
  std::string text_;
};

std::string format_message(std::string_view format,
                           std::initializer_list<MessageArgument> arguments);

template <class... Arguments>
[[gnu::cold]] std::string message(std::string_view format, const Arguments&... arguments) {
  return format_message(format, {MessageArgument(arguments)...});
}

/// Source text made fit for a one-line message: in quotes, on one line, and cut if long.
std::string quoted(std::string_view text);

/// In upper case, with at least `digits` digits.
std::string hexadecimal(uint64_t value, int digits);

/// "1 value", "2 values".
std::string counted(size_t count, std::string_view noun);

}  // namespace watc
