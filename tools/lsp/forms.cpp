#include "tools/lsp/forms.h"

#include "assembler/text/tokenizer.h"
#include "tools/lsp/regions.h"

namespace watc::lsp {

using text::TokenKind;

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

Form form_around(const Snapshot& snapshot, Span inner) {
  const text::Field* field = snapshot.field_from(inner.begin);
  if (field == nullptr) return {};
  std::optional<Offset> begin;
  visit_regions(snapshot, field->extent.begin, [&](const Region& region) {
    const bool holds = region.span.contains(inner.begin) && region.span.size() > inner.size();
    if (holds && region.kind == Region::Kind::Group) begin = region.span.begin;
    return !begin && region.span.end < field->extent.end;
  });
  return begin ? read_form(snapshot, *begin) : Form();
}

}  // namespace watc::lsp
