#pragma once

#include <cstddef>
#include <cstdint>

// Each function writes at `out`, which must have room, and returns the position after its bytes.
namespace watc::leb128 {

inline constexpr size_t kMaxSize = 10;

inline uint8_t* write_unsigned(uint8_t* out, uint64_t value) {
  // Nearly all values take one or two bytes, in no order that a branch could predict.
  if (value < 0x4000) [[likely]] {
    const auto more = static_cast<uint64_t>(value >= 0x80);
    out[0] = static_cast<uint8_t>(value | more << 7);
    out[1] = static_cast<uint8_t>(value >> 7);
    return out + 1 + more;
  }
  for (; value >= 0x80; value >>= 7) *out++ = static_cast<uint8_t>(value | 0x80);
  *out++ = static_cast<uint8_t>(value);
  return out;
}

/// Whether `value` is in the range of a two's complement number of `bits` bits.
constexpr bool fits_signed(int64_t value, unsigned bits) {
  return static_cast<uint64_t>(value) + (uint64_t{1} << (bits - 1)) < uint64_t{1} << bits;
}

inline uint8_t* write_signed(uint8_t* out, int64_t value) {
  for (; !fits_signed(value, 14); value >>= 7) *out++ = static_cast<uint8_t>(value | 0x80);
  const auto more = static_cast<int64_t>(!fits_signed(value, 7));
  out[0] = static_cast<uint8_t>((value & 0x7F) | more << 7);
  out[1] = static_cast<uint8_t>(value >> 7 & 0x7F);
  return out + 1 + more;
}

constexpr size_t unsigned_size(uint64_t value) {
  size_t size = 1;
  for (; value >= 0x80; value >>= 7) ++size;
  return size;
}

}  // namespace watc::leb128
