// How TypeUse goes on when a function's header holds something that is none of its parts.

#include <algorithm>

#include "assembler/diagnostics/catalog.h"
#include "assembler/text/suggestions.h"
#include "assembler/text/type_parser.h"

namespace watc::text {
namespace {

bool is_type(const Token& token) { return type_of(token.keyword).has_value(); }

/// As `i32`, `-> i32`, `($x i32)`, `(return i32)` and `()` do.
bool starts_like_signature(const Context& in) {
  const size_t ahead = in.at(TokenKind::LParen) ? 1 : 0;
  const Token& first = in.peek(ahead);
  const Token& second = in.peek(ahead + 1);
  if (is_type(first)) return second.kind != TokenKind::Number && !Parser::is_unknown_word(second);
  const bool introduces = first.kind == TokenKind::Id || in.text(first) == "->" ||
                          first.keyword == keyword_of(ir::Op::Return);
  return first.kind == TokenKind::RParen || (introduces && is_type(second));
}

bool may_start_block(const Context& in) {
  return Parser::is_unknown_word(in.peek()) &&
         guess_instruction(in.text(in.peek())).op != ir::Op::Poison;
}

}  // namespace

bool TypeUse::recover(Context& in, std::span<const Keyword> parts) {
  const bool precedes_part = !in.peek().opens() && in.peek(1).kind == TokenKind::LParen &&
                             std::ranges::find(parts, in.peek(2).keyword) != parts.end();
  if (precedes_part && in.at(TokenKind::Id)) {
    in.skip_misplaced("a function's name comes right after 'func'");
    return true;
  }
  const bool is_signature = in.on_same_row() && starts_like_signature(in);
  if (!is_signature && (!precedes_part || may_start_block(in))) return false;
  if (!in.peek().broken) {
    in.reporter()
        .report(diag::kMisplaced, in.upcoming(), in.quote(in.upcoming()),
                "a signature is made of '(param ...)' and '(result ...)'")
        .caused_by(message("header at {}", span.begin));
  }
  is_garbled_ |= is_signature;
  int64_t depth = 0;
  do {
    depth += in.peek().nesting();
    if (in.at(TokenKind::Id)) {
      params.push_back({in.naming("variable"), ir::kPoison, {}});
    } else {
      in.advance();
    }
  } while (depth > 0 && !in.at(TokenKind::End));
  return true;
}

}  // namespace watc::text
