#include "assembler/text/tokenizer.h"

#include <algorithm>

namespace watc::text {

Tokenizer::Tokenizer(const Input& input, Reporter& reporter, Offset start, Trivia trivia)
    : input_(input), lexer_(input_, reporter, trivia) {
  if (trivia == Trivia::Keep || !input.patches.empty()) input_.tokens = {};
  if (input_.tokens.empty()) {
    restart(start);
  } else {
    current_ = &input_.tokens[1];
    refill_at_ = &input_.tokens.back() + 1 - kLookahead;
    if (start > current_->span.begin) find_in_list(start);
  }
}

void Tokenizer::seek(Offset offset) {
  if (!input_.tokens.empty()) {
    if (current_->span.begin != offset) find_in_list(offset);
  } else if (input_.patches.empty() && offset >= current_->span.begin &&
             offset < lexer_.position()) {
    while (current_->span.begin < offset) advance();
  } else {
    restart(offset);
  }
}

void Tokenizer::find_in_list(Offset offset) {
  current_ = &*std::ranges::partition_point(
      input_.tokens.subspan(1), [&](const Token& token) { return token.span.begin < offset; });
}

void Tokenizer::restart(Offset offset) {
  // After a seek the parser may want only a few tokens.
  lexer_.restart(offset, Lexer::kShortRun);
  window_[0] = end_token(offset);
  fill_window(&window_[1]);
}

void Tokenizer::refill() {
  if (!input_.tokens.empty()) return leave_list();
  fill_window(std::copy(current_ - 1, current_ + kLookahead, window_.data()));
}

void Tokenizer::leave_list() {
  lexer_.restart(current_[kLookahead - 1].span.end, Lexer::kShortRun);
  input_.tokens = {};
  refill();
}

void Tokenizer::fill_window(Token* end) {
  current_ = &window_[1];
  // Reading no further than needed keeps a long string unread if the parser skips it.
  while (end <= current_ + kLookahead) end = lexer_.read(end);
  refill_at_ = end - kLookahead;
}

Token& Tokenizer::amend(size_t ahead) {
  if (!input_.tokens.empty()) leave_list();
  return window_[static_cast<size_t>(current_ - window_.data()) + ahead];
}

}  // namespace watc::text
