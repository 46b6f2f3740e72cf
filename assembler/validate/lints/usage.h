#pragma once

#include <array>
#include <atomic>
#include <vector>

#include "assembler/validate/context.h"
#include "assembler/validate/lints/writes.h"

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

  Writes& writes() { return writes_; }

  void report_unused(const Context& context, Reporter& reporter) const;

 private:
  void mark(ir::Space space, uint32_t index) {
    auto& used = used_[static_cast<size_t>(space)];
    if (index < used.size()) raise(used[index]);
  }

  std::array<std::vector<std::atomic<bool>>, ir::kModuleSpaces> used_;
  Writes writes_;
};

/// Whether `head` is a name that does not start with an underscore. What has no name is most often
/// a compiler's work, which nobody will tidy.
inline bool invites_warnings(std::string_view head) {
  return head.starts_with('$') && !head.starts_with("$_") && !head.starts_with("$\"_");
}

/// Reports the name at `span` as unused, if it invites warnings.
void report_if_named(Source source, Span span, std::string_view noun, Reporter& reporter);

}  // namespace watc::validate
