#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/ir/module.h"
#include "assembler/options.h"
#include "common/diagnostic.h"
#include "common/rows.h"

// The front door of the library. These functions copy the text, so it needs no padding and their
// results do not refer to it. They share no state, and throw only if memory runs out.
namespace watc {

/// A span of the text, also in rows and columns.
struct Place {
  Span span;
  Position begin;
  /// Just after the last character.
  Position end;
};

struct PlacedNote {
  Place place;
  std::string message;
};

/// A Diagnostic that can be shown without the text at hand.
struct PlacedDiagnostic {
  Severity severity = Severity::Error;
  /// A stable name such as "unknown-local". It lasts as long as the program.
  std::string_view code;
  Place place;
  std::string message;
  std::vector<PlacedNote> notes;
  std::vector<Fix> fixes;
};

std::vector<PlacedDiagnostic> place_diagnostics(Source source, std::vector<Diagnostic> diagnostics);

struct Result {
  /// Whether no diagnostic is an error.
  bool ok = false;
  /// In source order.
  std::vector<PlacedDiagnostic> diagnostics;
  /// Empty if there are errors, or if Options::encode is off.
  std::vector<uint8_t> binary;
  /// What Options::source_map_url and Options::listing ask for.
  std::string source_map;
  std::string listing;
};

Result assemble(std::string_view text, const Options& options = {});

/// A whole module, with its names resolved and its instructions flat.
struct Program {
  ir::Module module;
  /// Of the functions that are not imported, in order.
  std::vector<ir::Body> bodies;
  std::vector<ir::DataSegment> data;
};

struct Parsed {
  /// Absent if a diagnostic is an error.
  std::optional<Program> program;
  std::vector<PlacedDiagnostic> diagnostics;
};

/// Checks the text as `assemble` does, and gives the IR in place of the bytes.
Parsed parse(std::string_view text, const Options& options = {});

}  // namespace watc
