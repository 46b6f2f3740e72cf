#include "common/message.h"

#include <fmt/args.h>
#include <fmt/core.h>

#include "common/rows.h"
#include "common/utf8.h"

namespace watc {

std::string format_message(std::string_view format,
                           std::initializer_list<MessageArgument> arguments) {
  fmt::dynamic_format_arg_store<fmt::format_context> store;
  for (const MessageArgument& argument : arguments) store.push_back(argument.text());
  return fmt::vformat(format, store);
}

std::string quoted(std::string_view text) {
  constexpr size_t kLongest = 80;
  std::string result = "'";
  bool in_string = false;
  while (!text.empty() && result.size() <= kLongest) {
    const size_t size = decode_utf8(text).size;
    in_string ^= text.front() == '"';
    if (!is_space(text.front())) {
      result += text.substr(0, size);
    } else if (in_string || result.back() != ' ') {
      result += ' ';
    }
    text.remove_prefix(size);
  }
  return result + (text.empty() ? "'" : "...'");
}

std::string hexadecimal(uint64_t value, int digits) {
  return fmt::format("{:0{}X}", value, digits);
}

std::string counted(size_t count, std::string_view noun) {
  return message("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace watc
