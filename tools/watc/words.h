#pragma once

#include <span>
#include <string>
#include <vector>

namespace watc::cli {

struct Flag {
  /// With its dashes.
  std::string name;
  /// Whether the next word is its value, unless it has one after `=`.
  bool takes_value = false;
};

/// The words of a command line, in a form that CLI11 reads as they are meant. It knows no
/// abbreviations, splits a file's name in square brackets into a list, and takes the word after
/// `--output=` for the output. Throws Failure.
std::vector<std::string> spelt_out(std::span<const char* const> words, std::span<const Flag> flags);

}  // namespace watc::cli
