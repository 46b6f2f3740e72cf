#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "common/diagnostic.h"
#include "common/source.h"

/// Diagnostics as text, for people and for programs. docs/diagnostic-formats.md has the formats.
namespace watc::report {

enum class Format : uint8_t { Pretty, Short, Json, Sarif, Github };

constexpr bool is_for_programs(Format format) {
  return format != Format::Pretty && format != Format::Short;
}

/// The editor that reads the output, if any. Vim takes a column as a count of bytes, and Emacs as a
/// count of cells on the screen. Neither gets snippets: it might take one for a position.
enum class Editor : uint8_t { None, Vim, Emacs };

struct Style {
  Format format = Format::Pretty;
  /// These have no effect on the formats for programs.
  bool color = false;
  Editor editor = Editor::None;
};

/// The text that diagnostics are about, and what to call it.
struct Document {
  std::string_view name;
  Source source;
};

/// Whole lines. For SARIF they are only the results, which `sarif_log` makes into a log.
std::string render(Document document, std::span<const Diagnostic> diagnostics, Style style = {});

/// `results` is what `render` gave for any number of documents, joined. `complete` says that every
/// document could be read.
std::string sarif_log(std::string_view results, std::string_view tool_version, bool complete);

}  // namespace watc::report
