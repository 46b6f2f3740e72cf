#pragma once

#include <string>

namespace watc::cli {

/// While one of these lives on any thread, a signal that would end the process waits for it, so
/// that its owner can remove a temporary file.
class InterruptDelay {
 public:
  /// Throws Failure if the process is already ending.
  InterruptDelay();
  InterruptDelay(const InterruptDelay&) = delete;
  InterruptDelay& operator=(const InterruptDelay&) = delete;
  ~InterruptDelay();

  /// Throws Failure if the process will end when the last delay does.
  static void stop_if_interrupted();
};

/// Reading a mapped file past its new, shorter end raises SIGBUS. From now on that prints
/// `last_words` and exits. Only one file is mapped at a time, and never while one is written.
void exit_if_mapping_shrinks(std::string last_words);

}  // namespace watc::cli
