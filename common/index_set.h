#pragma once

#include <cstdint>
#include <optional>

#include "common/buffer.h"

namespace watc {

/// A hash set of things that live elsewhere, known here by their indices. It allocates nothing for
/// each, and asks the caller to compare them only when their hashes agree.
class IndexSet {
 public:
  /// The index with this hash that `is_wanted` accepts.
  template <class IsWanted>
  std::optional<uint32_t> find(uint64_t hash, IsWanted is_wanted) const {
    if (slots_.empty()) return std::nullopt;
    const uint32_t index = slots_[slot_of(static_cast<uint32_t>(hash), is_wanted)].index;
    return index == kFree ? std::nullopt : std::optional(index);
  }

  /// As `find`, but adds and returns `index` if nothing is found.
  template <class IsWanted>
  uint32_t find_or_add(uint64_t hash, uint32_t index, IsWanted is_wanted) {
    if (count_ * 2 >= slots_.size()) grow();
    Slot& slot = slots_[slot_of(static_cast<uint32_t>(hash), is_wanted)];
    if (slot.index == kFree) {
      slot = {static_cast<uint32_t>(hash), index};
      ++count_;
    }
    return slot.index;
  }

 private:
  static constexpr uint32_t kFree = UINT32_MAX;

  struct Slot {
    uint32_t hash;
    uint32_t index;
  };
  static constexpr size_t kFewestSlots = 8;
  using Slots = Buffer<Slot, 4 * kFewestSlots>;

  template <class IsWanted>
  size_t slot_of(uint32_t hash, IsWanted is_wanted) const {
    const size_t mask = slots_.size() - 1;
    size_t at = hash & mask;
    while (slots_[at].index != kFree && (slots_[at].hash != hash || !is_wanted(slots_[at].index)))
      at = (at + 1) & mask;
    return at;
  }

  void grow() {
    if (slots_.empty()) return slots_.assign(kFewestSlots, {0, kFree});
    const Slots old = std::move(slots_);
    slots_.assign(old.size() * 4, {0, kFree});
    for (const Slot& slot : old) {
      if (slot.index != kFree) slots_[slot_of(slot.hash, [](uint32_t) { return false; })] = slot;
    }
  }

  /// Open addressing. The size is zero or a power of two.
  Slots slots_;
  size_t count_ = 0;
};

}  // namespace watc
