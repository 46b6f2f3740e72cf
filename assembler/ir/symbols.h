#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// What the sections for linkers and loaders say of symbols.
namespace watc::ir {

/// Of a symbol in an object or a shared library. Each has the number of its bit.
enum class SymbolFlag : uint8_t {
  Local = 1,
  Hidden = 2,
  Undefined = 4,
  Exported = 5,
  ExplicitName = 6,
  NoStrip = 7,
};

constexpr unsigned bit(SymbolFlag flag) { return 1U << static_cast<unsigned>(flag); }

/// By bit, as in `@dylink.0`.
inline constexpr auto kSymbolFlagNames = std::to_array<std::string_view>(
    {"binding-weak", "binding-local", "visibility-hidden", "", "undefined", "exported",
     "explicit-name", "no-strip", "tls", "absolute"});

/// The subsections of "dylink.0". The values are those of the binary format.
enum class Dylink : uint8_t { MemInfo = 1, Needed, ExportInfo, ImportInfo, RuntimePath };

inline constexpr auto kDylinkNames = std::to_array<std::string_view>(
    {"mem-info", "needed", "export-info", "import-info", "runtime-path"});

}  // namespace watc::ir
