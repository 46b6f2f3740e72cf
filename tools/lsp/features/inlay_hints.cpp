#include <algorithm>

#include "common/message.h"
#include "common/rows.h"
#include "tools/lsp/describe.h"
#include "tools/lsp/features/features.h"

namespace watc::lsp {
namespace {

using text::Occurrence;

/// Remembers the latest row, which may be a long one that holds the whole module.
class RowEnds {
 public:
  explicit RowEnds(Source source) : source_(source), known_{0, row_end(source, 0)} {}

  Offset after(Offset offset) {
    if (!touches(known_, offset)) known_ = {offset, row_end(source_, offset)};
    return known_.end;
  }

 private:
  Source source_;
  Span known_;
};

/// A definition without a name, unless a comment after it may already give its index.
bool lacks_index(const Snapshot& snapshot, const Occurrence& definition) {
  const Source source = snapshot.source();
  const Offset begin = definition.span.begin;
  return definition.symbol.space != ir::Space::Label && snapshot.name_in(definition.span).empty() &&
         !source.from(definition.span.end).starts_with(" (;") &&
         !source[{0, begin}].ends_with(";) ");
}

void add_to_occurrences(const Snapshot& snapshot, Span span, HintSettings settings,
                        std::vector<Hint>& hints) {
  // A copy, as looking up a name may replace the function that holds them.
  std::vector<Occurrence> all;
  std::ranges::copy_if(
      snapshot.occurrences_around(span), std::back_inserter(all),
      [&](const Occurrence& one) { return touches(span, one.span.end) && !one.span.empty(); });
  for (const auto& one : all) {
    if (one.role == Occurrence::Role::Definition) {
      if (settings.indices && lacks_index(snapshot, one))
        hints.push_back({one.span.end, message("(;{};)", one.symbol.index), false});
      continue;
    }
    if (settings.names && text::is_digit(snapshot.source()[one.span.begin])) {
      const std::string_view name = known_name(snapshot, one.symbol);
      if (!name.empty()) hints.push_back({one.span.end, std::string(name), false});
    }
    if (settings.types && is_variable(one.symbol.space) && snapshot.definition(one.symbol))
      hints.push_back({one.span.end, type_text(snapshot, one.symbol), true});
  }
}

/// Names each function and block where it ends, if that is on another row.
void add_ends(const Snapshot& snapshot, const FunctionView& view, Span span, RowEnds& rows,
              std::vector<Hint>& hints) {
  const Source source = snapshot.source();
  const auto add = [&](ir::Symbol symbol, Span whole) {
    if (!touches(span, whole.end) || whole.end <= rows.after(whole.begin)) return;
    const std::string_view name = snapshot.name(symbol);
    // A flat block may repeat its label.
    if (!name.empty() && !source.from(whole.end).starts_with(" $"))
      hints.push_back({whole.end, std::string(name), false});
  };
  const ir::FuncIdx function = view.body().function;
  add(ir::symbol(function), snapshot.module().definition(function).extent);
  for (uint32_t i = 0; const FunctionView::Block& block : view.blocks())
    add({ir::Space::Label, function.value, i++}, {block.opener.span.begin, block.closer.end});
}

void add_stacks(const Snapshot& snapshot, const FunctionView& view, Span span, RowEnds& rows,
                std::vector<Hint>& hints) {
  const Source source = snapshot.source();
  const size_t others = hints.size();
  const auto after = [&](const ir::Instr& instr, const validate::OperandStack& stack) {
    if (instr.folded || instr.span.empty() || source[instr.span.begin] == ')') return;
    const Offset end = rows.after(instr.span.end);
    if (!touches(span, end)) return;
    if (hints.size() > others && hints.back().offset == end) hints.pop_back();
    hints.push_back({end, stack_text(snapshot, stack), true});
  };
  view.replay(nullptr, after);
}

}  // namespace

std::vector<Hint> inlay_hints(const Snapshot& snapshot, Span span, HintSettings settings) {
  std::vector<Hint> hints;
  if (settings.names || settings.types || settings.indices)
    add_to_occurrences(snapshot, span, settings, hints);
  RowEnds rows(snapshot.source());
  for (const ir::FuncIdx function : snapshot.declarations().bodies) {
    const Span extent = snapshot.module().definition(function).extent;
    if (span.end < extent.begin || extent.end < span.begin) continue;
    if (settings.ends) add_ends(snapshot, snapshot.function(function), span, rows, hints);
    if (settings.stack) add_stacks(snapshot, snapshot.function(function), span, rows, hints);
  }
  std::ranges::stable_sort(hints, {}, &Hint::offset);
  return hints;
}

}  // namespace watc::lsp
