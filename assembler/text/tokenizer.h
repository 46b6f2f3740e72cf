#pragma once

#include <array>

#include "assembler/text/input.h"
#include "assembler/text/token.h"
#include "common/reporter.h"

namespace watc::text {

/// Yields the tokens of a text, each with its position, and reports lexical errors. It fills a
/// small window at a time, in loops without data-dependent branches, and the parser reads from
/// that.
class Tokenizer {
 public:
  /// How far `peek` can see.
  static constexpr size_t kLookahead = 2;

  /// `start` must not be inside a token, a comment or an annotation.
  Tokenizer(const Input& input, Reporter& reporter, Offset start, Trivia trivia = Trivia::Skip);
  Tokenizer(const Input& input, Reporter& reporter, Trivia trivia = Trivia::Skip)
      : Tokenizer(input, reporter, input.source.start(), trivia) {}
  Tokenizer(const Tokenizer&) = delete;
  Tokenizer& operator=(const Tokenizer&) = delete;
  ~Tokenizer() = default;

  /// References to tokens last until the next `advance` or `seek`.
  const Token& peek(size_t ahead = 0) const { return current_[ahead]; }
  const Token& previous() const { return current_[-1]; }

  /// Stays at the end once it is there.
  void advance() {
    if (++current_ == refill_at_) [[unlikely]]
      refill();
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
  Reporter& reporter() const { return reporter_; }

 protected:
  /// For recovery to go on as if the token had been written differently.
  Token& amend(size_t ahead) { return current_[ahead]; }

 private:
  // After a seek the parser may want only a few tokens, so the window starts small and doubles.
  static constexpr size_t kSmallestFill = 4;
  static constexpr size_t kLargestFill = 512;
  static constexpr size_t kCapacity = 1 + kLookahead + kLargestFill + 2 * Scanner::kOvershoot;

  void restart(Offset offset);
  void refill();
  /// Adds the words and parentheses that come next. Returns whether it added any.
  bool add_regular_tokens();
  /// Fills in the kinds and keywords, and returns the first token that is not regular after all.
  Token* classify(Token* begin, Token* end) const;
  void add_patch_or_irregular_token();

  Token* current_ = nullptr;
  Token* refill_at_ = nullptr;
  Token* end_ = nullptr;
  /// The first byte that no token in the window covers.
  Offset resume_ = 0;
  size_t fill_ = kSmallestFill;
  Input input_;
  std::span<const Patch> pending_patches_;
  Reporter& reporter_;
  Trivia trivia_;
  // In a union so that constructing a tokenizer does not fill it.
  union {
    /// The first element is kept for `previous`.
    std::array<Token, kCapacity> window_;
  };
};

}  // namespace watc::text
