#include "tools/lsp/refactorings/site.h"

#include <algorithm>

#include "assembler/text/tokenizer.h"
#include "common/rows.h"
#include "tools/lsp/regions.h"

namespace watc::lsp {
namespace {

using text::TokenKind;

/// Whether two such characters need a space between them to be parts of two tokens.
constexpr bool would_join(char left, char right) {
  return (text::is_idchar(left) || left == '"') && (text::is_idchar(right) || right == '"');
}

Offset after_blanks(Source source, Offset offset) {
  while (is_blank(source[offset])) ++offset;
  return offset;
}

/// The innermost group that holds `inner` and more, or an empty form.
Form enclosing(const Snapshot& snapshot, const text::Field& field, Span inner) {
  std::optional<Offset> begin;
  visit_regions(snapshot, field.extent.begin, [&](const Region& region) {
    const bool holds = region.span.contains(inner.begin) && region.span.size() > inner.size();
    if (holds && region.kind == Region::Kind::Group) begin = region.span.begin;
    return !begin && region.span.end < field.extent.end;
  });
  return begin ? read_form(snapshot, *begin) : Form();
}

}  // namespace

Form read_form(const Snapshot& snapshot, Offset begin) {
  Reporter unheard;
  text::Tokenizer in(snapshot.analysis().input(), unheard, begin);
  Form form;
  form.head = in.next();
  if (form.head.kind == TokenKind::LParen) form.head = in.next();
  for (size_t depth = 1; depth > 0 && in.peek().kind != TokenKind::End; in.advance()) {
    text::Token token = in.peek();
    if (token.kind == TokenKind::LParen) token.keyword = in.peek(1).keyword;
    if (depth > 1) {
      form.items.back().span.end = token.span.end;
    } else if (token.kind != TokenKind::RParen) {
      form.items.push_back(token);
    }
    if (token.opens()) ++depth;
    if (token.kind == TokenKind::RParen) --depth;
  }
  form.span = {begin, in.previous().span.end};
  return form;
}

bool is_sound(const Snapshot& snapshot, Span span) {
  const auto is_inside = [&](const auto& other) {
    return other.span.begin <= span.end && span.begin <= other.span.end;
  };
  // The later uses of one unknown name are notes.
  return std::ranges::none_of(snapshot.analysis().input().patches, is_inside) &&
         std::ranges::none_of(snapshot.diagnostics(), [&](const Diagnostic& found) {
           return found.severity == Severity::Error &&
                  (is_inside(found) || std::ranges::any_of(found.notes, is_inside));
         });
}

Site::Site(const Snapshot& analysed, const text::Field& holder, Span selected)
    : snapshot(analysed),
      field(holder),
      source(analysed.source()),
      selection(selected),
      form(enclosing(analysed, holder, Span::at(selected.begin))),
      parent(enclosing(analysed, holder, form.span)) {
  if (const auto index = snapshot.function_at(selection.begin)) {
    function = &snapshot.function(*index);
    instr = function->instr_at(std::max(selection.begin, form.head.span.begin));
  }
}

Form form_around(const Site& site, Offset offset) {
  return enclosing(site.snapshot, site.field, Span::at(offset));
}

TextEdit replacement(Source source, Span span, std::string_view text) {
  const char before = span.begin > 0 ? source[span.begin - 1] : ' ';
  std::string padded(!text.empty() && would_join(before, text.front()) ? " " : "");
  padded += text;
  if (would_join(text.empty() ? before : text.back(), source[span.end])) padded += ' ';
  return {span, std::move(padded)};
}

TextEdit removal(Source source, Span span) {
  const Offset next = after_blanks(source, span.end);
  Offset begin = span.begin;
  while (begin > 0 && is_blank(source[begin - 1])) --begin;
  if (begin > 0 && !is_row_end(source[begin - 1]))
    return replacement(source, {begin, span.end}, "");
  if (is_row_end(source[next]))
    return {{begin, next + (source.from(next).starts_with("\r\n") ? 2 : 1)}, ""};
  // A `)` moves up to the row before, unless a comment may end that.
  while (begin > 0 && is_space(source[begin - 1])) --begin;
  const bool moves_up = source[next] == ')' &&
                        source[{row_start(source, begin), begin}].find(";;") == std::string::npos;
  return {{moves_up ? begin : span.begin, next}, ""};
}

TextEdit removal_of_head(Source source, const Form& form) {
  const Offset next = after_blanks(source, form.head.span.end);
  if (is_row_end(source[next])) return removal(source, {form.span.begin, next});
  return replacement(source, {form.span.begin, next}, "");
}

std::string separator_like(Source source, Offset offset) {
  if (!indentation_before(source, offset)) return " ";
  const Offset row = row_start(source, offset);
  const bool uses_crlf = source.from(row_end(source, 0)).starts_with("\r\n");
  return std::string(uses_crlf ? "\r\n" : "\n").append(source[{row, offset}]);
}

}  // namespace watc::lsp
