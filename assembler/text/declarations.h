#pragma once

#include <optional>
#include <vector>

#include "assembler/ir/module.h"
#include "assembler/text/names.h"
#include "assembler/text/signature_table.h"

namespace watc::text {

/// What to record beyond the module itself.
struct ParseOptions {
  /// Keep every identifier for the name section, not only what `@name` gives.
  bool debug_names = false;
  bool occurrences = false;
};

/// What parsing yields besides the IR. Each thread has its own.
struct Findings {
  Reporter reporter;
  std::vector<Occurrence> occurrences;
  ir::DebugNames debug_names;
  /// The inline signatures in code that no earlier part of the text has a type for.
  std::vector<SignatureUse> new_signatures;

  void absorb(Findings&& other);
};

/// A top-level form of the module.
struct Field {
  Keyword keyword = Keyword::Unknown;
  Span extent;
  /// In the space that the field adds to, or the space of what it imports.
  uint32_t index = 0;
};

/// The outline of a module and, once they are parsed, its declarations. Function bodies and data
/// segments are then parsed against it, on any thread, and it does not change.
struct Declarations {
  ir::Module module;
  ModuleNames names;
  SignatureTable signatures;
  Buffer<Field, 32> fields;
  /// The functions that are not imported.
  Buffer<ir::FuncIdx, 16> bodies;
  /// For each data segment, the memory that holds it inline, if one does.
  Buffer<std::optional<ir::MemIdx>, 8> inline_data;
  /// Whether a type was needed before the inline signature that adds it had been read.
  bool used_type_early = false;
};

}  // namespace watc::text
