#include "common/spelling.h"

#include <algorithm>
#include <array>

namespace watc {
namespace {

// Slips that keep the same letters are likelier than ones that bring in new ones.
constexpr uint32_t kRestyle = 1;
constexpr uint32_t kSwap = 3;
constexpr uint32_t kGap = 4;
constexpr uint32_t kReplace = 5;
constexpr uint32_t kFar = 1000;
constexpr size_t kLongest = 96;

bool is_separator(char c) { return c == '_' || c == '.' || c == '-' || c == '/'; }
char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c; }

uint32_t replacement_cost(char a, char b) {
  if (a == b) return 0;
  return lower(a) == lower(b) || (is_separator(a) && is_separator(b)) ? kRestyle : kReplace;
}

/// The weighted optimal string alignment distance, or kFar once it must pass `bound`.
uint32_t edit_distance(std::string_view a, std::string_view b, uint32_t bound) {
  while (!a.empty() && !b.empty() && a.front() == b.front()) a.remove_prefix(1), b.remove_prefix(1);
  while (!a.empty() && !b.empty() && a.back() == b.back()) a.remove_suffix(1), b.remove_suffix(1);
  const auto [shorter, longer] = std::minmax({a.size(), b.size()});
  if (longer > kLongest || (longer - shorter) * kGap > bound) return kFar;

  std::array<std::array<uint32_t, kLongest + 1>, 3> rows;
  for (uint32_t j = 0; j <= b.size(); ++j) rows[0][j] = j * kGap;
  for (uint32_t i = 1; i <= a.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i + 2) % 3];
    uint32_t least = row[0] = i * kGap;
    for (uint32_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + kGap, row[j - 1] + kGap,
                         above[j - 1] + replacement_cost(a[i - 1], b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], rows[(i + 1) % 3][j - 2] + kSwap);
      }
      least = std::min(least, row[j]);
    }
    if (least > bound + kReplace) return kFar;
  }
  return rows[a.size() % 3][b.size()];
}

/// About one slip for every three letters, and at most three.
uint32_t tolerance(std::string_view word) {
  if (word.size() < 3) return word.size() == 2 ? kGap : kRestyle;
  return static_cast<uint32_t>(std::min<size_t>(word.size() / 3, 3)) * kReplace;
}

}  // namespace

SpellingSearch::SpellingSearch(std::string_view misspelt)
    : misspelt_(misspelt), distance_(tolerance(misspelt)) {}

bool SpellingSearch::consider(std::string_view candidate) {
  const uint32_t distance = edit_distance(misspelt_, candidate, distance_);
  if (distance > distance_ || candidate == best_) return false;
  tied_ = best_ && distance == distance_;
  if (tied_) return false;
  best_ = candidate;
  distance_ = distance;
  return true;
}

}  // namespace watc
