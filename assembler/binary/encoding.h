#pragma once

#include "assembler/ir/features.h"
#include "common/bytes.h"

namespace watc::binary {

/// The choices that the binary format leaves open.
struct Encoding {
  /// Record the Layout.
  bool traced = false;
  /// Pad and record each index that a linker rewrites. It needs `traced`.
  bool relocatable = false;
  bool padded_sizes = false;
  /// Keep to the forms that an engine with only these can read.
  ir::FeatureSet features;

  /// Before reference types, the place of a table index held a zero byte.
  bool relocates_tables() const { return features.has(ir::Feature::ReferenceTypes); }
};

inline constexpr size_t kPaddedSize = 5;

/// Writes LEB128 in the most bytes that 32 bits may take, so that any value fits in its place.
inline uint8_t* write_padded(uint8_t* out, uint32_t value) {
  for (size_t i = 1; i < kPaddedSize; ++i, value >>= 7) *out++ = static_cast<uint8_t>(value | 0x80);
  *out = static_cast<uint8_t>(value);
  return out + 1;
}

/// Appends the size of a section or a function.
inline void put_size(Bytes& out, size_t size, const Encoding& encoding) {
  if (!encoding.padded_sizes) return put_unsigned(out, size);
  out.commit(write_padded(out.room(kPaddedSize), static_cast<uint32_t>(size)));
}

}  // namespace watc::binary
