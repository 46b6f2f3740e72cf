#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "tools/watc/descriptor.h"
#include "tools/watc/signals.h"

namespace watc::cli {

/// Bytes to write, in pieces.
using Pieces = std::span<const std::string_view>;

/// A source file cannot be made again. So it is only ever replaced whole, and only by bytes that
/// have reached the disk, which is slow.
enum class Contents : uint8_t { Derived, Source };

/// New contents for a path. A regular file is written beside its place and takes it on `commit`, so
/// it appears whole or not at all. Anything else is written at once. Throws Failure.
class OutputFile {
 public:
  OutputFile(std::string path, Pieces pieces, Contents contents = Contents::Derived);

  void commit();

 private:
  /// A new file that is removed again unless it has been moved into place.
  class Temporary {
   public:
    Temporary() = default;
    Temporary(const Temporary&) = delete;
    Temporary& operator=(const Temporary&) = delete;
    ~Temporary();

    Descriptor create_beside(const std::string& target, mode_t mode);
    bool move_to(const std::string& target);

   private:
    InterruptDelay delay_;
    std::string path_;
  };

  std::string path_;
  /// Where the path's symbolic links lead.
  std::string target_;
  std::optional<Temporary> temporary_;
};

/// Whether `path` is standard output, a device or a pipe, and so no place in a folder.
bool is_stream(const std::string& path);

void print_to_stdout(std::string_view text);
void print_to_stderr(std::string_view text);

}  // namespace watc::cli
