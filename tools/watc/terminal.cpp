#include "tools/watc/terminal.h"

#include <unistd.h>

#include <cstdlib>

namespace watc::cli {
namespace {

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets any.
  return value == nullptr ? "" : value;
}

/// Emacs announces `compile`. Vim and Neovim set VIMRUNTIME for all that they start, but only their
/// terminal windows are terminals.
report::Editor running_editor(bool on_terminal) {
  if (variable("INSIDE_EMACS").ends_with(",compile")) return report::Editor::Emacs;
  if (!on_terminal && !variable("VIMRUNTIME").empty()) return report::Editor::Vim;
  return report::Editor::None;
}

}  // namespace

report::Style choose_style(const Arguments& arguments) {
  const bool on_terminal = isatty(STDERR_FILENO) != 0;
  const report::Editor editor = arguments.editor.value_or(running_editor(on_terminal));
  const bool shows_color = on_terminal && editor == report::Editor::None &&
                           variable("NO_COLOR").empty() && variable("TERM") != "dumb";
  return {arguments.format, arguments.color.value_or(shows_color), editor};
}

}  // namespace watc::cli
