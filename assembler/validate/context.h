#pragma once

#include "assembler/ir/describe.h"
#include "assembler/ir/module.h"
#include "assembler/validate/type_system.h"
#include "common/reporter.h"

namespace watc::validate {

/// The spec's context: what all code in a module is checked against. Threads share it.
struct Context {
  Context(Source source, const ir::Module& declarations);

  const ir::Module& module;
  ir::Describer describe;
  TypeSystem types;
  /// By function: whether a body may take a reference to it.
  Buffer<bool, 32> referable;
};

/// Looks things up in a Context, and reports those that do not exist. A null or poison answer means
/// that the error has been reported, here or earlier.
class Lookup {
 public:
  Lookup(const Context& context, Reporter& reporter) : context_(context), reporter_(reporter) {}

  bool exists(ir::Space space, uint32_t index, Span span) const {
    if (index < context_.module.count(space)) [[likely]]
      return true;
    report_unknown(space, index, span);
    return false;
  }
  template <ir::Space S>
  bool exists(ir::Index<S> index, Span span) const {
    return exists(S, index.value, span);
  }

  /// `type`, or poison if it refers to an unknown type.
  ir::ValType checked(ir::ValType type, Span span) const {
    return !type.heap().is_index() || exists(type.heap().index(), span) ? type : ir::kPoison;
  }

  const ir::SubType* composite(ir::TypeIdx index, ir::Composite kind, Span span) const;
  const ir::Signature* signature(ir::TypeIdx index, Span span) const;
  const ir::Signature* signature(ir::FuncIdx index, Span span) const {
    return exists(index, span)
               ? context_.module.signature(context_.module.functions[index.value].index)
               : nullptr;
  }
  const ir::Signature* signature(ir::TagIdx index, Span span) const {
    return exists(index, span) ? context_.module.signature(context_.module.tags[index.value].index)
                               : nullptr;
  }

  /// These have poison in their place if they are unknown.
  ir::TableType table(ir::TableIdx index, Span span) const;
  ir::ValType element(ir::ElemIdx index, Span span) const;
  ir::ValType address(ir::MemIdx index, Span span) const {
    const auto& memories = context_.module.memories;
    if (index.value < memories.size()) [[likely]]
      return memories[index.value].limits.address;
    report_unknown(ir::Space::Memory, index.value, span);
    return ir::kPoison;
  }

  /// Checks that `holder`, whose elements are `to`, can take those of `giver`.
  void check_elements(ir::ValType from, ir::ValType to, ir::Symbol giver, ir::Symbol holder,
                      Span span) const;

 private:
  [[gnu::cold]] void report_unknown(ir::Space space, uint32_t index, Span span) const;

  const Context& context_;
  Reporter& reporter_;
};

/// "there are 3, numbered from 0", to follow a message about an index that is too large.
std::string describe_range(size_t count, std::string_view owner);

}  // namespace watc::validate
