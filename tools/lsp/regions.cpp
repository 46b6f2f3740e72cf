#include "tools/lsp/regions.h"

#include "assembler/text/tokenizer.h"

namespace watc::lsp {

void visit_regions(const Snapshot& snapshot, Offset from,
                   const std::function<bool(const Region&)>& visit) {
  using Kind = Region::Kind;
  using text::TokenKind;
  Reporter unheard;
  text::Tokenizer in(snapshot.analysis().input(), unheard, from, text::Trivia::Keep);
  std::vector<Region> open;
  bool is_folded = false;
  const auto innermost_is = [&](Kind kind) { return !open.empty() && open.back().kind == kind; };
  const auto close = [&](Span closer) {
    const Region region{{open.back().span.begin, closer.end}, open.back().kind, closer};
    open.pop_back();
    return visit(region);
  };
  for (bool more = true; more && in.peek().kind != TokenKind::End; in.advance()) {
    const text::Token& token = in.peek();
    const ir::Op flat = is_folded ? ir::Op::Poison : text::op_of(token.keyword);
    if (token.kind == TokenKind::Comment) {
      more = visit({token.span, Kind::Comment, {}});
      continue;
    }
    is_folded = token.kind == TokenKind::LParen;
    if (token.opens()) {
      open.push_back({token.span, Kind::Group, {}});
    } else if (token.kind == TokenKind::RParen) {
      while (innermost_is(Kind::FlatBlock)) open.pop_back();
      if (!open.empty()) more = close(token.span);
    } else {
      more = visit({token.span, Kind::Token, {}});
      if (ir::opens_block(flat)) open.push_back({token.span, Kind::FlatBlock, {}});
      if (more && ir::closes_block(flat) && innermost_is(Kind::FlatBlock)) more = close(token.span);
    }
  }
}

}  // namespace watc::lsp
