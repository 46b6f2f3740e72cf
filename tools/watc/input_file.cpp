#include "tools/watc/input_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "common/message.h"
#include "tools/watc/failure.h"

namespace watc::cli {
namespace {

constexpr size_t kSmallSize = size_t{512} * 1024;
constexpr size_t kPipeCapacity = size_t{64} * 1024;
constexpr size_t kWidePipeCapacity = size_t{1024} * 1024;
constexpr std::string_view kChanged = "it changed while it was being read";

}  // namespace

InputFile::InputFile(const std::string& path)
    : name_(path == kStandardStream ? "<stdin>" : path),
      descriptor_(path == kStandardStream ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY)) {
  if (!descriptor_.is_open() || fstat(descriptor_.number(), &status_) != 0) fail_to("read", name_);
  if (S_ISDIR(status_.st_mode)) fail_to("read", name_, "it is a folder; name the files in it");
  const size_t size = is_regular() ? static_cast<size_t>(status_.st_size) : 0;
  fail_if_too_large(size);
  if (size < kSmallSize || !map(size)) read_to_end(size);
}

bool InputFile::is_small(const std::string& path) {
  struct stat status{};
  return path != kStandardStream && stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
         static_cast<size_t>(status.st_size) < kSmallSize;
}

std::future<void> InputFile::release_pages() const {
  constexpr size_t kWorthAThread = size_t{4} << 20;
  if (!mapping_ || text_.size() < kWorthAThread) return {};
  const size_t whole = text_.size() - text_.size() % static_cast<size_t>(getpagesize());
  return std::async([pages = mapping_.get(), whole] { madvise(pages, whole, MADV_DONTNEED); });
}

void InputFile::Unmap::operator()(char* address) const { munmap(address, size); }

/// The whole pages of the file are mapped over a larger region of zeros. The rest is copied, so
/// that the padding stays zero even if the file grows.
bool InputFile::map(size_t size) {
  const int file = descriptor_.number();
  if (lseek(file, 0, SEEK_CUR) != 0) return false;
  const size_t padded = size + Source::kPadding;
  const size_t whole = size - size % static_cast<size_t>(getpagesize());
  void* region = mmap(nullptr, padded, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (region == MAP_FAILED) throw std::bad_alloc();
  mapping_ = {static_cast<char*>(region), Unmap{padded}};
  if (mmap(region, whole, PROT_READ, MAP_PRIVATE | MAP_FIXED, file, 0) == MAP_FAILED) return false;

  char* tail = mapping_.get() + whole;
  if (mprotect(tail, padded - whole, PROT_READ | PROT_WRITE) != 0) throw std::bad_alloc();
  if (pread(file, tail, size - whole, static_cast<off_t>(whole)) < 0) fail_to("read", name_);
  watch_.emplace([this] { return has_changed(); },
                 failure_line(message("cannot read '{}': {}", name_, kChanged)));
  text_ = {mapping_.get(), size};
  return true;
}

void InputFile::read_to_end(size_t expected) {
  size_t step = is_regular() ? expected + Source::kPadding : kPipeCapacity;
  size_t wanted = step;
  while (true) {
    char* room = copy_.room(wanted);
    const ssize_t count = read(descriptor_.number(), room, wanted);
    if (count < 0 && wait_if_busy(descriptor_.number(), POLLIN)) continue;
    if (count < 0) fail_to("read", name_);
    if (count == 0) break;
    copy_.commit(room + count);
    fail_if_too_large(copy_.size());
    if (step == kPipeCapacity && copy_.size() >= kSmallSize) step = prepare_for_long_stream();
    wanted = copy_.size() == expected ? Source::kPadding : step;
  }
  std::fill_n(copy_.room(Source::kPadding), Source::kPadding, '\0');
  text_ = {copy_.begin(), copy_.size()};
}

/// Moving the text each time it doubles would take longer than reading it, and room that is never
/// touched costs nothing. Where the system refuses either step, reading is only slower.
size_t InputFile::prepare_for_long_stream() {
  constexpr size_t kRoom = size_t{1} << 30;
  rlimit address_space{};
  if (getrlimit(RLIMIT_AS, &address_space) == 0 && address_space.rlim_cur == RLIM_INFINITY) {
    try {
      copy_.room(kRoom);
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch)
    }
  }
  fcntl(descriptor_.number(), F_SETPIPE_SZ, kWidePipeCapacity);
  return kWidePipeCapacity;
}

void InputFile::fail_if_too_large(size_t size) const {
  if (size <= Source::kMaxSize) return;
  fail_to("read", name_, message("it is larger than the limit of {} bytes", Source::kMaxSize));
}

bool InputFile::has_changed() const {
  struct stat now{};
  return is_regular() && fstat(descriptor_.number(), &now) == 0 &&
         (now.st_size != status_.st_size || now.st_mtim.tv_sec != status_.st_mtim.tv_sec ||
          now.st_mtim.tv_nsec != status_.st_mtim.tv_nsec);
}

void InputFile::fail_if_changed() const {
  if (has_changed()) fail_to("read", name_, kChanged);
}

}  // namespace watc::cli
