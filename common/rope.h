#pragma once

#include <cstdint>
#include <vector>

#include "common/buffer.h"

namespace watc {

/// A byte string in pieces, so that what threads produced is joined and written without a copy.
class Rope {
 public:
  void append(Bytes piece) {
    size_ += piece.size();
    if (!piece.empty()) pieces_.push_back(std::move(piece));
  }
  void append(Rope other) {
    for (Bytes& piece : other.pieces_) append(std::move(piece));
  }

  size_t size() const { return size_; }
  const std::vector<Bytes>& pieces() const { return pieces_; }

  std::vector<uint8_t> flatten() const {
    std::vector<uint8_t> bytes;
    bytes.reserve(size_);
    for (const Bytes& piece : pieces_) bytes.insert(bytes.end(), piece.begin(), piece.end());
    return bytes;
  }

 private:
  std::vector<Bytes> pieces_;
  size_t size_ = 0;
};

}  // namespace watc
