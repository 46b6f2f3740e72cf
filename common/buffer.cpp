#include "common/buffer.h"

#include <sys/mman.h>

#include <new>

namespace watc {

void* reallocate(void* memory, size_t size) {
  constexpr size_t kPage = 4096;
  constexpr size_t kWorthHugePages = size_t{4} << 20;
  auto* block = static_cast<char*>(std::realloc(memory, size));
  if (block == nullptr) throw std::bad_alloc();
  // One fault for each two megabytes, rather than 512. It is only advice, so failing is fine.
  if (size >= kWorthHugePages) {
    const size_t lead = reinterpret_cast<uintptr_t>(block) % kPage;
    madvise(block - lead, size + lead, MADV_HUGEPAGE);
  }
  return block;
}

}  // namespace watc
