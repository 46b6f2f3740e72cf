#pragma once

#include <array>
#include <string_view>

#include "tools/watc/arguments.h"

namespace watc::cli {

/// A command, and what its help says beside the options.
struct CommandHelp {
  Command command;
  /// The word that selects it. Assembling needs none.
  std::string_view word;
  std::string_view summary;
  std::string_view examples;
};

constexpr std::array kCommands{
    CommandHelp{Command::Assemble, "", "Assemble WebAssembly text into binary modules.", R"(
  watc hello.wat                      Write hello.wasm in the current folder
  watc hello.wat -g -o debug.wasm     Add names and DWARF for backtraces
  generate | watc - > out.wasm        Use standard input and output
  watc --features=wasm2 src/*.wat     Hold each module to Wasm 2.0
  watc check --help                   Show the options of a command)"},
    CommandHelp{Command::Check, "check", "Report errors and warnings, and write no module.", R"(
  watc check *.wat
  watc check --deny=warnings --allow=unused-name *.wat
  watc check --diagnostics=sarif *.wat > watc.sarif)"},
    CommandHelp{Command::Fix, "fix", "Apply the fixes that are certain, in place.", R"(
  watc fix --dry-run old.wat
  watc fix old.wat)"},
    CommandHelp{Command::Format, "fmt", "Lay out files in the standard style, in place.", R"(
  watc fmt *.wat
  watc fmt --check *.wat
  watc fmt - < messy.wat > tidy.wat)"},
    CommandHelp{Command::Explain, "explain", "Give the rule behind an error or a warning.", R"(
  watc explain unknown-local
  watc explain)"},
    CommandHelp{Command::Lsp, "lsp", "Serve an editor over standard input and output.", R"(
  watc lsp)"},
};

/// What follows the options in the help of a command.
std::string help_footer(const CommandHelp& help, bool with_features);

}  // namespace watc::cli
