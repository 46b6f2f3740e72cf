#include "assembler/text/file_kind.h"

#include "assembler/diagnostics/catalog.h"

namespace watc::text {

bool check_is_text(Source source, Reporter& reporter) {
  using namespace std::string_view_literals;
  const std::string_view text = source.text();
  if (text.size() > Source::kMaxSize) {
    reporter.report(diag::kInputTooLarge, {}, text.size(), Source::kMaxSize);
    return false;
  }
  if (text.starts_with("\0asm"sv)) {
    reporter.report(diag::kNotAModule, {},
                    "this is a binary .wasm file, and watc reads the text format");
    return false;
  }
  // Without a byte order mark, every other byte of ASCII text in UTF-16 is zero.
  const auto has_zeros_at = [&](Offset first) {
    return text.size() >= 4 && source[first] == '\0' && source[first + 2] == '\0' &&
           source[1 - first] != '\0';
  };
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") || has_zeros_at(0) ||
      has_zeros_at(1)) {
    reporter.report(diag::kWrongEncoding, {});
    return false;
  }
  return true;
}

}  // namespace watc::text
