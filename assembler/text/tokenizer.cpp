#include "assembler/text/tokenizer.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "assembler/text/irregular_tokens.h"

namespace watc::text {
namespace {

constexpr auto kTokenByFirstByte = [] {
  std::array<Token, 256> tokens{};
  for (size_t byte = 0; byte < tokens.size(); ++byte) {
    tokens[byte] = {{}, Keyword::Unknown, kind_starting_with(static_cast<char>(byte)), false};
  }
  return tokens;
}();

std::optional<Token> token_for(const Patch& patch) {
  switch (patch.reading) {
    case Patch::Reading::LParen:
      return Token{patch.span, Keyword::Unknown, TokenKind::LParen, false};
    case Patch::Reading::RParen:
      return Token{patch.span, Keyword::Unknown, TokenKind::RParen, false};
    case Patch::Reading::End:
      return Token{patch.span, keyword_of(ir::Op::End), TokenKind::Keyword, false};
    case Patch::Reading::String:
      return Token{patch.span, Keyword::Unknown, TokenKind::String, true};
    case Patch::Reading::Nothing: break;
  }
  return std::nullopt;
}

bool closes(const Patch& patch) {
  return patch.reading == Patch::Reading::RParen || patch.reading == Patch::Reading::End;
}

}  // namespace

Tokenizer::Tokenizer(const Input& input, Reporter& reporter, Offset start, Trivia trivia)
    : input_(input), reporter_(reporter), trivia_(trivia) {
  restart(start);
}

void Tokenizer::seek(Offset offset) {
  if (!input_.patches.empty() || offset < current_->span.begin || offset >= resume_) {
    restart(offset);
    return;
  }
  while (current_->span.begin < offset) advance();
}

void Tokenizer::restart(Offset offset) {
  pending_patches_ = input_.patches_from(offset);
  // What is inserted just before the token at `offset` belongs to the text before it.
  while (!pending_patches_.empty() && pending_patches_[0].span.begin == offset &&
         closes(pending_patches_[0])) {
    pending_patches_ = pending_patches_.subspan(1);
  }
  window_[0] = {Span::at(offset), Keyword::Unknown, TokenKind::End, false};
  current_ = end_ = &window_[1];
  resume_ = offset;
  fill_ = kSmallestFill;
  refill();
}

void Tokenizer::refill() {
  if (current_ != &window_[1]) end_ = std::copy(current_ - 1, end_, window_.data());
  current_ = &window_[1];
  // Reading no further than needed keeps a long string unread if the parser skips it.
  while (end_ <= current_ + kLookahead) {
    if (!add_regular_tokens()) add_patch_or_irregular_token();
  }
  refill_at_ = end_ - kLookahead;
}

bool Tokenizer::add_regular_tokens() {
  if (input_.source[resume_] == '"') return false;
  auto [end, resume] =
      input_.scanner->find_tokens(input_.source.data(), resume_, end_, end_ + fill_, trivia_);
  fill_ = std::min(fill_ * 2, kLargestFill);
  if (!pending_patches_.empty() && pending_patches_[0].span.begin < resume) {
    resume = std::max(resume_, pending_patches_[0].span.begin);
    while (end > end_ && end[-1].span.begin >= resume) --end;
    fill_ = kSmallestFill;
  }
  if (Token* irregular = classify(end_, end); irregular != end) {
    resume = irregular->span.begin;
    end = irregular;
    fill_ = kSmallestFill;
  }
  resume_ = resume;
  return std::exchange(end_, end) != end;
}

Token* Tokenizer::classify(Token* begin, Token* end) const {
  const char* text = input_.source.data();
  // Two passes over up to 64 tokens, so that no branch asks whether a token is a word.
  for (Token* first = begin; first < end; first += 64) {
    uint64_t words = 0;
    for (Token* token = std::min(first + 64, end); token-- != first;) {
      const Token& model = kTokenByFirstByte[static_cast<uint8_t>(text[token->span.begin])];
      if (model.kind == TokenKind::End) [[unlikely]]
        end = token;
      words = words * 2 + (model.kind == TokenKind::Keyword ? 1 : 0);
      *token = {token->span, model.keyword, model.kind, model.broken};
    }
    for (; words != 0; words &= words - 1) {
      Token& word = first[std::countr_zero(words)];
      word.keyword = find_keyword({text + word.span.begin, word.span.size()});
    }
  }
  return end;
}

void Tokenizer::add_patch_or_irregular_token() {
  std::optional<Token> token;
  if (!pending_patches_.empty() && pending_patches_[0].span.begin <= resume_) {
    token = token_for(pending_patches_[0]);
    resume_ = std::max(resume_, pending_patches_[0].span.end);
    pending_patches_ = pending_patches_.subspan(1);
  } else {
    const Lexeme lexeme = read_irregular_token(input_, resume_, reporter_);
    token = lexeme.token;
    resume_ = lexeme.end;
  }
  if (token && (token->kind != TokenKind::Comment || trivia_ == Trivia::Keep)) *end_++ = *token;
}

}  // namespace watc::text
