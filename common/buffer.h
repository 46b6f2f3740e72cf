#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#include <initializer_list>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace watc {

/// If the block is large, touching it then takes one fault for each two megabytes, rather than 512.
void prefer_huge_pages(void* memory, size_t size);

/// As realloc, but throws std::bad_alloc and prefers huge pages.
void* reallocate(void* memory, size_t size);

/// Reserves, and prefers huge pages. What stays unused is never touched, and so costs nothing.
template <class T>
void make_room(std::vector<T>& items, size_t count) {
  items.reserve(count);
  prefer_huge_pages(items.data(), count * sizeof(T));
}

/// A growable array of plain values. Unlike std::vector it holds its first `kInline` elements in
/// itself, so a short one allocates nothing; it hands out uninitialised room to write through a raw
/// pointer; and it grows by realloc, which moves large blocks without copying them.
///
/// Moving a buffer invalidates pointers into it.
template <class T, size_t kInline = 0>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);
  static constexpr size_t kElementSize = sizeof(T);  // NOLINT(bugprone-sizeof-expression)

 public:
  using value_type = T;
  using const_iterator = const T*;

  Buffer() noexcept { use_inline_storage(); }

  Buffer(std::initializer_list<T> values) : Buffer() { append(values); }
  Buffer(const Buffer& other) : Buffer() { append(other.view()); }
  Buffer(Buffer&& other) noexcept { take(other); }
  Buffer& operator=(Buffer other) noexcept {
    release();
    take(other);
    return *this;
  }
  ~Buffer() { release(); }

  T* begin() { return begin_; }
  T* end() { return end_; }
  const T* begin() const { return begin_; }
  const T* end() const { return end_; }
  T& operator[](size_t index) { return begin_[index]; }
  const T& operator[](size_t index) const { return begin_[index]; }
  const T& front() const { return *begin_; }
  T& back() { return end_[-1]; }
  const T& back() const { return end_[-1]; }
  size_t size() const { return static_cast<size_t>(end_ - begin_); }
  bool empty() const { return begin_ == end_; }
  std::span<const T> view() const { return {begin_, end_}; }

  /// Makes room for `count` more elements and returns where they go. `commit` keeps them.
  T* room(size_t count) {
    if (static_cast<size_t>(limit_ - end_) < count) [[unlikely]]
      grow(count);
    return end_;
  }
  void commit(T* end) { end_ = end; }

  /// Adds an element for the caller to fill in place.
  T& add() {
    if (end_ == limit_) [[unlikely]]
      grow(1);
    return *end_++;
  }
  void push_back(const T& value) { add() = value; }
  void append(std::span<const T> values) {
    commit(std::copy_n(values.data(), values.size(), room(values.size())));
  }
  void assign(size_t count, const T& value) {
    clear();
    commit(std::fill_n(room(count), count, value));
  }
  void pop_back() { --end_; }
  void truncate(size_t size) { end_ = begin_ + size; }
  void clear() { end_ = begin_; }

  friend bool operator==(const Buffer& a, const Buffer& b) { return std::ranges::equal(a, b); }

 private:
  T* inline_storage() { return reinterpret_cast<T*>(&storage_); }

  void* memory() { return static_cast<void*>(begin_); }

  void use_inline_storage() {
    begin_ = end_ = inline_storage();
    limit_ = begin_ + kInline;
  }

  void release() {
    if (begin_ != inline_storage()) std::free(memory());
  }

  void take(Buffer& other) {
    if (other.begin_ == other.inline_storage()) {
      use_inline_storage();
      if (!other.empty()) std::memcpy(&storage_, &other.storage_, sizeof storage_);
      end_ += other.size();
    } else {
      begin_ = other.begin_;
      end_ = other.end_;
      limit_ = other.limit_;
    }
    other.use_inline_storage();
  }

  [[gnu::noinline]] void grow(size_t more) {
    const size_t used = size();
    const size_t capacity = std::max({used + more, used * 2, kInline * 2, 64 / kElementSize});
    const bool was_inline = begin_ == inline_storage();
    void* grown = reallocate(was_inline ? nullptr : memory(), capacity * kElementSize);
    if (was_inline) std::memcpy(grown, memory(), used * kElementSize);
    begin_ = static_cast<T*>(grown);
    end_ = begin_ + used;
    limit_ = begin_ + capacity;
  }

  T* begin_;
  T* end_;
  T* limit_;
  alignas(T) std::array<std::byte, kInline * kElementSize> storage_;
};

using Bytes = Buffer<uint8_t, 256>;

}  // namespace watc
