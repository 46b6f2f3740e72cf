#pragma once

#include <cstddef>
#include <functional>

namespace watc {

/// The number of processors that this process may run on.
unsigned available_threads();

/// Calls `work` with each index below `count`, on at most `threads` threads, the caller's included.
/// An exception from any call is rethrown here.
void parallel_for(size_t count, unsigned threads, const std::function<void(size_t)>& work);

}  // namespace watc
