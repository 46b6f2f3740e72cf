#include "assembler/format/row_reader.h"

#include <algorithm>

#include "common/rows.h"
#include "common/words.h"

namespace watc::format {

using text::Token;
using text::TokenKind;

std::span<const Item> RowReader::next_row() {
  row_.clear();
  open_.clear();
  while (tokens_.peek().kind != TokenKind::End &&
         (row_.empty() || gap_ == Gap::SameRow || awaits_head_)) {
    read_item();
  }
  return row_.view();
}

void RowReader::read_item() {
  const Token token = tokens_.peek();
  const bool is_comment = token.kind == TokenKind::Comment;
  const bool hugs = token.kind == TokenKind::RParen || tokens_.previous().kind == TokenKind::LParen;
  column_ += hugs ? 0 : 1;
  if (gap_ != Gap::SameRow || (is_comment && std::ranges::any_of(tokens_.text(token), is_row_end)))
    column_ += kCompactWidth;

  if (awaits_head_ && !is_comment) {
    row_[open_.back().item].head = token.keyword;
    awaits_head_ = false;
  }
  if (token.opens()) {
    open_.push_back({row_.size(), column_});
    awaits_head_ = token.kind == TokenKind::LParen;
  }
  column_ += token.span.size();
  if (token.kind == TokenKind::RParen && !open_.empty()) {
    row_[open_.back().item].is_compact = column_ - open_.back().column <= kCompactWidth;
    open_.pop_back();
  }

  row_.push_back({token, token.keyword, gap_, false});
  tokens_.advance();
  gap_ = gap_before_next();
}

Gap RowReader::gap_before_next() const {
  constexpr uint64_t kEightSpaces = 0x2020'2020'2020'2020;
  const Source source = tokens_.source();
  Gap gap = Gap::SameRow;
  for (Offset at = tokens_.previous().span.end; at < tokens_.peek().span.begin; ++at) {
    if (source[at] == '\n' || (source[at] == '\r' && source[at + 1] != '\n')) {
      if (gap == Gap::NewRow) return Gap::BlankRow;
      gap = Gap::NewRow;
      while (load_word(source.data() + at + 1) == kEightSpaces) at += sizeof kEightSpaces;
    }
  }
  return gap;
}

}  // namespace watc::format
