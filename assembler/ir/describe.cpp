#include "assembler/ir/describe.h"

#include "common/message.h"

namespace watc::ir {
namespace {

struct HeapWords {
  std::string_view heap;
  std::string_view nullable_ref;
};

HeapWords words_for(AbstractHeap heap) {
  switch (heap) {
#define WATC_HEAP_TYPE(name, keyword, ref_keyword) \
  case AbstractHeap::name: return {keyword, ref_keyword};
#include "assembler/ir/heap_types.def"
    case AbstractHeap::Bottom: break;
  }
  return {"?", "(ref null ?)"};
}

}  // namespace

std::string Describer::name(Space space, uint32_t index) const {
  if (index < module_.count(space)) {
    const std::string_view head = source_[module_.definitions(space)[index].head];
    if (head.starts_with('$')) return std::string(head);
  }
  return std::to_string(index);
}

std::string Describer::entity(Space space, uint32_t index) const {
  const std::string text = name(space, index);
  return message("{} {}", noun(space), text.starts_with('$') ? quoted(text) : text);
}

std::string Describer::type(HeapType heap) const {
  if (heap.is_index()) return name(Space::Type, heap.index().value);
  return std::string(words_for(heap.abstract()).heap);
}

std::string Describer::type(ValType value) const {
  switch (value.kind()) {
    case TypeKind::I8: return "i8";
    case TypeKind::I16: return "i16";
    case TypeKind::I32: return "i32";
    case TypeKind::I64: return "i64";
    case TypeKind::F32: return "f32";
    case TypeKind::F64: return "f64";
    case TypeKind::V128: return "v128";
    case TypeKind::Ref: return message("(ref {})", type(value.heap()));
    case TypeKind::RefNull:
      if (value.heap().is_index()) return message("(ref null {})", type(value.heap()));
      return std::string(words_for(value.heap().abstract()).nullable_ref);
    case TypeKind::Poison: break;
  }
  return "_";
}

std::string Describer::type(const FieldType& field) const {
  return field.is_mutable ? message("(mut {})", type(field.type)) : type(field.type);
}

std::string Describer::types(Types list) const {
  constexpr size_t kLongest = 16;
  std::string text;
  for (const ValType value : list.first(std::min(list.size(), kLongest))) {
    text += (text.empty() ? "" : " ") + type(value);
  }
  return message("[{}{}]", text, list.size() > kLongest ? " ..." : "");
}

std::string Describer::signature(const Signature& signature) const {
  return message("{} -> {}", types(signature.params()), types(signature.results()));
}

std::string Describer::quote(Span span) const { return quoted(source_[span]); }

}  // namespace watc::ir
