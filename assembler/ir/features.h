#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace watc::ir {

/// The proposal that brought in a part of the language.
enum class Feature : uint8_t {
  Core,
#define WATC_FEATURE(feature, ...) feature,
#include "assembler/ir/features.def"
};

/// As in flags, such as "tail-call".
std::string_view name(Feature feature);

/// The features that a module may use. It starts with all of them, and never has one without those
/// that it builds on.
class FeatureSet {
 public:
  /// "wasm1", "wasm2", "wasm3" or "all".
  static std::optional<FeatureSet> preset(std::string_view name);

  /// What may follow `--enable-`. Some of wat2wasm's names stand for nothing that watc can turn
  /// off, so only those in `disable_names` may follow `--disable-`.
  static std::span<const std::string_view> enable_names();
  static std::span<const std::string_view> disable_names();

  constexpr bool has(Feature feature) const { return (off_ & bit(feature)) == 0; }
  constexpr bool has_all() const { return off_ == 0; }

  void enable(Feature feature);
  void disable(Feature feature);
  /// These do what the flag does, and return false if there is no such flag.
  bool enable(std::string_view name);
  bool disable(std::string_view name);

  friend bool operator==(FeatureSet, FeatureSet) = default;

 private:
  static constexpr uint32_t bit(Feature feature) { return 1U << static_cast<unsigned>(feature); }

  uint32_t off_ = 0;
};

}  // namespace watc::ir
