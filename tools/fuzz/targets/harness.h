#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace watc::fuzz {

/// Each target defines this. It checks its properties of one text with `require`.
void check(std::string_view text);

inline void require(bool holds, const char* property) {
  if (holds) return;
  std::fprintf(stderr, "broken property: %s\n", property);
  std::abort();
}

}  // namespace watc::fuzz

// A target is one source file, so this is defined once in each program. libFuzzer chose the name.
// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  watc::fuzz::check({reinterpret_cast<const char*>(data), size});
  return 0;
}
