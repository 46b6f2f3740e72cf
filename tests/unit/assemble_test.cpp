#include "assembler/assemble.h"

#include <gtest/gtest.h>

namespace watc {
namespace {

TEST(Assemble, EmptyModuleIsThePreamble) {
  const SourceBuffer text("(module)");
  const std::vector<uint8_t> preamble{0, 'a', 's', 'm', 1, 0, 0, 0};
  EXPECT_EQ(assemble(text.source()).binary.flatten(), preamble);
}

}  // namespace
}  // namespace watc
