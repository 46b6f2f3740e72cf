#pragma once

#include <cstdint>
#include <string_view>

#include "assembler/ir/module.h"
#include "common/reporter.h"

namespace watc::validate {

/// One of the implementation-defined limits of the WebAssembly JavaScript Interface.
struct EngineLimit {
  uint64_t most;
  std::string_view what;

  void check(uint64_t actual, Span span, Reporter& reporter) const;
};

inline constexpr EngineLimit kModuleSizeLimit{uint64_t{1} << 30, "bytes in a module"};
inline constexpr EngineLimit kFunctionSizeLimit{7'654'321, "bytes in a function body"};
inline constexpr EngineLimit kLocalsLimit{50'000, "parameters and locals in a function"};
inline constexpr EngineLimit kFixedArrayLimit{10'000, "operands to 'array.new_fixed'"};

/// Checks the limits that the declarations alone decide.
void check_engine_limits(const ir::Module& module, Reporter& reporter);

}  // namespace watc::validate
