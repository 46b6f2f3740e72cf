#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include "assembler/ir/indices.h"
#include "common/buffer.h"
#include "common/span.h"

namespace watc::ir {

/// A type index must fit in a ValType. Engines stop at a million types.
inline constexpr uint32_t kMaxTypes = 16'000'000;

/// The values are those of the binary format.
enum class AbstractHeap : uint8_t {
  /// Below every heap type. It has no text: it arises in unreachable code.
  Bottom = 0,
  Exn = 0x69,
  Array = 0x6A,
  Struct = 0x6B,
  I31 = 0x6C,
  Eq = 0x6D,
  Any = 0x6E,
  Extern = 0x6F,
  Func = 0x70,
  None = 0x71,
  NoExtern = 0x72,
  NoFunc = 0x73,
  NoExn = 0x74,
};

class HeapType {
 public:
  HeapType() = default;
  // NOLINTBEGIN(google-explicit-constructor): both are heap types.
  constexpr HeapType(AbstractHeap heap) : bits_(static_cast<uint32_t>(heap)) {}
  constexpr HeapType(TypeIdx type) : bits_(type.value + kFirstIndex) {}
  // NOLINTEND(google-explicit-constructor)

  constexpr bool is_index() const { return bits_ >= kFirstIndex; }
  constexpr TypeIdx index() const { return {bits_ - kFirstIndex}; }
  constexpr AbstractHeap abstract() const { return static_cast<AbstractHeap>(bits_); }

  friend constexpr bool operator==(HeapType, HeapType) = default;

 private:
  friend class ValType;
  static constexpr uint32_t kFirstIndex = 0x100;

  uint32_t bits_;
};

/// The values are those of the binary format.
enum class TypeKind : uint8_t {
  /// Matches every type, either way round. It is the type of a value that unreachable code takes
  /// from nowhere, and of anything whose error has been reported.
  Poison = 0,
  RefNull = 0x63,
  Ref = 0x64,
  I16 = 0x77,
  I8 = 0x78,
  V128 = 0x7B,
  F64 = 0x7C,
  F32 = 0x7D,
  I64 = 0x7E,
  I32 = 0x7F,
};

/// A value type, or the packed type of a field, in one word so that comparing is one instruction.
class ValType {
 public:
  ValType() = default;
  constexpr explicit ValType(TypeKind kind) : bits_(static_cast<uint32_t>(kind)) {}

  static constexpr ValType reference(HeapType heap, bool nullable) {
    ValType type(nullable ? TypeKind::RefNull : TypeKind::Ref);
    type.bits_ |= heap.bits_ << 8;
    return type;
  }

  constexpr TypeKind kind() const { return static_cast<TypeKind>(bits_); }
  constexpr bool poisoned() const { return kind() == TypeKind::Poison; }
  constexpr bool is_ref() const { return kind() == TypeKind::Ref || nullable(); }
  constexpr bool nullable() const { return kind() == TypeKind::RefNull; }
  constexpr bool is_packed() const { return kind() == TypeKind::I8 || kind() == TypeKind::I16; }
  constexpr bool defaultable() const { return kind() != TypeKind::Ref; }
  constexpr ValType unpacked() const { return is_packed() ? ValType(TypeKind::I32) : *this; }

  /// Bottom, unless this is a reference.
  constexpr HeapType heap() const {
    HeapType heap{};
    heap.bits_ = bits_ >> 8;
    return heap;
  }

  /// Equal for equal types, for hashing.
  constexpr uint32_t bits() const { return bits_; }

  friend constexpr bool operator==(ValType, ValType) = default;

 private:
  uint32_t bits_;
};

constexpr ValType ref(HeapType heap) { return ValType::reference(heap, false); }
constexpr ValType ref_null(HeapType heap) { return ValType::reference(heap, true); }

inline constexpr ValType kPoison{TypeKind::Poison};
inline constexpr ValType kI8{TypeKind::I8};
inline constexpr ValType kI16{TypeKind::I16};
inline constexpr ValType kI32{TypeKind::I32};
inline constexpr ValType kI64{TypeKind::I64};
inline constexpr ValType kF32{TypeKind::F32};
inline constexpr ValType kF64{TypeKind::F64};
inline constexpr ValType kV128{TypeKind::V128};
inline constexpr ValType kFuncRef = ref_null(AbstractHeap::Func);

using TypeList = Buffer<ValType, 6>;
using Types = std::span<const ValType>;

/// The type of a function or a block.
struct Signature {
  /// The parameters, then the results.
  TypeList types;
  uint32_t param_count = 0;

  Types params() const { return types.view().first(param_count); }
  Types results() const { return types.view().subspan(param_count); }

  friend bool operator==(const Signature&, const Signature&) = default;
};

/// The type of a struct's field, an array's elements or a global.
struct FieldType {
  ValType type = kPoison;
  bool is_mutable = false;
  /// Where the type is written.
  Span span;
};

/// The values are those of the binary format.
enum class Composite : uint8_t { Poison = 0, Array = 0x5E, Struct = 0x5F, Func = 0x60 };

struct SubType {
  explicit SubType(Composite kind = Composite::Poison) : composite(kind) {}

  Composite composite;
  bool is_final = true;
  /// The text may list several. A valid type has at most one.
  Buffer<TypeIdx, 1> supertypes;
  /// Of a function type.
  Signature signature;
  /// A struct's fields, or an array's one element type.
  Buffer<FieldType, 2> fields;
};

/// A run of types that may refer to each other.
struct RecGroup {
  uint32_t first = 0;
  uint32_t count = 0;
  /// Whether the text says `(rec ...)`, which the binary keeps even for a single type.
  bool is_explicit = false;
  Span span;
};

struct Limits {
  /// i32 or i64.
  ValType address = kI32;
  uint64_t min = 0;
  std::optional<uint64_t> max;
  Span span;
};

struct TableType {
  Limits limits;
  ValType element = kPoison;
};

struct MemoryType {
  static constexpr uint8_t kDefaultPageSizeLog2 = 16;

  Limits limits;
  bool shared = false;
  /// Present if the text gives a page size, even the default one.
  std::optional<uint8_t> page_size_log2;
};

}  // namespace watc::ir
