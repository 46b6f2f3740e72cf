#include <algorithm>

#include "common/rows.h"
#include "tools/lsp/describe.h"
#include "tools/lsp/features/features.h"

namespace watc::lsp {
namespace {

using text::Occurrence;

void add_names(const Snapshot& snapshot, Span span, std::vector<Hint>& hints) {
  // A copy, as looking up a name may replace the function that holds them.
  std::vector<Occurrence> numbers;
  std::ranges::copy_if(snapshot.occurrences_around(span), std::back_inserter(numbers),
                       [&](const Occurrence& use) {
                         return touches(span, use.span.end) && !use.span.empty() &&
                                text::is_digit(snapshot.source()[use.span.begin]);
                       });
  for (const Occurrence& use : numbers) {
    const std::string_view name = known_name(snapshot, use.symbol);
    if (!name.empty()) hints.push_back({use.span.end, std::string(name), false});
  }
}

void add_stacks(const Snapshot& snapshot, Span span, std::vector<Hint>& hints) {
  const Source source = snapshot.source();
  Offset end = 0;
  const auto after = [&](const ir::Instr& instr, const validate::OperandStack& stack) {
    if (instr.folded || instr.span.empty() || source[instr.span.begin] == ')') return;
    if (instr.span.end > end) end = row_end(source, instr.span.end);
    if (!touches(span, end)) return;
    if (!hints.empty() && hints.back().is_type && hints.back().offset == end) hints.pop_back();
    hints.push_back({end, stack_text(snapshot, stack), true});
  };
  for (const ir::FuncIdx function : snapshot.declarations().bodies) {
    const Span extent = snapshot.module().definition(function).extent;
    if (extent.begin <= span.end && span.begin <= extent.end)
      snapshot.function(function).replay(nullptr, after);
  }
}

}  // namespace

std::vector<Hint> inlay_hints(const Snapshot& snapshot, Span span, HintSettings settings) {
  std::vector<Hint> hints;
  if (settings.names) add_names(snapshot, span, hints);
  if (settings.stack) add_stacks(snapshot, span, hints);
  std::ranges::stable_sort(hints, {}, &Hint::offset);
  return hints;
}

}  // namespace watc::lsp
