#pragma once

#include "assembler/ir/types.h"
#include "common/bytes.h"

// The binary format of types.
namespace watc::binary {

void put(Bytes& out, ir::HeapType heap);
void put(Bytes& out, ir::ValType type);
void put(Bytes& out, ir::Types types);
void put(Bytes& out, const ir::FieldType& field);
void put(Bytes& out, const ir::SubType& type);
void put(Bytes& out, const ir::TableType& table);
void put(Bytes& out, const ir::MemoryType& memory);

template <ir::Space S>
void put(Bytes& out, ir::Index<S> index) {
  put_unsigned(out, index.value);
}

/// A count, then each item as `put_item` writes it.
template <class Items, class PutItem>
void put_vector(Bytes& out, const Items& items, PutItem put_item) {
  put_unsigned(out, std::size(items));
  for (const auto& item : items) put_item(item);
}

}  // namespace watc::binary
