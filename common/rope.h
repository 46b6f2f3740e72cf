#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/buffer.h"

namespace watc {

/// A byte string in pieces, so that what threads produced is joined and written without a copy.
class Rope {
 public:
  /// The last piece, to append to.
  Bytes& tail() { return tail_; }

  /// Empties `piece`. A short one is copied, and keeps its memory for its next use.
  void take(Bytes& piece) {
    constexpr size_t kMostToCopy = 8192;
    if (piece.size() <= kMostToCopy) {
      tail_.append(piece.view());
      piece.clear();
    } else {
      seal(tail_);
      seal(piece);
    }
  }
  void take(Rope& other) {
    for (Bytes& piece : other.sealed_) take(piece);
    take(other.tail_);
    other.sealed_.clear();
    other.sealed_size_ = 0;
  }

  /// Makes the tail all there is, and returns it.
  Bytes& join() {
    if (sealed_.empty()) return tail_;
    Bytes whole;
    whole.room(size());
    for_each_piece([&](auto piece) { whole.append(piece); });
    *this = {};
    return tail_ = std::move(whole);
  }

  size_t size() const { return sealed_size_ + tail_.size(); }

  /// Calls `visit` with the span of each piece, in order.
  template <class Visit>
  void for_each_piece(Visit visit) const {
    for (const Bytes& piece : sealed_) visit(piece.view());
    if (!tail_.empty()) visit(tail_.view());
  }

  std::vector<uint8_t> flatten() const {
    std::vector<uint8_t> bytes;
    bytes.reserve(size());
    for_each_piece([&](auto piece) { bytes.insert(bytes.end(), piece.begin(), piece.end()); });
    return bytes;
  }

 private:
  void seal(Bytes& piece) {
    sealed_size_ += piece.size();
    if (!piece.empty()) sealed_.push_back(std::move(piece));
  }

  std::vector<Bytes> sealed_;
  size_t sealed_size_ = 0;
  Bytes tail_;
};

}  // namespace watc
