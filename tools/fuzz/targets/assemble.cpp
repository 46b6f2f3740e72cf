// Any text gives a module or well-formed errors, and the same ones from both scanners.

#include "assembler/assemble.h"

#include <algorithm>

#include "tools/fuzz/targets/harness.h"

namespace watc::fuzz {
namespace {

void require_inside(Span span, Source source) {
  require(span.begin <= span.end && span.end <= source.size(), "a span lies inside the text");
}

void require_well_formed(const Diagnostic& diagnostic, Source source) {
  require(!diagnostic.code.empty() && !diagnostic.message.empty(), "a diagnostic says something");
  require_inside(diagnostic.span, source);
  for (const Note& note : diagnostic.notes) require_inside(note.span, source);
  for (const Fix& fix : diagnostic.fixes)
    for (const TextEdit& edit : fix.edits) require_inside(edit.span, source);
}

bool same(const Diagnostic& left, const Diagnostic& right) {
  return left.span == right.span && left.message == right.message;
}

/// The length picks the options, so that every input stays a plain text file.
Options options_for(std::string_view text) {
  const auto one_in = [&](size_t prime) { return text.size() % prime == 0; };
  Options options;
  options.warnings = one_in(2);
  options.debug_names = one_in(3);
  options.occurrences = one_in(5);
  options.validate = !one_in(7);
  options.relocatable = one_in(11);
  options.dwarf = one_in(13) && !options.relocatable;
  if (one_in(17) && !options.relocatable) options.source_map_url = "module.map";
  if (one_in(19)) options.listing = Listing::Tokens;
  if (one_in(23)) options.listing = Listing::Ir;
  if (one_in(29)) options.listing = Listing::HexDump;
  return options;
}

}  // namespace

void check(std::string_view text) {
  const SourceBuffer buffer(text);
  const Source source = buffer.source();
  Options options = options_for(text);

  const Assembly assembly = assemble(source, options);
  require(assembly.ok() == (assembly.binary.size() != 0), "there is a module or an error");
  for (const Diagnostic& diagnostic : assembly.diagnostics) require_well_formed(diagnostic, source);
  require(std::ranges::is_sorted(assembly.diagnostics, {},
                                 [](const Diagnostic& found) { return found.span.begin; }),
          "diagnostics are in source order");

  // The portable scanner is slow under the sanitizers, so it gets only some of the texts.
  if (text.size() % 4 != 1) return;
  options.portable = true;
  const Assembly portable = assemble(source, options);
  require(portable.binary.flatten() == assembly.binary.flatten(), "the scanners give one module");
  require(std::ranges::equal(portable.diagnostics, assembly.diagnostics, same),
          "the scanners give the same diagnostics");
}

}  // namespace watc::fuzz
