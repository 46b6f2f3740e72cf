#include "assembler/report/explain.h"

#include <algorithm>

#include "assembler/diagnostics/catalog.h"
#include "assembler/report/formats.h"
#include "assembler/report/printable.h"

namespace watc::report {
namespace {

constexpr std::string_view kIntroduction = R"(# Diagnostics

Every error and warning ends in a code, such as `[unknown-local]`. This page gives the rule behind
each code, as `watc explain CODE` does. Codes are stable; the wording of messages is not. In an
example, `<E9>` stands for a byte and `<U+0000>` for a character that cannot be shown.

`watc explain --markdown > docs/diagnostics.md` makes this page from `assembler/diagnostics/*.def`.
)";

bool has_examples(const DiagnosticKind& kind) { return !kind.right.empty(); }

std::string indented(std::string_view example) {
  std::string text = "    ";
  for (const char c : printable_rows(example)) text += c == '\n' ? "\n    " : std::string(1, c);
  return text;
}

std::string markdown_escaped(std::string_view text) {
  constexpr std::string_view kSpecial = "\\`*_<[$&";
  std::string result;
  for (const char c : text) {
    if (kSpecial.find(c) != std::string_view::npos) result += '\\';
    result += c;
  }
  return result;
}

std::string markdown_section(const DiagnosticKind& kind) {
  std::string text = message("\n### {}\n\n{}\n", kind.code, markdown_escaped(kind.rule));
  if (!has_examples(kind)) return text;
  return text + message("\nWrong:\n\n```wat\n{}\n```\n\nRight:\n\n```wat\n{}\n```\n",
                        printable_rows(kind.wrong), printable_rows(kind.right));
}

std::vector<const DiagnosticKind*> kinds_by_code(Severity severity) {
  std::vector<const DiagnosticKind*> kinds;
  std::ranges::copy_if(diag::all(), std::back_inserter(kinds),
                       [&](const DiagnosticKind* kind) { return kind->severity == severity; });
  std::ranges::sort(kinds, {}, &DiagnosticKind::code);
  return kinds;
}

}  // namespace

std::string wrapped(std::string_view text, std::string_view indent) {
  const size_t width = 79 - indent.size();
  std::string result;
  while (!text.empty()) {
    const size_t end = text.size() <= width ? text.size() : text.rfind(' ', width);
    result += message("{}{}\n", indent, text.substr(0, end));
    text = end < text.size() ? text.substr(end + 1) : "";
  }
  return result;
}

std::string explain(const DiagnosticKind& kind) {
  std::string text = message("{} [{}]\n\n{}", name(kind.severity), kind.code, wrapped(kind.rule));
  if (!has_examples(kind)) return text;
  return text +
         message("\nWrong:\n\n{}\n\nRight:\n\n{}\n", indented(kind.wrong), indented(kind.right));
}

std::string list_codes() {
  std::string text;
  for (const Severity severity : {Severity::Error, Severity::Warning}) {
    for (const DiagnosticKind* kind : kinds_by_code(severity)) {
      text += message("{:<32} {}\n", kind->code, name(severity));
    }
  }
  return text;
}

std::string reference_page() {
  std::string text(kIntroduction);
  for (const Severity severity : {Severity::Error, Severity::Warning}) {
    text += severity == Severity::Error ? "\n## Errors\n" : "\n## Warnings\n";
    for (const DiagnosticKind* kind : kinds_by_code(severity)) text += markdown_section(*kind);
  }
  return text;
}

}  // namespace watc::report
