#pragma once

#include <string>

#include "common/reporter.h"

/// The catalog of diagnostics, for people to read.
namespace watc::report {

/// The rule, with a wrong and a right example unless it states a limit.
std::string explain(const DiagnosticKind& kind);

/// Each code with its severity, one on a line.
std::string list_codes();

/// The whole of docs/diagnostics.md.
std::string reference_page();

/// Broken at spaces into rows that fit a terminal, each after `indent`.
std::string wrapped(std::string_view text, std::string_view indent = {});

}  // namespace watc::report
