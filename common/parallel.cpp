#include "common/parallel.h"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <system_error>
#include <thread>
#include <vector>

namespace watc {
namespace {

/// Linux often queues a new thread behind its creator, and moves it to an idle processor only some
/// milliseconds later, which is as long as most texts take. Barring the creator's processor for a
/// moment moves it now. If that fails, nothing is lost.
void move_to_another_processor(std::jthread& thread) {
  cpu_set_t allowed;
  const int here = sched_getcpu();
  if (here < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  cpu_set_t elsewhere = allowed;
  CPU_CLR(static_cast<size_t>(here), &elsewhere);
  pthread_setaffinity_np(thread.native_handle(), sizeof elsewhere, &elsewhere);
  pthread_setaffinity_np(thread.native_handle(), sizeof allowed, &allowed);
}

}  // namespace

unsigned available_threads() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return 1;
  return static_cast<unsigned>(CPU_COUNT(&allowed));
}

void detail::share_among_threads(size_t count, unsigned threads,
                                 const std::function<void(size_t)>& work) {
  std::atomic<size_t> next = 0;
  const auto drain = [&] {
    for (size_t index = next++; index < count; index = next++) work(index);
  };
  std::vector<std::future<void>> results;
  std::vector<std::jthread> others;
  try {
    while (others.size() + 1 < std::min<size_t>(threads, count)) {
      std::packaged_task<void()> task(drain);
      std::future<void> result = task.get_future();
      move_to_another_processor(others.emplace_back(std::move(task)));
      results.push_back(std::move(result));
    }
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    // The system has no more threads to give. Those that did start share the work.
  }
  drain();
  for (std::future<void>& result : results) result.get();
}

}  // namespace watc
