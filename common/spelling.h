#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace watc {

/// Finds the word that a misspelt one was meant to be.
class SpellingSearch {
 public:
  explicit SpellingSearch(std::string_view misspelt);

  /// Returns whether the candidate is the nearest so far.
  bool consider(std::string_view candidate);

  /// The nearest candidate, if one is near enough and no other is as near.
  std::optional<std::string_view> best() const { return tied_ ? std::nullopt : best_; }

 private:
  std::string_view misspelt_;
  std::optional<std::string_view> best_;
  uint32_t distance_;
  bool tied_ = false;
};

}  // namespace watc
