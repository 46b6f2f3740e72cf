#include "assembler/api/watc.h"

#include <algorithm>
#include <limits>

#include "assembler/analysis.h"
#include "assembler/assemble.h"
#include "assembler/text/code_parser.h"
#include "assembler/text/segment_parser.h"
#include "common/locator.h"

namespace watc {
namespace {

/// The analysis streams bodies and data through small buffers, so they are parsed again to keep.
Program read_program(const Analysis& analysis) {
  const text::Declarations& declarations = analysis.declarations();
  text::Findings already_reported;
  text::NameArena arena;
  text::Context in(analysis.input(), declarations, {}, already_reported, arena,
                   analysis.input().source.start());
  text::CodeParser parser(in);

  Program program{declarations.module, {}, {}};
  constexpr size_t kInstrsAtOnce = std::numeric_limits<uint32_t>::max();
  for (const ir::FuncIdx function : declarations.bodies) {
    ir::Body& body = program.bodies.emplace_back();
    parser.begin_function(function, body);
    parser.continue_function(body.code, kInstrsAtOnce);
  }
  for (ir::DataIdx index{0}; index.value < program.module.count(ir::Space::Data); ++index.value) {
    text::parse_data_segment(in, parser, index, program.data.emplace_back());
  }
  return program;
}

}  // namespace

std::vector<PlacedDiagnostic> place_diagnostics(Source source,
                                                std::vector<Diagnostic> diagnostics) {
  if (diagnostics.empty()) return {};
  Locator locator(source);
  const auto place = [&](Span span) {
    return Place{span, locator.locate(span.begin), locator.locate(span.end)};
  };
  std::vector<PlacedDiagnostic> placed;
  for (Diagnostic& found : diagnostics) {
    placed.push_back({found.severity,
                      found.code,
                      place(found.span),
                      std::move(found.message),
                      {},
                      std::move(found.fixes)});
    for (Note& note : found.notes)
      placed.back().notes.push_back({place(note.span), std::move(note.message)});
  }
  return placed;
}

Result assemble(std::string_view text, const Options& options) {
  const SourceBuffer buffer(text);
  Assembly assembly = assemble(buffer.source(), options);
  const bool ok = assembly.ok();
  return {ok, place_diagnostics(buffer.source(), std::move(assembly.diagnostics)),
          assembly.binary.flatten(), std::move(assembly.source_map), std::move(assembly.listing)};
}

Parsed parse(std::string_view text, const Options& options) {
  const SourceBuffer buffer(text);
  Analysis analysis(buffer.source(), options);
  Parsed parsed{std::nullopt, place_diagnostics(buffer.source(), analysis.take_diagnostics())};
  if (std::ranges::count(parsed.diagnostics, Severity::Error, &PlacedDiagnostic::severity) == 0)
    parsed.program = read_program(analysis);
  return parsed;
}

}  // namespace watc
