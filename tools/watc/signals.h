#pragma once

#include <functional>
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

/// A mapped file that another program changes pulls the text from under the parser, which may then
/// fault or never finish. While this lives, a fault or a long computation asks `has_changed`, and
/// if so prints `last_words` and exits. Only one can live at a time.
class ChangeWatch {
 public:
  /// `has_changed` is called from signal handlers.
  ChangeWatch(std::function<bool()> has_changed, std::string last_words);
  ChangeWatch(const ChangeWatch&) = delete;
  ChangeWatch& operator=(const ChangeWatch&) = delete;
  ~ChangeWatch();

 private:
  static void on_signal(int signal);

  std::function<bool()> has_changed_;
  std::string last_words_;
};

}  // namespace watc::cli
