#include <algorithm>

#include "common/rows.h"
#include "tools/lsp/features/features.h"
#include "tools/lsp/regions.h"

namespace watc::lsp {

std::vector<Fold> folds(const Snapshot& snapshot, const EditableText& text) {
  const Source source = snapshot.source();
  std::vector<Fold> result;
  visit_regions(snapshot, source.start(), [&](const Region& region) {
    if (region.kind == Region::Kind::Token) return true;
    Fold fold{text.line(region.span.begin), text.line(region.span.end),
              region.kind == Region::Kind::Comment};
    if (!fold.is_comment) {
      // A closer that starts its line stays in sight.
      if (fold.last_line > fold.first_line && indentation_before(source, region.closer.begin))
        --fold.last_line;
      if (fold.last_line > fold.first_line) result.push_back(fold);
    } else if (indentation_before(source, region.span.begin)) {
      const bool continues = !result.empty() && result.back().is_comment &&
                             result.back().last_line + 1 == fold.first_line;
      continues ? void(result.back().last_line = fold.last_line) : result.push_back(fold);
    }
    return true;
  });
  std::erase_if(result, [](const Fold& fold) { return fold.first_line == fold.last_line; });
  // An editor has one handle for each line, which should fold the most.
  std::ranges::sort(result, {},
                    [](const Fold& fold) { return std::pair(fold.first_line, ~fold.last_line); });
  result.erase(std::ranges::unique(result, {}, &Fold::first_line).begin(), result.end());
  return result;
}

std::vector<Span> selections(const Snapshot& snapshot, Offset cursor) {
  // The protocol nests each span in the one before, and JSON readers limit their depth.
  constexpr size_t kMost = 60;
  std::vector<Span> result;
  const auto widen = [&](Span span) {
    const bool is_wider =
        result.empty() || (span != result.back() && touches(span, result.back().begin) &&
                           touches(span, result.back().end));
    if (is_wider) result.push_back(span);
  };
  const auto function = snapshot.function_at(cursor);
  const ir::Instr* instr = function ? snapshot.function(*function).instr_at(cursor) : nullptr;
  const text::Field* field = snapshot.field_from(cursor);
  const Offset end = std::max(cursor, field != nullptr ? field->extent.end : 0);
  visit_regions(snapshot, snapshot.token_boundary(cursor), [&](const Region& region) {
    const bool is_token = region.kind == Region::Kind::Token;
    if (is_token ? touches(region.span, cursor) : region.span.contains(cursor)) {
      widen(region.span);
      if (is_token && instr != nullptr && !instr->folded) widen(instr->span);
    }
    return region.span.end <= end && result.size() < kMost;
  });
  widen(snapshot.source().span());
  return result;
}

}  // namespace watc::lsp
