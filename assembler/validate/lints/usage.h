#pragma once

#include <array>
#include <atomic>
#include <vector>

#include "assembler/validate/context.h"

namespace watc::validate {

/// Which members of a module's index spaces something refers to. Any thread may mark one.
class Usage {
 public:
  /// Marks what the declarations themselves refer to.
  explicit Usage(const ir::Module& module);

  template <ir::Space S>
  void mark(ir::Index<S> index) {
    if constexpr (static_cast<size_t>(S) < ir::kModuleSpaces) mark(S, index.value);
  }
  void mark(ir::ValType type) {
    if (type.heap().is_index()) mark(type.heap().index());
  }
  void mark(const ir::Code& code);
  void mark(ir::DataIdx index, const ir::DataSegment& segment);

  void report_unused(const Context& context, Reporter& reporter) const;

 private:
  void mark(ir::Space space, uint32_t index) {
    auto& used = used_[static_cast<size_t>(space)];
    // Reading first keeps threads from fighting over the cache line.
    if (index < used.size() && !used[index].load(std::memory_order_relaxed)) {
      used[index].store(true, std::memory_order_relaxed);
    }
  }

  std::array<std::vector<std::atomic<bool>>, ir::kModuleSpaces> used_;
};

/// Reports the name at `span`, unless there is none or it starts with an underscore.
void report_if_named(Source source, Span span, std::string_view noun, Reporter& reporter);

}  // namespace watc::validate
