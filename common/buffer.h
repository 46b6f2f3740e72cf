#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include <span>
#include <type_traits>
#include <utility>

namespace watc {

/// As realloc, but throws std::bad_alloc, and asks for huge pages for a large block.
void* reallocate(void* memory, size_t size);

/// A growable array for hot loops. Unlike std::vector it hands out uninitialised room to write
/// through a raw pointer, and grows by realloc, which moves large blocks without copying them.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  Buffer(const Buffer& other) { append(other.view()); }
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() { std::free(begin_); }

  T* begin() { return begin_; }
  T* end() { return end_; }
  const T* begin() const { return begin_; }
  const T* end() const { return end_; }
  T& operator[](size_t index) { return begin_[index]; }
  const T& operator[](size_t index) const { return begin_[index]; }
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

 private:
  void swap(Buffer& other) noexcept {
    std::swap(begin_, other.begin_);
    std::swap(end_, other.end_);
    std::swap(limit_, other.limit_);
  }

  [[gnu::noinline]] void grow(size_t more) {
    const size_t used = size();
    const size_t capacity = std::max({used + more, used * 2, 64 / sizeof(T)});
    begin_ = static_cast<T*>(reallocate(begin_, capacity * sizeof(T)));
    end_ = begin_ + used;
    limit_ = begin_ + capacity;
  }

  T* begin_ = nullptr;
  T* end_ = nullptr;
  T* limit_ = nullptr;
};

using Bytes = Buffer<uint8_t>;

}  // namespace watc
