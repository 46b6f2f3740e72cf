#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/options.h"
#include "common/diagnostic.h"

namespace watc::support {

/// What watc makes of a text, in forms that are easy to compare and to read in a failure.
struct Assembled {
  explicit Assembled(std::string_view text, const Options& options = {});

  /// Of the diagnostics, with spaces between.
  std::string codes() const;

  /// Such as "type func custom:name code".
  std::string section_order() const;
  /// The contents in hexadecimal, for a custom section without its name. Empty if it is absent.
  std::string section(std::string_view name) const;

  std::vector<uint8_t> binary;
  std::vector<Diagnostic> diagnostics;
};

/// Such as "00 61 73".
std::string hex(std::span<const uint8_t> bytes);

std::string codes_of(std::span<const Diagnostic> diagnostics);

std::string repeated(std::string_view text, size_t count);

}  // namespace watc::support
