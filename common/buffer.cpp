#include "common/buffer.h"

#include <sys/mman.h>

#include <new>

namespace watc {

void prefer_huge_pages(void* memory, size_t size) {
  constexpr size_t kPage = 4096;
  constexpr size_t kWorthHugePages = size_t{4} << 20;
  if (size < kWorthHugePages) return;
  const size_t lead = reinterpret_cast<uintptr_t>(memory) % kPage;
  // It is only advice, so failing is fine.
  madvise(static_cast<char*>(memory) - lead, size + lead, MADV_HUGEPAGE);
}

void* reallocate(void* memory, size_t size) {
  void* block = std::realloc(memory, size);
  if (block == nullptr) throw std::bad_alloc();
  prefer_huge_pages(block, size);
  return block;
}

}  // namespace watc
