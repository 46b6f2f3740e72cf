#include "common/name_table.h"

#include <algorithm>

namespace watc {
namespace {

// Sparse slots make the first probe nearly always the last, which the processor can predict.
constexpr size_t kSlotsPerEntry = 3;
/// A table that is cleared is being used again and again, mostly for a few dozen names.
constexpr size_t kSlotsAfterClear = 128;

}  // namespace

uint32_t NameTable::intern(std::string_view name) {
  if (entries_.size() * kSlotsPerEntry >= slots_.size()) grow();
  uint32_t& slot = slots_[slot_of(name)];
  if (slot == kAbsent) {
    slot = static_cast<uint32_t>(entries_.size());
    entries_.push_back({Prefix::of(name.data(), name.size()), name.data(),
                        static_cast<uint32_t>(name.size()), kAbsent});
  }
  return slot;
}

void NameTable::grow() {
  slots_.assign(std::max(kFewestSlots, slots_.size() * 4), kAbsent);
  const size_t mask = slots_.size() - 1;
  for (uint32_t index = 0; index < entries_.size(); ++index) {
    size_t slot = hash(entries_[index].name(), entries_[index].prefix) & mask;
    while (slots_[slot] != kAbsent) slot = (slot + 1) & mask;
    slots_[slot] = index;
  }
}

void NameTable::clear() {
  if (entries_.empty()) return;
  entries_.clear();
  slots_.assign(std::min(slots_.size(), kSlotsAfterClear), kAbsent);
}

}  // namespace watc
