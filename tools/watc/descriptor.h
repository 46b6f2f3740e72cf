#pragma once

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

namespace watc::cli {

/// Owns a file descriptor, which is negative if the call that made it failed.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  int number() const { return number_; }
  bool is_open() const { return number_ >= 0; }

  /// Some file systems report a failed write only here.
  bool close() { return !is_open() || ::close(std::exchange(number_, -1)) == 0; }

 private:
  int number_;
};

/// A parent such as Node may hand over a pipe that does not block. If that is why a call has just
/// failed, this waits for POLLIN or POLLOUT and returns true.
inline bool wait_if_busy(int file, short event) {
  pollfd request{file, event, 0};
  return errno == EAGAIN && poll(&request, 1, -1) > 0;
}

}  // namespace watc::cli
