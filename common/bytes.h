#pragma once

#include <string_view>

#include "common/buffer.h"
#include "common/leb128.h"

// Appending to, and viewing, a byte buffer.
namespace watc {

inline std::string_view as_text(std::span<const uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline std::span<const uint8_t> as_bytes(std::string_view text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

inline void put_unsigned(Bytes& out, uint64_t value) {
  out.commit(leb128::write_unsigned(out.room(leb128::kMaxSize), value));
}

inline void put_signed(Bytes& out, int64_t value) {
  out.commit(leb128::write_signed(out.room(leb128::kMaxSize), value));
}

/// The bytes after their count.
inline void put_sized(Bytes& out, std::span<const uint8_t> bytes) {
  put_unsigned(out, bytes.size());
  out.append(bytes);
}

inline void put_name(Bytes& out, std::string_view name) { put_sized(out, as_bytes(name)); }

}  // namespace watc
