#pragma once

#include "assembler/text/input.h"
#include "assembler/text/token.h"
#include "common/buffer.h"
#include "common/reporter.h"

namespace watc::text {

/// Turns text into runs of tokens, in loops without data-dependent branches. It applies the input's
/// patches and reports lexical errors. After the last token it gives End for ever.
class Lexer {
 public:
  static constexpr size_t kShortRun = 4;
  static constexpr size_t kLongRun = 512;
  /// The room that `read` needs.
  static constexpr size_t kRoom = kLongRun + 2 * Scanner::kOvershoot;

  /// `input` must outlive the lexer.
  Lexer(const Input& input, Reporter& reporter, Trivia trivia)
      : input_(input), reporter_(reporter), trivia_(trivia) {}

  /// Goes on from `offset`, with runs of about `run` tokens that double up to kLongRun.
  void restart(Offset offset, size_t run);
  /// Writes the next run, which may be empty, and returns its end.
  Token* read(Token* out);

  /// The first byte that no token so far covers.
  Offset position() const { return position_; }
  Reporter& reporter() const { return reporter_; }

 private:
  /// Reads the words and parentheses that come next.
  Token* read_regular_tokens(Token* out);
  Token* read_patch_or_irregular_token(Token* out);

  const Input& input_;
  Reporter& reporter_;
  Trivia trivia_;
  Offset position_ = 0;
  size_t run_ = kShortRun;
  std::span<const Patch> pending_patches_;
};

/// The tokens of a longer text would not stay in the cache.
inline constexpr size_t kLongestListedText = size_t{64} * 1024;

using TokenList = Buffer<Token, 2 * Lexer::kRoom>;

/// Makes what Input::tokens needs, if the text is short and has no lexical errors. Otherwise leaves
/// `tokens` empty.
void list_tokens_if_short(const Input& input, TokenList& tokens);

}  // namespace watc::text
