#pragma once

#include <optional>
#include <vector>

#include "assembler/ir/module.h"

// Where the encoder put things, for debuggers, linkers and the hex dump.
namespace watc::binary {

/// An instruction in the binary and in the text.
struct Place {
  /// From the start of the function's locals.
  uint32_t offset;
  Offset source;
};

/// An index that a linker will rewrite.
struct Relocation {
  /// From the start of the function's locals.
  uint32_t offset;
  ir::Space space;
  uint32_t index;
};

struct PlacedFunction {
  ir::FuncIdx index;
  /// Where its locals start, from the start of its batch.
  uint32_t offset;
  uint32_t size;
  ir::Slice places;
  ir::Slice relocations;
};

/// The layout of one batch of functions.
struct CodeMap {
  /// Where the batch starts in the payload of the code section.
  uint32_t start = 0;
  std::vector<PlacedFunction> functions;
  std::vector<Place> places;
  std::vector<Relocation> relocations;

  /// Counts from the start of the section's payload, as DWARF and relocations do.
  uint32_t address(const PlacedFunction& function) const { return start + function.offset; }
};

/// What a linker must know of a data segment.
struct DataExtent {
  size_t size;
  /// Empty if the linker may choose.
  std::optional<uint64_t> address;
};

/// A stretch of the binary, which lasts until the next one.
struct Part {
  enum class Kind : uint8_t {
    Magic,
    Version,
    SectionId,
    SectionSize,
    Count,
    RecGroup,
    /// A type, or an entry of any other section.
    Item,
    /// All the entries of the code or the data section.
    Entries,
    CustomId,
    CustomName,
    CustomPayload,
  };

  size_t offset;
  Kind kind;
  /// First outside the standard sections.
  ir::Section section;
  /// The size or count that the bytes start with, or which item they are.
  uint32_t number;
};

struct Layout {
  std::vector<Part> parts;
  std::vector<CodeMap> code;
  /// Where the payload of the code section starts, and how many sections precede it.
  size_t code_offset = 0;
  uint32_t code_section = 0;
};

}  // namespace watc::binary
