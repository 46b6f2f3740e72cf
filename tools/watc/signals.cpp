#include "tools/watc/signals.h"

#include <sys/time.h>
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

std::atomic<const ChangeWatch*> current_watch = nullptr;
std::atomic_flag change_reported;

void handle(int signal, void (*handler)(int), int flags = 0) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = flags;
  sigfillset(&action.sa_mask);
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

/// Without SA_RESTART, so that an interrupt also ends a wait for the reader of a FIFO.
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

/// Raises SIGVTALRM each time the process has computed for so long. Zero stops it.
void set_alarm_period(suseconds_t microseconds) {
  const itimerval timer{{0, microseconds}, {0, microseconds}};
  setitimer(ITIMER_VIRTUAL, &timer, nullptr);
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

ChangeWatch::ChangeWatch(std::function<bool()> has_changed, std::string last_words)
    : has_changed_(std::move(has_changed)), last_words_(std::move(last_words)) {
  current_watch = this;
  for (const int signal : {SIGABRT, SIGBUS, SIGSEGV, SIGVTALRM}) {
    handle(signal, on_signal, SA_RESTART);
  }
  set_alarm_period(50'000);
}

ChangeWatch::~ChangeWatch() {
  set_alarm_period(0);
  current_watch = nullptr;
}

void ChangeWatch::on_signal(int signal) {
  const ChangeWatch* watch = current_watch;
  // Whoever is writing a file has finished with the text.
  if (watch == nullptr || delays > 0 || !watch->has_changed_()) {
    // The file is not to blame for a fault, which now happens again and takes its usual course.
    if (signal != SIGVTALRM) handle(signal, SIG_DFL);
    return;
  }
  while (change_reported.test_and_set()) pause();
  std::ignore = write(STDERR_FILENO, watch->last_words_.data(), watch->last_words_.size());
  _exit(static_cast<int>(Status::Trouble));
}

}  // namespace watc::cli
