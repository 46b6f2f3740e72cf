#pragma once

#include "tools/lsp/editable_text.h"

namespace watc::lsp {

/// Which inlay hints the user wants.
struct HintSettings {
  bool names = true;
  bool types = false;
  bool indices = false;
  bool ends = false;
  bool stack = false;
};

/// What the editor can do, and how its user has set it up.
struct Client {
  Encoding encoding = Encoding::Utf16;
  bool markdown = false;
  bool nested_symbols = false;
  bool default_edit_range = false;
  bool label_offsets = false;
  bool prepares_rename = false;
  bool refreshes_hints = false;
  /// Then none are published, or it would show each twice.
  bool pulls_diagnostics = false;
  HintSettings hints;
};

}  // namespace watc::lsp
