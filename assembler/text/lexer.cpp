#include "assembler/text/lexer.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>

#include "assembler/text/irregular_tokens.h"

namespace watc::text {
namespace {

/// What the first byte of a token tells.
struct alignas(8) Start {
  /// The token's members after its span, ready to copy in one move.
  Keyword keyword = Keyword::Unknown;
  TokenKind kind = TokenKind::End;
  bool broken = false;

  bool is_word = false;
  bool is_irregular = false;
};
static_assert(offsetof(Start, is_word) == sizeof(Token) - sizeof(Span));

constexpr auto kStarts = [] {
  std::array<Start, 256> starts{};
  for (size_t byte = 0; byte < starts.size(); ++byte) {
    const TokenKind kind = kind_starting_with(static_cast<char>(byte));
    starts[byte] = {.kind = kind,
                    .is_word = kind == TokenKind::Keyword,
                    .is_irregular = kind == TokenKind::End};
  }
  return starts;
}();

std::optional<Token> token_for(const Patch& patch) {
  switch (patch.reading) {
    case Patch::Reading::LParen:
      return Token{patch.span, Keyword::Unknown, TokenKind::LParen, false};
    case Patch::Reading::RParen:
      return Token{patch.span, Keyword::Unknown, TokenKind::RParen, false};
    case Patch::Reading::End:
      return Token{patch.span, keyword_of(ir::Op::End), TokenKind::Keyword, false};
    case Patch::Reading::If:
      return Token{patch.span, keyword_of(ir::Op::If), TokenKind::Keyword, false};
    case Patch::Reading::String:
      return Token{patch.span, Keyword::Unknown, TokenKind::String, true};
    case Patch::Reading::Nothing: break;
  }
  return std::nullopt;
}

bool closes(const Patch& patch) {
  return patch.reading == Patch::Reading::RParen || patch.reading == Patch::Reading::End;
}

/// Fills in the kinds and keywords, and returns the first token that is not regular after all.
Token* classify(const char* text, Token* begin, Token* end) {
  bool any_irregular = false;
  // Two passes over up to 64 tokens, so that no branch asks whether a token is a word.
  for (Token* first = begin; first < end && !any_irregular; first += 64) {
    uint64_t words = 0;
    for (Token* token = std::min(first + 64, end); token-- != first;) {
      const Start& start = kStarts[static_cast<uint8_t>(text[token->span.begin])];
      words = words * 2 + uint64_t{start.is_word};
      any_irregular |= start.is_irregular;
      std::memcpy(reinterpret_cast<char*>(token) + sizeof(Span), &start, offsetof(Start, is_word));
    }
    for (; words != 0; words &= words - 1) {
      Token& word = first[std::countr_zero(words)];
      word.keyword = find_keyword({text + word.span.begin, word.span.size()});
    }
  }
  return any_irregular ? std::ranges::find(begin, end, TokenKind::End, &Token::kind) : end;
}

}  // namespace

void Lexer::restart(Offset offset, size_t run) {
  pending_patches_ = input_.patches_from(offset);
  // What is inserted just before the token at `offset` belongs to the text before it.
  while (!pending_patches_.empty() && pending_patches_[0].span.begin == offset &&
         closes(pending_patches_[0])) {
    pending_patches_ = pending_patches_.subspan(1);
  }
  position_ = offset;
  run_ = run;
}

Token* Lexer::read(Token* out) {
  const bool may_be_regular = input_.source[position_] != '"' && position_ < input_.source.size();
  Token* end = may_be_regular ? read_regular_tokens(out) : out;
  return end != out ? end : read_patch_or_irregular_token(out);
}

Token* Lexer::read_regular_tokens(Token* out) {
  const char* text = input_.source.data();
  auto [end, resume] = input_.scanner->find_tokens(text, position_, out, out + run_, trivia_);
  run_ = std::min(run_ * 2, kLongRun);
  if (!pending_patches_.empty() && pending_patches_[0].span.begin < resume) {
    resume = std::max(position_, pending_patches_[0].span.begin);
    while (end > out && end[-1].span.begin >= resume) --end;
    run_ = kShortRun;
  }
  if (Token* irregular = classify(text, out, end); irregular != end) {
    resume = irregular->span.begin;
    end = irregular;
    run_ = kShortRun;
  }
  position_ = resume;
  return end;
}

Token* Lexer::read_patch_or_irregular_token(Token* out) {
  const auto write = [&](const std::optional<Token>& token) {
    if (token && (token->kind != TokenKind::Comment || trivia_ == Trivia::Keep)) *out++ = *token;
  };
  if (!pending_patches_.empty() && pending_patches_[0].span.begin <= position_) {
    write(token_for(pending_patches_[0]));
    position_ = std::max(position_, pending_patches_[0].span.end);
    pending_patches_ = pending_patches_.subspan(1);
  } else {
    const Lexeme lexeme = read_irregular_token(input_, position_, reporter_);
    write(lexeme.token);
    position_ = lexeme.end;
  }
  return out;
}

void list_tokens_if_short(const Input& input, TokenList& tokens) {
  if (input.source.size() > kLongestListedText) return;
  Reporter errors;
  Lexer lexer(input, errors, Trivia::Skip);
  lexer.restart(input.source.start(), Lexer::kLongRun);
  tokens.push_back(end_token(input.source.start()));
  do {
    tokens.commit(lexer.read(tokens.room(Lexer::kRoom)));
    // Each pass must meet an error for itself, as the text may be repaired between them.
    if (errors.has_errors()) return tokens.clear();
  } while (tokens.size() == 1 || tokens.back().kind != TokenKind::End);
  for (size_t i = 0; i < kLookahead; ++i) tokens.push_back(end_token(input.source.size()));
}

}  // namespace watc::text
