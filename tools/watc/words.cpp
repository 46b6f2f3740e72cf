#include "tools/watc/words.h"

#include <algorithm>
#include <utility>

#include "common/message.h"
#include "tools/watc/failure.h"

namespace watc::cli {
namespace {

/// The flag of that name, or else the only one that starts so.
const Flag* find_flag(std::span<const Flag> flags, std::string_view name) {
  const auto exact = std::ranges::find(flags, name, &Flag::name);
  if (exact != flags.end()) return &*exact;
  const auto starts_so = [&](const Flag& flag) { return flag.name.starts_with(name); };
  if (std::ranges::count_if(flags, starts_so) != 1) return nullptr;
  return &*std::ranges::find_if(flags, starts_so);
}

/// Returns whether the next word is the flag's value.
bool spell_out_long_flag(std::string& word, std::span<const Flag> flags) {
  const size_t equals = word.find('=');
  const Flag* flag = find_flag(flags, word.substr(0, equals));
  if (flag == nullptr) return false;
  if (flag->takes_value && equals == word.size() - 1)
    throw Failure(message("the value after {}= is empty", flag->name));
  word.replace(0, equals, flag->name);
  return flag->takes_value && equals == std::string::npos;
}

/// In `-vo` the last flag waits for its value, and in `-ovo` the first has it.
bool ends_without_value(std::string_view letters, std::span<const Flag> flags) {
  const auto takes_value = [&](char letter) {
    const Flag* flag = find_flag(flags, std::string{'-', letter});
    return letter != '-' && flag != nullptr && flag->takes_value;
  };
  return letters.end() - std::ranges::find_if(letters, takes_value) == 1;
}

}  // namespace

std::vector<std::string> spelt_out(std::span<const char* const> words,
                                   std::span<const Flag> flags) {
  std::vector<std::string> result(words.begin(), words.end());
  bool is_value = false;
  bool flags_ended = false;
  for (std::string& word : result) {
    if (std::exchange(is_value, false)) continue;
    if (flags_ended || !word.starts_with('-')) {
      if (word.starts_with('[') && word.ends_with(']')) word.insert(0, "./");
    } else if (word == "--") {
      flags_ended = true;
    } else {
      is_value = word.starts_with("--") ? spell_out_long_flag(word, flags)
                                        : ends_without_value(word, flags);
    }
  }
  return result;
}

}  // namespace watc::cli
