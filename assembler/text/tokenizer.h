#pragma once

#include <array>

#include "assembler/text/lexer.h"

namespace watc::text {

/// Yields the tokens of a text, each with its position, and reports lexical errors. It reads from
/// the input's list of tokens if there is one, and otherwise has a lexer fill a small window at a
/// time.
class Tokenizer {
 public:
  /// `start` must not be inside a token, a comment or an annotation.
  Tokenizer(const Input& input, Reporter& reporter, Offset start, Trivia trivia = Trivia::Skip);
  Tokenizer(const Input& input, Reporter& reporter, Trivia trivia = Trivia::Skip)
      : Tokenizer(input, reporter, input.source.start(), trivia) {}
  Tokenizer(const Tokenizer&) = delete;
  Tokenizer& operator=(const Tokenizer&) = delete;
  ~Tokenizer() = default;

  /// References to tokens last until the next `advance`, `seek` or `amend`. `ahead` is at most
  /// kLookahead.
  const Token& peek(size_t ahead = 0) const { return current_[ahead]; }
  const Token& previous() const { return current_[-1]; }

  /// Stays at the end once it is there.
  void advance() {
    if (++current_ == refill_at_) [[unlikely]]
      refill();
  }

  /// Advances for as long as `accepts`, given the next token and the one after, says so. It must
  /// not accept End.
  template <class Accepts>
  void advance_while(Accepts accepts) {
    for (;; refill()) {
      const Token* token = current_;
      while (token != refill_at_ && accepts(token[0], token[1])) ++token;
      current_ = token;
      if (token != refill_at_) return;
    }
  }

  Token next() {
    const Token token = peek();
    advance();
    return token;
  }

  /// Continues from the token that starts at `offset`.
  void seek(Offset offset);

  const Input& input() const { return input_; }
  Source source() const { return input_.source; }
  std::string_view text(const Token& token) const { return input_.source[token.span]; }
  Reporter& reporter() const { return lexer_.reporter(); }

 protected:
  /// For recovery to go on as if the token had been written differently.
  Token& amend(size_t ahead);

 private:
  void find_in_list(Offset offset);
  /// Goes on in the window, as the list is shared and has an end.
  void leave_list();
  void restart(Offset offset);
  void refill();
  /// Adds to the tokens in the window, which stop at `end`, and goes to the first.
  void fill_window(Token* end);

  const Token* current_ = nullptr;
  /// Only kLookahead tokens are left from here on.
  const Token* refill_at_ = nullptr;
  Input input_;
  Lexer lexer_;
  // In a union so that constructing a tokenizer does not fill it.
  union {
    /// The first element is kept for `previous`.
    std::array<Token, 1 + kLookahead + Lexer::kRoom> window_;
  };
};

}  // namespace watc::text
