#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "assembler/text/scanner.h"
#include "common/source.h"

namespace watc::text {

/// A repair: the tokenizer reads one token, or none, in place of the text in `span`.
struct Patch {
  /// In the order in which several go in at one place.
  enum class Reading : uint8_t { End, RParen, If, LParen, String, Nothing };

  Span span;
  Reading reading = Reading::Nothing;

  friend auto operator<=>(const Patch&, const Patch&) = default;
};

/// What a tokenizer reads.
struct Input {
  Source source;
  const Scanner* scanner = &best_scanner();
  /// In order, and not overlapping. Empty unless the text has errors.
  std::span<const Patch> patches{};
  /// The tokens of a short text, read once for all passes, with one End before them and
  /// 1 + kLookahead after. Empty if each pass is to read the text. Patches override it.
  std::span<const Token> tokens{};

  std::span<const Patch> patches_from(Offset offset) const {
    const auto first = std::ranges::partition_point(
        patches, [&](const Patch& patch) { return patch.span.begin < offset; });
    return {first, patches.end()};
  }
};

}  // namespace watc::text
