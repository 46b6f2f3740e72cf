#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

// Reading text eight bytes at a time. The text must be padded, as a Source is.
namespace watc {

static_assert(std::endian::native == std::endian::little);

inline uint64_t load_word(const void* bytes) {
  uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

/// The first 16 bytes of a text, with zeros in place of those after its end.
struct Prefix {
  static constexpr uint32_t kSize = 16;

  uint64_t low = 0;
  uint64_t high = 0;

  static Prefix of(const char* text, size_t size);

  /// One test rather than two, as neither half predicts the other.
  friend constexpr bool operator==(Prefix a, Prefix b) {
    return ((a.low ^ b.low) | (a.high ^ b.high)) == 0;
  }
};

/// By the size of a text.
inline constexpr auto kPrefixMasks = [] {
  std::array<Prefix, Prefix::kSize + 1> masks{};
  for (size_t size = 1; size < masks.size(); ++size) {
    masks[size] = masks[size - 1];
    uint64_t& half = size <= 8 ? masks[size].low : masks[size].high;
    half = half << 8 | 0xFF;
  }
  return masks;
}();

inline Prefix Prefix::of(const char* text, size_t size) {
  const Prefix& mask = kPrefixMasks[size < kSize ? size : kSize];
  return {load_word(text) & mask.low, load_word(text + 8) & mask.high};
}

/// Folds a word into a hash so that each input bit reaches every output bit.
constexpr uint64_t mix(uint64_t hash, uint64_t word) {
  const auto product = static_cast<__uint128_t>(hash ^ word) * 0x9E37'79B9'7F4A'7C15;
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}

}  // namespace watc
