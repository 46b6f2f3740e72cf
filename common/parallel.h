#pragma once

#include <cstddef>
#include <functional>

namespace watc {

/// The number of processors that this process may run on.
unsigned available_threads();

namespace detail {
void share_among_threads(size_t count, unsigned threads, const std::function<void(size_t)>& work);
}

/// Calls `work` with each index below `count`, on at most `threads` threads, the caller's included.
/// An exception from any call is rethrown here.
template <class Work>
void parallel_for(size_t count, unsigned threads, Work work) {
  if (threads > 1) return detail::share_among_threads(count, threads, std::ref(work));
  for (size_t index = 0; index < count; ++index) work(index);
}

}  // namespace watc
