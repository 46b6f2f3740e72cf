#include "assembler/binary/type_encoder.h"

#include "assembler/binary/codes.h"

namespace watc::binary {
namespace {

void put_limits(Bytes& out, const ir::Limits& limits, unsigned flags) {
  put_unsigned(out, flags | (limits.max ? kHasMax : 0) | (limits.address == ir::kI64 ? kIs64 : 0));
  put_unsigned(out, limits.min);
  if (limits.max) put_unsigned(out, *limits.max);
}

}  // namespace

void put(Bytes& out, ir::HeapType heap) {
  if (heap.is_index()) return put_signed(out, heap.index().value);
  out.push_back(static_cast<uint8_t>(heap.abstract()));
}

void put(Bytes& out, ir::ValType type) {
  const bool has_shorthand = type.nullable() && !type.heap().is_index();
  if (!has_shorthand) out.push_back(static_cast<uint8_t>(type.kind()));
  if (type.is_ref()) put(out, type.heap());
}

void put(Bytes& out, ir::Types types) {
  put_vector(out, types, [&](ir::ValType type) { put(out, type); });
}

void put(Bytes& out, const ir::FieldType& field) {
  put(out, field.type);
  out.push_back(field.is_mutable ? 1 : 0);
}

void put(Bytes& out, const ir::SubType& type) {
  if (!type.is_final || !type.supertypes.empty()) {
    out.push_back(type.is_final ? kSubFinal : kSub);
    put_vector(out, type.supertypes, [&](ir::TypeIdx super) { put(out, super); });
  }
  out.push_back(static_cast<uint8_t>(type.composite));
  if (type.composite == ir::Composite::Func) {
    put(out, type.signature.params());
    put(out, type.signature.results());
  }
  if (type.composite == ir::Composite::Struct) put_unsigned(out, type.fields.size());
  for (const ir::FieldType& field : type.fields) put(out, field);
}

void put(Bytes& out, const ir::TableType& table) {
  put(out, table.element);
  put_limits(out, table.limits, 0);
}

void put(Bytes& out, const ir::MemoryType& memory) {
  put_limits(out, memory.limits,
             (memory.shared ? kShared : 0) | (memory.page_size_log2 ? kHasPageSize : 0));
  if (memory.page_size_log2) put_unsigned(out, *memory.page_size_log2);
}

}  // namespace watc::binary
