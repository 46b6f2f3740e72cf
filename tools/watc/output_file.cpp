#include "tools/watc/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/uio.h>

#include <algorithm>
#include <atomic>
#include <climits>
#include <filesystem>
#include <tuple>
#include <vector>

#include "tools/watc/failure.h"
#include "tools/watc/input_file.h"

namespace watc::cli {
namespace {

namespace fs = std::filesystem;

/// On failure, errno says why.
bool write_all(int file, Pieces pieces) {
  std::vector<iovec> vectors;
  for (const std::string_view piece : pieces) {
    if (!piece.empty()) vectors.push_back({const_cast<char*>(piece.data()), piece.size()});
  }
  for (std::span rest(vectors); !rest.empty();) {
    const ssize_t count =
        writev(file, rest.data(), static_cast<int>(std::min<size_t>(rest.size(), IOV_MAX)));
    if (count < 0 && wait_if_busy(file, POLLOUT)) continue;
    if (count < 0) return false;
    auto done = static_cast<size_t>(count);
    for (; !rest.empty() && done >= rest[0].iov_len; rest = rest.subspan(1))
      done -= rest[0].iov_len;
    if (done > 0) rest[0] = {static_cast<char*>(rest[0].iov_base) + done, rest[0].iov_len - done};
  }
  return true;
}

void write_to_stdout(Pieces pieces) {
  if (!write_all(STDOUT_FILENO, pieces)) fail_to("write", "<stdout>");
}

/// The file that writing to `path` would write, which need not exist yet. Empty for a link such as
/// /dev/stdout, which stands for a file that is already open rather than for a place in a folder.
std::string follow_links(const std::string& path) {
  struct stat status{};
  std::string target = path;
  while (lstat(target.c_str(), &status) == 0 && S_ISLNK(status.st_mode)) {
    const fs::path folder = fs::canonical(fs::absolute(target).parent_path());
    if (folder.native().starts_with("/proc/")) return {};
    target = folder / fs::read_symlink(target);
  }
  return target;
}

/// Otherwise ext4 makes a rename over an old file wait while it starts to flush the new one. If
/// this fails, the write goes ahead and reports any fault.
void reserve_room(int file, Pieces pieces) {
  size_t size = 0;
  for (const std::string_view piece : pieces) size += piece.size();
  std::ignore = fallocate(file, 0, 0, static_cast<off_t>(size));
}

/// Only the superuser can give a file away, so the owner is kept where that is allowed.
bool copy_permissions(int file, const struct stat& old) {
  if (fchown(file, old.st_uid, old.st_gid) != 0) {
    std::ignore = fchown(file, static_cast<uid_t>(-1), old.st_gid);
  }
  return fchmod(file, old.st_mode & ALLPERMS) == 0;
}

}  // namespace

OutputFile::Temporary::~Temporary() {
  if (!path_.empty()) unlink(path_.c_str());
}

Descriptor OutputFile::Temporary::create_beside(const std::string& target, mode_t mode) {
  static std::atomic<unsigned> serial = 0;
  const std::string stem =
      target.substr(0, target.rfind('/') + 1) + ".watc-" + std::to_string(getpid()) + "-";
  while (true) {
    std::string path = stem + std::to_string(serial++);
    Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL, mode));
    if (file.is_open()) path_ = std::move(path);
    if (file.is_open() || errno != EEXIST) return file;
  }
}

bool OutputFile::Temporary::move_to(const std::string& target) {
  if (rename(path_.c_str(), target.c_str()) != 0) return false;
  path_.clear();
  return true;
}

OutputFile::OutputFile(std::string path, Pieces pieces, Contents contents)
    : path_(std::move(path)) {
  if (path_ == kStandardStream) {
    write_to_stdout(pieces);
    return;
  }
  const auto require = [&](bool succeeded) {
    if (!succeeded) fail_to("write", path_);
  };
  struct stat old{};
  const bool exists = stat(path_.c_str(), &old) == 0;
  require(exists || errno == ENOENT);
  if (!exists || S_ISREG(old.st_mode)) target_ = follow_links(path_);

  if (target_.empty()) {
    if (contents == Contents::Source) {
      fail_to("rewrite", path_, "it is not a file in a folder; use - to filter standard input");
    }
    Descriptor file(open(path_.c_str(), O_WRONLY | (S_ISREG(old.st_mode) ? O_APPEND : 0)));
    require(file.is_open() && write_all(file.number(), pieces) && file.close());
    return;
  }
  // Renaming would get round the protection of a read-only file.
  require(!exists || access(target_.c_str(), W_OK) == 0);
  Descriptor file = temporary_.emplace().create_beside(target_, exists ? S_IRUSR : DEFFILEMODE);
  require(file.is_open());
  if (exists) reserve_room(file.number(), pieces);
  require(write_all(file.number(), pieces));
  require(!exists || copy_permissions(file.number(), old));
  require(contents == Contents::Derived || fsync(file.number()) == 0);
  require(file.close());
  InterruptDelay::stop_if_interrupted();
}

void OutputFile::commit() {
  if (temporary_ && !temporary_->move_to(target_)) fail_to("write", path_);
}

bool is_stream(const std::string& path) {
  struct stat status{};
  if (path == kStandardStream) return true;
  if (stat(path.c_str(), &status) != 0 || S_ISDIR(status.st_mode)) return false;
  return !S_ISREG(status.st_mode) || follow_links(path).empty();
}

void print_to_stdout(std::string_view text) { write_to_stdout({&text, 1}); }

void print_to_stderr(std::string_view text) {
  // There is nowhere left to report a failure.
  write_all(STDERR_FILENO, {&text, 1});
}

}  // namespace watc::cli
