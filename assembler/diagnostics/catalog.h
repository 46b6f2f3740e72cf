#pragma once

#include <span>
#include <string_view>

#include "assembler/ir/indices.h"
#include "common/reporter.h"

/// Every kind of diagnostic, as a constant to hand to Reporter::report.
namespace watc::diag {

// NOLINTBEGIN(bugprone-macro-parentheses): `name` is being declared
#define WATC_DIAGNOSTIC(name, severity, code, format, rule, wrong, right)                     \
  inline constexpr CheckedKind<DiagnosticKind{code, {}, format, {}, {}, {}}.argument_count()> \
      name{{code, Severity::severity, format, rule, wrong, right}};
// NOLINTEND(bugprone-macro-parentheses)
#include "assembler/diagnostics/catalog.def"

std::span<const DiagnosticKind* const> all();

/// Null if no kind has this code.
const DiagnosticKind* find(std::string_view code);

/// The kind for a name or an index that `space` lacks.
const CheckedKind<1>& unknown(ir::Space space);

}  // namespace watc::diag
