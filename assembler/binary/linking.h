#pragma once

#include <array>
#include <optional>
#include <vector>

#include "assembler/binary/object.h"

// The sections of an object, as Linking.md of WebAssembly/tool-conventions describes them.
namespace watc::binary {

enum class LinkingSubsection : uint8_t { SegmentInfo = 5, InitFunctions = 6, SymbolTable = 8 };

struct SymbolKind {
  ir::Space space;
  uint8_t code;
};

inline constexpr auto kSymbolKinds = std::to_array<SymbolKind>({{ir::Space::Func, 0},
                                                                {ir::Space::Data, 1},
                                                                {ir::Space::Global, 2},
                                                                {ir::Space::Tag, 4},
                                                                {ir::Space::Table, 5}});

/// The relocation of an index in code.
struct RelocationKind {
  ir::Space space;
  uint8_t code;
  std::string_view name;
};

inline constexpr auto kRelocationKinds =
    std::to_array<RelocationKind>({{ir::Space::Func, 0, "R_WASM_FUNCTION_INDEX_LEB"},
                                   {ir::Space::Type, 6, "R_WASM_TYPE_INDEX_LEB"},
                                   {ir::Space::Global, 7, "R_WASM_GLOBAL_INDEX_LEB"},
                                   {ir::Space::Tag, 10, "R_WASM_EVENT_INDEX_LEB"},
                                   {ir::Space::Table, 20, "R_WASM_TABLE_NUMBER_LEB"}});

/// "linking" and "reloc.CODE".
std::vector<AddedSection> linking_sections(const ir::Module& module, const Object& object,
                                           const Layout& layout, const Encoding& encoding);

/// The payload of "target_features", if the linker needs it to accept or to refuse the object.
std::optional<Bytes> target_features(const ir::Module& module, const Object& object);

}  // namespace watc::binary
