#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace watc {

struct Options {
  /// The most threads to use, or zero for one for each processor. Small texts use one in any case,
  /// and no result depends on the number.
  unsigned threads = 0;
  /// Without this, a well-formed module is encoded even if it is invalid.
  bool validate = true;
  /// Without this, the text is only checked.
  bool encode = true;
  /// Add warnings to the errors.
  bool warnings = false;
  /// Write every identifier to the name section.
  bool debug_names = false;
  /// Record where each name is defined and used.
  bool occurrences = false;
  /// Scan without vector instructions. It is slower and gives the same results.
  bool portable = false;
  /// Called on the calling thread as each phase ends.
  std::function<void(std::string_view phase)> on_phase;
};

}  // namespace watc
