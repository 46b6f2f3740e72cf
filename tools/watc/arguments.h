#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "assembler/options.h"
#include "assembler/report/render.h"

namespace watc::cli {

enum class Command : uint8_t { Assemble, Check, Fix, Format, Explain, Lsp, Print };

struct Arguments {
  Command command = Command::Assemble;
  std::vector<std::string> inputs;
  /// Empty for the default.
  std::string output;
  /// Empty for the default place, beside the output.
  std::optional<std::string> source_map;
  Options options;
  bool verbose = false;

  report::Format format = report::Format::Pretty;
  /// Empty to go by the environment.
  std::optional<bool> color;
  std::optional<report::Editor> editor;
  /// For each file. Zero means no limit.
  unsigned max_errors = 100;
  /// Codes of warnings, or kAllWarnings.
  std::vector<std::string> allowed;
  std::vector<std::string> denied;

  /// `fix --dry-run` and `fmt --check`.
  bool dry_run = false;
  /// What to explain. Empty for a list of all codes.
  std::string code;
  bool markdown = false;
  /// For Command::Print: the help or the version.
  std::string text;
};

constexpr std::string_view kAllWarnings = "warnings";

/// Throws Failure.
Arguments parse_arguments(std::span<const char* const> words);

}  // namespace watc::cli
