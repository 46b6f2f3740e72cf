#include "tools/lsp/place.h"

#include "assembler/text/tokenizer.h"
#include "common/rows.h"

namespace watc::lsp {
namespace {

using text::Token;
using text::TokenKind;

bool is_prose_around(Source source, const Token& token, Offset cursor) {
  if (token.kind != TokenKind::Comment && token.kind != TokenKind::String) return false;
  const bool is_open_ended = token.broken || source[token.span].starts_with(";;");
  return cursor < token.span.end || (cursor == token.span.end && is_open_ended);
}

/// Such a name may hold any character, so only the tokenizer can tell where it starts.
bool is_quoted_name_around(Source source, const Token& token, Offset cursor) {
  return source[token.span].starts_with("$\"") && cursor <= token.span.end;
}

/// The repairs in `span`, except those that take away a `(`: its `)` is just not typed yet.
std::vector<text::Patch> trusted_patches(const text::Input& input, Span span) {
  std::vector<text::Patch> trusted;
  for (const text::Patch& patch : input.patches_from(span.begin)) {
    if (patch.span.end < span.end && input.source[patch.span] != "(") trusted.push_back(patch);
  }
  return trusted;
}

}  // namespace

Place::Place(const Snapshot& snapshot, Offset cursor) : word(Span::at(cursor)) {
  const Source source = snapshot.source();
  while (word.begin > 0 && text::is_idchar(source[word.begin - 1])) --word.begin;

  const Offset row = row_start(source, word.begin);
  text::Input input = snapshot.analysis().input();
  Offset start = snapshot.token_boundary(word.begin);
  // A repair on this row may have made a field of a group such as `(type`.
  const auto on_row = input.patches_from(row);
  if (start > 0 && !on_row.empty() && on_row.front().span.begin <= start)
    start = snapshot.token_boundary(start - 1);
  const std::vector<text::Patch> patches = trusted_patches(input, {start, row});
  input.patches = patches;
  Reporter unheard;
  text::Tokenizer in(input, unheard, start, text::Trivia::Keep);
  std::vector<Token> inserted;
  for (; in.peek().kind != TokenKind::End && in.peek().span.begin < cursor; in.advance()) {
    const Token& token = in.peek();
    if (is_quoted_name_around(source, token, cursor)) {
      const bool is_closed = token.span.size() > 2 && source[token.span.end - 1] == '"';
      word = {token.span.begin, is_closed ? token.span.end : cursor};
      in_prose = false;
      return;
    }
    if (token.span.begin >= word.begin) return;
    in_prose = is_prose_around(source, token, cursor);
    starts_annotation = token.span.begin + 1 == word.begin &&
                        source.from(token.span.begin).starts_with("(@") && !word.empty();
    if (token.span.empty()) {
      inserted.push_back(token);
    } else if (token.kind != TokenKind::Comment) {
      for (const Token& earlier : std::exchange(inserted, {})) take(earlier);
      take(token);
    }
  }
}

void Place::take(const Token& token) {
  const bool is_head = starts_group() && token.kind == TokenKind::Keyword;
  previous = token;
  if (token.opens()) {
    groups_.emplace_back();
    return;
  }
  if (groups_.empty()) return;
  if (is_head) {
    groups_.back().head = groups_.back().instruction = token;
    return;
  }
  Token item = token;
  if (token.kind == TokenKind::RParen) {
    item = groups_.back().head;
    groups_.pop_back();
    if (groups_.empty() || item.kind != TokenKind::Keyword) return;
  }
  OpenGroup& holder = groups_.back();
  ++holder.items;
  if (!text::is_instruction(item.keyword)) return;
  const bool is_flat = token.kind != TokenKind::RParen;
  const ir::Op op = text::op_of(item.keyword);
  // The catch clauses of a try_table are immediates.
  if (!is_flat && (op == ir::Op::Catch || op == ir::Op::CatchAll)) return;
  ++holder.instructions;
  holder.instruction = is_flat ? token : kNoToken;
}

const OpenGroup& Place::group(size_t depth) const {
  static constexpr OpenGroup kTop;
  return depth < groups_.size() ? groups_[groups_.size() - 1 - depth] : kTop;
}

}  // namespace watc::lsp
