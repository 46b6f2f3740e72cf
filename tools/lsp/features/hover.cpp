#include "common/message.h"
#include "common/rows.h"
#include "tools/lsp/describe.h"
#include "tools/lsp/features/features.h"
#include "tools/lsp/regions.h"

namespace watc::lsp {
namespace {

/// Whether `next` starts on the row after the one on which `span` ends.
bool is_right_above(Source source, Span span, Offset next) {
  const Offset end = row_end(source, span.end);
  return end + (source.from(end).starts_with("\r\n") ? 2 : 1) == row_start(source, next);
}

/// The comments on rows of their own right above `head`, or else the one that ends its row. Each is
/// followed by a line break.
std::string comments_at(const Snapshot& snapshot, Span head) {
  const Source source = snapshot.source();
  const Span row{row_start(source, head.begin), row_end(source, head.end)};
  std::vector<Span> above;
  std::string text;
  const Offset from = snapshot.token_boundary(std::max<Offset>(row.begin, 1) - 1);
  visit_regions(snapshot, from, [&](const Region& region) {
    const Span span = region.span;
    if (span.end > row.end) return false;
    if (region.kind != Region::Kind::Comment || source[span.begin + 1] != ';') return true;
    if (span.end <= row.begin && indentation_before(source, span.begin)) above.push_back(span);
    if (span.begin >= head.end && source[span.begin] == ';') text = message("{}\n", source[span]);
    return true;
  });
  size_t first = above.size();
  for (Offset next = row.begin; first > 0 && is_right_above(source, above[first - 1], next);)
    next = above[--first].begin;
  if (first < above.size()) text.clear();
  for (const Span span : std::span(above).subspan(first)) text += message("{}\n", source[span]);
  return text;
}

std::string comments_for(const Snapshot& snapshot, ir::Symbol symbol) {
  if (symbol.space == ir::Space::Type &&
      snapshot.declarations().signatures.is_implicit({symbol.index}))
    return {};
  const Span head = snapshot.definition(symbol).value();
  const Offset field = snapshot.token_boundary(head.begin);
  const bool is_on_first_row = field >= row_start(snapshot.source(), head.begin);
  // On the first row of a function or a type, a comment speaks of that and not of its parts.
  if (!is_in_module(symbol.space)) return is_on_first_row ? "" : comments_at(snapshot, head);
  // A name may stand on a later row, as it often does in an import. But `rec` holds many types.
  const std::string own = comments_at(snapshot, head);
  const bool looks_up = own.empty() && !is_on_first_row && symbol.space != ir::Space::Type;
  return looks_up ? comments_at(snapshot, Span::at(field)) : own;
}

std::string describe_definition(const Snapshot& snapshot, ir::Symbol symbol) {
  return comments_for(snapshot, symbol) + declaration(snapshot, symbol);
}

std::string describe_stack(const Snapshot& snapshot, const FunctionView& view,
                           const ir::Instr& wanted) {
  std::string text;
  const auto watch = [&](std::string_view caption) {
    return [&, caption](const ir::Instr& instr, const validate::OperandStack& stack) {
      if (&instr == &wanted) text += message("{}{}", caption, stack_text(snapshot, stack));
    };
  };
  view.replay(watch(";; stack before: "), watch("\n;; stack after:  "), &wanted);
  return text;
}

std::string describe_op(ir::Op op, const Effect& effect) {
  return message("{} : {}", ir::info(op).name, effect.text());
}

/// With the value of a constant, unless that may be a stand-in for a faulty or missing number.
std::string describe_instr(const Snapshot& snapshot, const ir::Instr& instr, const Effect& effect) {
  const bool has_number =
      instr.span.size() > ir::info(instr.op).name.size() && snapshot.is_sound(instr.span);
  const std::string value = has_number ? constant_text(instr) : "";
  return describe_op(instr.op, effect) + (value.empty() ? "" : "\n;; " + value);
}

std::optional<Hover> hover_in_global(const Snapshot& snapshot, Offset cursor) {
  const text::Field* field = snapshot.field_from(cursor);
  if (field == nullptr || field->keyword != text::Keyword::Global) return std::nullopt;
  if (field->index >= snapshot.module().globals.size()) return std::nullopt;
  for (const ir::Instr& instr : snapshot.module().globals[field->index].init.instrs) {
    if (instr.span.contains(cursor) && !constant_text(instr).empty())
      return {{instr.span, {describe_instr(snapshot, instr, effect(instr.op))}}};
  }
  return std::nullopt;
}

/// For instructions in constant expressions, which have no view.
std::optional<Hover> hover_on_word(const Snapshot& snapshot, Offset cursor) {
  std::optional<Hover> result;
  visit_regions(snapshot, snapshot.token_boundary(cursor), [&](const Region& region) {
    if (region.kind == Region::Kind::Token && region.span.contains(cursor)) {
      const ir::Op op = text::op_of(text::keyword_named(snapshot.source()[region.span]));
      if (op != ir::Op::Poison) result = {region.span, {describe_op(op, effect(op))}};
    }
    return region.span.end <= cursor;
  });
  return result;
}

std::optional<Hover> hover_at(const Snapshot& snapshot, Offset cursor) {
  if (auto constant = hover_in_global(snapshot, cursor)) return constant;
  Hover result;
  const auto occurrence = snapshot.occurrence_at(cursor);
  if (occurrence) result = {occurrence->span, {describe_definition(snapshot, occurrence->symbol)}};
  const auto function = snapshot.function_at(cursor);
  if (!function) return occurrence ? result : hover_on_word(snapshot, cursor);

  const FunctionView& view = snapshot.function(*function);
  const ir::Instr* instr = view.instr_at(occurrence ? occurrence->span.begin : cursor);
  if (instr == nullptr) return occurrence ? std::optional(result) : std::nullopt;
  if (!occurrence) {
    result = {instr->span, {describe_instr(snapshot, *instr, effect(snapshot, *instr, *function))}};
  }
  result.paragraphs.push_back(describe_stack(snapshot, view, *instr));
  return result;
}

}  // namespace

/// A caret at the end of a word is still in it.
std::optional<Hover> hover(const Snapshot& snapshot, Offset cursor) {
  const Source source = snapshot.source();
  const bool ends_word =
      cursor > 0 && text::is_idchar(source[cursor - 1]) && !text::is_idchar(source[cursor]);
  return hover_at(snapshot, ends_word ? cursor - 1 : cursor);
}

}  // namespace watc::lsp
