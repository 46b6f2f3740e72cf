#include "tools/watc/signals.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <mutex>
#include <tuple>

#include "tools/watc/failure.h"

namespace watc::cli {
namespace {

// Each side writes its own variable and then reads the other's, so at least one sees both.
std::atomic<int> delays = 0;
std::atomic<int> pending_signal = 0;

std::atomic<const std::string*> shrink_message = nullptr;
std::atomic_flag shrink_reported;

void handle(int signal, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  sigaction(signal, &action, nullptr);
}

/// Dying of the signal itself tells a shell or make that the user wants the whole job stopped.
void die_of(int signal) {
  handle(signal, SIG_DFL);
  kill(getpid(), signal);
}

void on_interrupt(int signal) {
  pending_signal = signal;
  if (delays == 0) die_of(signal);
}

void catch_interrupts() {
  for (const int signal : {SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM}) {
    struct sigaction inherited{};
    sigaction(signal, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) handle(signal, on_interrupt);
  }
  // A write past the limit on file sizes then fails as it does on a full disk.
  handle(SIGXFSZ, SIG_IGN);
}

void end_delay() {
  if (--delays == 0 && pending_signal != 0) die_of(pending_signal);
}

void on_bus_error(int /*signal*/) {
  while (shrink_reported.test_and_set()) pause();
  const std::string& words = *shrink_message;
  std::ignore = write(STDERR_FILENO, words.data(), words.size());
  _exit(static_cast<int>(Status::Trouble));
}

}  // namespace

InterruptDelay::InterruptDelay() {
  static std::once_flag once;
  std::call_once(once, catch_interrupts);
  ++delays;
  if (pending_signal == 0) return;
  end_delay();
  stop_if_interrupted();
}

InterruptDelay::~InterruptDelay() { end_delay(); }

void InterruptDelay::stop_if_interrupted() {
  if (pending_signal != 0) throw Failure("interrupted");
}

void exit_if_mapping_shrinks(std::string last_words) {
  static std::string words;
  words = std::move(last_words);
  shrink_message = &words;
  handle(SIGBUS, on_bus_error);
}

}  // namespace watc::cli
