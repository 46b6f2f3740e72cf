#pragma once

#include <string>
#include <string_view>

#include "assembler/ir/module.h"
#include "common/source.h"

namespace watc::ir {

/// Writes parts of a module for people, in the names that its source uses.
class Describer {
 public:
  Describer(Source source, const Module& module) : source_(source), module_(module) {}

  /// "$main", or the index if there is no name.
  std::string name(Space space, uint32_t index) const;
  /// "function '$main'" or "function 3".
  std::string entity(Space space, uint32_t index) const;
  template <Space S>
  std::string entity(Index<S> index) const {
    return entity(S, index.value);
  }

  std::string type(HeapType heap) const;
  /// "i32" or "(ref null $node)".
  std::string type(ValType value) const;
  /// "(mut i32)".
  std::string type(const FieldType& field) const;
  /// "[i32 i64]". A long list is cut.
  std::string types(Types list) const;
  /// "[i32 i64] -> [f32]".
  std::string signature(const Signature& signature) const;

  /// The text of `span`, quoted for a message.
  std::string quote(Span span) const;

  Source source() const { return source_; }

 private:
  Source source_;
  const Module& module_;
};

}  // namespace watc::ir
