#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "common/buffer.h"
#include "common/words.h"

namespace watc {

/// A hash map from names to numbers. It does not own the names, and 16 bytes must be readable from
/// the start of each. A short name is compared without touching the text where it was defined.
class NameTable {
 public:
  static constexpr uint32_t kAbsent = UINT32_MAX;

  struct Entry {
    Prefix prefix;
    const char* data;
    uint32_t size;
    uint32_t value;

    std::string_view name() const { return {data, size}; }
  };

  // Not defaulted, as a vector would then fill the unused room of the buffers with zeros.
  NameTable() {}  // NOLINT(modernize-use-equals-default)

  /// The value of `name`, or kAbsent.
  uint32_t find(std::string_view name) const {
    if (entries_.empty()) return kAbsent;
    const uint32_t entry = slots_[slot_of(name)];
    return entry == kAbsent ? kAbsent : entries_[entry].value;
  }

  /// The entry for `name`, added with the value kAbsent if it is new. The number lasts until clear.
  uint32_t intern(std::string_view name);
  uint32_t& value(uint32_t entry) { return entries_[entry].value; }

  /// In order of insertion.
  std::span<const Entry> entries() const { return entries_.view(); }

  void clear();

 private:
  static constexpr size_t kFewestSlots = 32;

  static uint64_t hash(std::string_view name, Prefix prefix) {
    uint64_t hash = mix(mix(name.size(), prefix.low), prefix.high);
    if (name.size() > Prefix::kSize) {
      for (size_t i = Prefix::kSize; i + 8 < name.size(); i += 8) {
        hash = mix(hash, load_word(name.data() + i));
      }
      hash = mix(hash, load_word(name.data() + name.size() - 8));
    }
    return hash;
  }

  /// The slot that holds `name`, or the free one where it belongs.
  size_t slot_of(std::string_view name) const {
    const Prefix prefix = Prefix::of(name.data(), name.size());
    const size_t mask = slots_.size() - 1;
    for (size_t slot = hash(name, prefix) & mask;; slot = (slot + 1) & mask) {
      if (slots_[slot] == kAbsent) return slot;
      const Entry& entry = entries_[slots_[slot]];
      if (entry.prefix == prefix && entry.size == name.size() &&
          (name.size() <= Prefix::kSize || entry.name() == name)) {
        return slot;
      }
    }
  }

  void grow();

  Buffer<Entry, 6> entries_;
  /// Open addressing over entries_. Its size is zero or a power of two. The slots of an IndexSet
  /// are twice as wide, which costs named code 2%.
  Buffer<uint32_t, kFewestSlots> slots_;
};

}  // namespace watc
