#include "assembler/text/strings.h"

#include <algorithm>

#include "assembler/diagnostics/catalog.h"
#include "assembler/text/numbers.h"
#include "assembler/text/stray_text.h"
#include "common/bytes.h"
#include "common/utf8.h"

namespace watc::text {
namespace {

std::optional<char> simple_escape(char letter) {
  switch (letter) {
    case 't': return '\t';
    case 'n': return '\n';
    case 'r': return '\r';
    case '"':
    case '\'':
    case '\\': return letter;
    default: return std::nullopt;
  }
}

/// Decodes the elements of a string that the scanner leaves. Each step returns where it ended.
class Decoder {
 public:
  Decoder(Source source, Span contents, uint8_t*& out, Reporter& reporter)
      : source_(source), contents_(contents), out_(out), reporter_(reporter) {}

  Offset element(Offset at) { return source_[at] == '\\' ? escape(at) : character(at); }

 private:
  void write(std::string_view bytes) { out_ = std::ranges::copy(as_bytes(bytes), out_).out; }

  Offset character(Offset at) {
    const Utf8Character read = decode_utf8(source_[{at, contents_.end}]);
    const Span span{at, at + read.size};
    if (!read.code_point) {
      report_invalid_utf8(source_, at, reporter_);
    } else if (read.size == 1) {
      const char32_t code = *read.code_point;
      reporter_.report(diag::kControlCharacter, span, hexadecimal(code, 4))
          .suggest(code == '\t' ? "\\t" : "\\" + hexadecimal(code, 2), Confidence::Certain)
          .caused_by(cause());
    }
    write(source_[span]);
    return span.end;
  }

  Offset escape(Offset at) {
    const char letter = source_[at + 1];
    if (const auto byte = simple_escape(letter)) {
      *out_++ = static_cast<uint8_t>(*byte);
      return at + 2;
    }
    if (letter == 'u' && source_[at + 2] == '{') return unicode_escape(at);
    const Span span{at, at + 1 + decode_utf8(source_.from(at + 1)).size};
    const bool meant_byte = letter == 'x' || is_digit(letter);
    invalid(span, meant_byte      ? "a byte is a backslash and two hexadecimal digits, as in '\\0a'"
                  : letter == 'u' ? "a Unicode escape has braces, as in '\\u{e9}'"
                                  : "a backslash itself is written '\\\\'");
    return span.end;
  }

  Offset unicode_escape(Offset at) {
    Span digits = Span::at(at + 3);
    while (hex_digit_value(source_[digits.end]) < 16 || source_[digits.end] == '_') ++digits.end;
    const bool closed = source_[digits.end] == '}';
    const Span span{at, digits.end + (closed ? 1 : 0)};
    const Literal code = parse_digits(source_[digits], 16);
    if (closed && code.ok() &&
        (code.bits < 0xD800 || (code.bits >= 0xE000 && code.bits < 0x110000))) {
      write(encode_utf8(static_cast<char32_t>(code.bits)));
    } else {
      invalid(span, "the braces hold a hexadecimal code point up to 10FFFF that is no surrogate");
    }
    return span.end;
  }

  void invalid(Span span, std::string_view advice) {
    reporter_.report(diag::kInvalidEscape, span, quoted(source_[span]), advice).caused_by(cause());
  }

  std::string cause() const { return message("string at {}", contents_.begin); }

  Source source_;
  Span contents_;
  uint8_t*& out_;
  Reporter& reporter_;
};

}  // namespace

bool decode_string(const Input& input, const Token& string, Bytes& out, Reporter& reporter) {
  if (string.broken) {
    out.append(as_bytes(input.source[string.span]));
    return false;
  }
  const size_t reports_before = reporter.reports().size();
  const Span contents{string.span.begin + 1, string.span.end - 1};
  uint8_t* end = out.room(contents.size() + Scanner::kOvershoot);
  Decoder decoder(input.source, contents, end, reporter);
  for (Offset at = contents.begin; at < contents.end;) {
    const auto run =
        input.scanner->decode_simple_string(input.source.data(), {at, contents.end}, end);
    end = run.end;
    at = run.resume;
    if (at == contents.end) break;
    do {
      at = decoder.element(at);
    } while (at < contents.end && !is_ascii(input.source[at]));
  }
  out.commit(end);
  return reporter.reports().size() == reports_before;
}

std::string decode_name(const Input& input, const Token& string, Reporter& reporter) {
  if (!string.broken) {
    const Span contents{string.span.begin + 1, string.span.end - 1};
    if (input.scanner->find_unplain(input.source.data(), contents.begin) == contents.end)
      return std::string(input.source[contents]);
  }
  Bytes bytes;
  if (decode_string(input, string, bytes, reporter) && find_invalid_utf8(as_text(bytes.view()))) {
    reporter.report(diag::kInvalidName, string.span);
  }
  return std::string(as_text(bytes.view()));
}

}  // namespace watc::text
