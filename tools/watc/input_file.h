#pragma once

#include <sys/stat.h>

#include <future>
#include <memory>
#include <optional>
#include <string>

#include "common/buffer.h"
#include "common/source.h"
#include "tools/watc/descriptor.h"
#include "tools/watc/signals.h"

namespace watc::cli {

/// The path that stands for standard input or standard output.
constexpr std::string_view kStandardStream = "-";

/// The text of a file, a pipe or standard input. Throws Failure.
class InputFile {
 public:
  explicit InputFile(const std::string& path);

  /// Whether `path` is a regular file so small that it is copied rather than mapped, and that one
  /// thread does all the work on it.
  static bool is_small(const std::string& path);

  /// Starts to unmap the pages of a large file on another thread. Left to the end of the process,
  /// that takes as long as writing the output. The text stays readable.
  [[nodiscard]] std::future<void> release_pages() const;

  /// What to call it in diagnostics.
  const std::string& name() const { return name_; }
  Source source() const { return Source::from_padded(text_); }

  /// Call this before trusting anything made from the text.
  void fail_if_changed() const;

 private:
  struct Unmap {
    size_t size;
    void operator()(char* address) const;
  };

  bool is_regular() const { return S_ISREG(status_.st_mode); }
  bool has_changed() const;
  bool map(size_t size);
  void read_to_end(size_t expected);
  /// Returns how much to read at a time.
  size_t prepare_for_long_stream();
  void fail_if_too_large(size_t size) const;

  std::string name_;
  Descriptor descriptor_;
  struct stat status_{};
  std::unique_ptr<char, Unmap> mapping_{nullptr, Unmap{0}};
  Buffer<char> copy_;
  std::string_view text_;
  std::optional<ChangeWatch> watch_;
};

}  // namespace watc::cli
