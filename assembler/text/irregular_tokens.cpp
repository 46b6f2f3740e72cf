#include "assembler/text/irregular_tokens.h"

#include "assembler/diagnostics/catalog.h"
#include "assembler/text/stray_text.h"
#include "assembler/text/strings.h"
#include "common/bytes.h"
#include "common/rows.h"
#include "common/utf8.h"

namespace watc::text {
namespace {

Lexeme lexeme(TokenKind kind, Span span, bool broken = false) {
  return {Token{span, Keyword::Unknown, kind, broken}, span.end};
}

class Reader {
 public:
  Reader(const Input& input, Reporter& reporter)
      : input_(input), source_(input.source), reporter_(reporter) {}

  Lexeme read(Offset at) {
    if (at >= source_.size()) return lexeme(TokenKind::End, Span::at(source_.size()));
    if (source_[at] == '"') return quoted(TokenKind::String, at);
    if (is_space(source_[at])) return {std::nullopt, at + 1};
    if (starts_comment(at)) return comment(at);
    if (source_.from(at).starts_with("(@")) return annotation(at);

    if (source_.from(at).starts_with("$\"")) return quoted(TokenKind::Id, at);
    if (kind_starting_with(source_[at]) != TokenKind::End) return word(at);
    return read_stray_text(source_, at, reporter_);
  }

 private:
  bool starts_comment(Offset at) const {
    return (source_[at] == ';' || source_[at] == '(') && source_[at + 1] == ';';
  }

  Lexeme comment(Offset at) {
    Offset end = source_[at] == ';'
                     ? row_end(source_, at)
                     : input_.scanner->find_comment_end(source_.data(), at + 2, source_.size());
    if (end == 0) {
      reporter_.report(diag::kUnclosedComment, {at, at + 2});
      end = source_.size();
    }
    if (const auto invalid = find_invalid_utf8(source_[{at, end}])) {
      report_invalid_utf8(source_, at + static_cast<Offset>(*invalid), reporter_);
    }
    return lexeme(TokenKind::Comment, {at, end});
  }

  struct StringEnd {
    Offset end;
    bool broken;
  };

  StringEnd string_end(Offset at) {
    for (Offset end = at + 1;; ++end) {
      end = input_.scanner->find_string_end(source_.data(), end);
      if (source_[end] == '"') return {end + 1, false};
      if (end == source_.size() || is_row_end(source_[end])) {
        reporter_.report(diag::kUnclosedString, {at, end}, "closing");
        return {end, true};
      }
    }
  }

  Token string(Offset at) {
    const auto [end, broken] = string_end(at);
    return {{at, end}, Keyword::Unknown, TokenKind::String, broken};
  }

  /// Checks that no word or string touches the token that ends here, where one of the two is a
  /// string.
  void check_separation(Offset end) {
    if (source_[end] == '"' || is_idchar(source_[end])) {
      reporter_.report(diag::kMissingSpace, {end, end + 1})
          .fix("insert a space", Confidence::Guess, {{Span::at(end), " "}});
    }
  }

  /// A string, or with `$` before it an identifier.
  Lexeme quoted(TokenKind kind, Offset at) {
    const auto [end, broken] = string_end(kind == TokenKind::Id ? at + 1 : at);
    check_separation(end);
    return lexeme(kind, {at, end}, broken);
  }

  Lexeme word(Offset at) {
    const Span span{at, word_end(source_, at)};
    if (!is_ascii(source_[span.end])) {
      if (const auto foreign = read_foreign_word(source_, at, reporter_)) return *foreign;
    }
    Lexeme read = lexeme(kind_starting_with(source_[at]), span);
    read.token->keyword = find_keyword(source_[span]);
    check_separation(span.end);
    return read;
  }

  Lexeme annotation(Offset at) {
    Span opener{at, word_end(source_, at + 2)};
    std::string name(source_[{at + 1, opener.end}]);
    if (name == "@" && source_[opener.end] == '"') {
      const Token quoted_name = string(opener.end);
      opener.end = quoted_name.span.end;
      if (!quoted_name.broken) name += decode_name(input_, quoted_name, reporter_);
    }
    if (name == "@") {
      reporter_.report(diag::kInvalidAnnotation, opener,
                       "an annotation needs a name right after '(@'");
    }
    const Keyword keyword = keyword_named(name);
    if (keyword != Keyword::Unknown) {
      return {Token{opener, keyword, TokenKind::Annotation, false}, opener.end};
    }
    return lexeme(TokenKind::Comment, {at, annotation_end(opener)});
  }

  /// An unknown annotation may hold any tokens, also reserved ones, in balanced parentheses.
  Offset annotation_end(Span opener) {
    Offset at = opener.end;
    for (uint32_t depth = 1; depth > 0;) {
      const char c = source_[at];
      if (at == source_.size()) {
        reporter_.report(diag::kInvalidAnnotation, opener, "unclosed annotation; it needs a ')'");
        break;
      }
      if (starts_comment(at)) {
        at = comment(at).end;
      } else if (c == '"') {
        const Token contents = string(at);
        Bytes ignored;
        decode_string(input_, contents, ignored, reporter_);
        at = contents.span.end;
        if (contents.broken) break;
      } else if (is_space(c) || (c > ' ' && c < 0x7F)) {
        depth += c == '(' ? 1 : 0;
        depth -= c == ')' ? 1 : 0;
        ++at;
      } else {
        at = report_stray_character(source_, at, reporter_);
      }
    }
    return at;
  }

  const Input& input_;
  Source source_;
  Reporter& reporter_;
};

}  // namespace

Lexeme read_irregular_token(const Input& input, Offset at, Reporter& reporter) {
  return Reader(input, reporter).read(at);
}

}  // namespace watc::text
