#include "common/parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <system_error>
#include <vector>

namespace watc {

unsigned available_threads() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return 1;
  return static_cast<unsigned>(CPU_COUNT(&allowed));
}

void parallel_for(size_t count, unsigned threads, const std::function<void(size_t)>& work) {
  std::atomic<size_t> next = 0;
  const auto drain = [&] {
    for (size_t index = next++; index < count; index = next++) work(index);
  };
  std::vector<std::future<void>> helpers;
  try {
    while (helpers.size() + 1 < std::min<size_t>(threads, count)) {
      helpers.push_back(std::async(std::launch::async, drain));
    }
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    // The system has no more threads to give. Those that did start share the work.
  }
  drain();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace watc
