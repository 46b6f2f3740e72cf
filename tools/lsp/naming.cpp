#include "tools/lsp/naming.h"

#include "assembler/text/parser.h"

namespace watc::lsp {

std::string decoded(std::string_view spelling) {
  const SourceBuffer buffer(spelling);
  Reporter reporter;
  text::NameArena arena;
  text::Parser in({buffer.source()}, reporter, arena, 0);
  if (!in.at(text::TokenKind::Id)) return {};
  const text::Identifier id = in.identifier();
  return id.span == buffer.source().span() && !reporter.has_errors() ? std::string(id.name) : "";
}

bool must_stay_a_number(const Snapshot& snapshot, const text::Occurrence& use) {
  Reporter unheard;
  const text::Keyword field = snapshot.field_from(use.span.begin)->keyword;
  return (use.symbol.space == ir::Space::Memory || use.symbol.space == ir::Space::Table) &&
         (field == text::Keyword::Data || field == text::Keyword::Elem) &&
         text::Tokenizer(snapshot.analysis().input(), unheard, use.span.end).peek().kind ==
             text::TokenKind::LParen;
}

}  // namespace watc::lsp
