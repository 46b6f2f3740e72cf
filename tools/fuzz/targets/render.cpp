// Whatever the text and its name, the reports are safe to show and the JSON is JSON.

#include "assembler/report/render.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "assembler/assemble.h"
#include "tools/fuzz/targets/harness.h"

namespace watc::fuzz {
namespace {

using report::Format;

bool is_safe_to_show(std::string_view report) {
  const auto is_control = [](unsigned char c) { return (c < ' ' && c != '\n') || c == 0x7F; };
  // U+009B starts an escape sequence, U+202E and U+2067 reverse the text that follows.
  const auto holds = [&](std::string_view bytes) { return report.find(bytes) != report.npos; };
  // NOLINTNEXTLINE(misc-misleading-bidirectional)
  return !(holds("\xC2\x9B") || holds("\xE2\x80\xAE") || holds("\xE2\x81\xA7")) &&
         std::ranges::none_of(report, is_control);
}

void require_json_lines(std::string_view report) {
  while (!report.empty()) {
    const std::string_view line = report.substr(0, report.find('\n'));
    require(nlohmann::json::accept(line), "each line is JSON");
    report.remove_prefix(line.size() + 1);
  }
}

}  // namespace

void check(std::string_view text) {
  constexpr size_t kNameSize = 12;
  constexpr size_t kMostRendered = 8;
  constexpr size_t kFormats = static_cast<size_t>(Format::Github) + 1;
  const SourceBuffer buffer(text);
  Options options;
  options.encode = false;
  options.warnings = true;
  std::vector<Diagnostic> diagnostics = assemble(buffer.source(), options).diagnostics;
  if (diagnostics.size() > kMostRendered) diagnostics.resize(kMostRendered);

  const auto format = static_cast<Format>(text.size() % kFormats);
  const report::Document document{text.substr(0, kNameSize), buffer.source()};
  const std::string report = report::render(document, diagnostics, {format});
  require(is_safe_to_show(report), "no control character is written raw");
  require(report.empty() == diagnostics.empty(), "every diagnostic is shown");
  if (format == Format::Sarif) {
    require(nlohmann::json::accept(report::sarif_log(report, "1", true)), "the log is JSON");
  } else if (format != Format::Pretty) {
    require(std::cmp_equal(std::ranges::count(report, '\n'), diagnostics.size()),
            "each diagnostic is one line");
  }
  if (format == Format::Json) require_json_lines(report);
}

}  // namespace watc::fuzz
