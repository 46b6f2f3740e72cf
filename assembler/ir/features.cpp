#include "assembler/ir/features.h"

#include <algorithm>
#include <array>

namespace watc::ir {
namespace {

struct FeatureInfo {
  Feature feature;
  std::string_view name;
  int standard;
  Feature base;
};

constexpr auto kFeatures = std::to_array<FeatureInfo>({
    {Feature::Core, "core", 1, Feature::Core},
#define WATC_FEATURE(feature, name, standard, base) \
  {Feature::feature, name, standard, Feature::base},
#include "assembler/ir/features.def"
});

/// Those of the features, then the rest of wat2wasm's.
constexpr auto kFlagNames = std::to_array<std::string_view>({
#define WATC_FEATURE(feature, name, ...) name,
#include "assembler/ir/features.def"
    "annotations", "code-metadata", "compact-imports", "all"});

const FeatureInfo& info(Feature feature) { return kFeatures[static_cast<size_t>(feature)]; }

std::optional<Feature> feature_named(std::string_view name) {
  const auto* found = std::ranges::find(kFeatures, name, &FeatureInfo::name);
  if (found == kFeatures.end() || found->feature == Feature::Core) return std::nullopt;
  return found->feature;
}

}  // namespace

std::string_view name(Feature feature) { return info(feature).name; }

std::optional<FeatureSet> FeatureSet::preset(std::string_view name) {
  FeatureSet set;
  if (name == "all") return set;
  if (name != "wasm1" && name != "wasm2" && name != "wasm3") return std::nullopt;
  const int standard = name.back() - '0';
  for (const FeatureInfo& each : kFeatures) {
    if (each.standard == 0 || each.standard > standard) set.disable(each.feature);
  }
  return set;
}

std::span<const std::string_view> FeatureSet::enable_names() { return kFlagNames; }

std::span<const std::string_view> FeatureSet::disable_names() {
  return enable_names().first(kFeatures.size() - 1);
}

void FeatureSet::enable(Feature feature) {
  for (; feature != Feature::Core; feature = info(feature).base) off_ &= ~bit(feature);
}

void FeatureSet::disable(Feature feature) {
  if (feature == Feature::Core) return;
  off_ |= bit(feature);
  for (const FeatureInfo& each : kFeatures) {
    if (!has(each.base)) off_ |= bit(each.feature);
  }
}

bool FeatureSet::enable(std::string_view name) {
  if (name == "all") off_ = 0;
  // In wat2wasm one flag stands for both designs of exception handling.
  if (const auto feature = feature_named(name))
    enable(*feature == Feature::Exceptions ? Feature::LegacyExceptions : *feature);
  return std::ranges::find(kFlagNames, name) != kFlagNames.end();
}

bool FeatureSet::disable(std::string_view name) {
  const auto feature = feature_named(name);
  if (feature) disable(*feature);
  return feature.has_value();
}

}  // namespace watc::ir
