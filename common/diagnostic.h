#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/span.h"

namespace watc {

enum class Severity : uint8_t { Error, Warning };

/// A related place, such as the first definition of a duplicate.
struct Note {
  Span span;
  std::string message;
};

struct TextEdit {
  Span span;
  std::string replacement;
};

/// Certain means that the text can have meant nothing else, so no person needs to look first.
enum class Confidence : uint8_t { Certain, Guess };

struct Fix {
  std::string title;
  Confidence confidence = Confidence::Guess;
  std::vector<TextEdit> edits;
};

/// Messages quote the source as it is. Whoever shows them escapes what their medium needs.
struct Diagnostic {
  Severity severity = Severity::Error;
  /// A stable name such as "unknown-local".
  std::string_view code;
  Span span;
  std::string message;
  std::vector<Note> notes;
  std::vector<Fix> fixes;
};

}  // namespace watc
