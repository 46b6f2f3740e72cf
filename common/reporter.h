#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/diagnostic.h"
#include "common/message.h"

namespace watc {

/// What all diagnostics with one code share.
struct DiagnosticKind {
  std::string_view code;
  Severity severity;
  /// The message, with a `{}` for each argument.
  std::string_view format;
  /// The rule in a few sentences, a module that breaks it, and that module mended.
  std::string_view rule;
  std::string_view wrong;
  std::string_view right;

  constexpr size_t argument_count() const {
    size_t count = 0;
    for (size_t i = 0; i + 1 < format.size(); ++i) count += format.substr(i, 2) == "{}" ? 1U : 0U;
    return count;
  }
};

/// A kind whose number of arguments the compiler checks at each report.
template <size_t Arguments>
struct CheckedKind : DiagnosticKind {};

/// A diagnostic that was just reported, open for details until the next one is.
struct Report {
  /// A tie to the other reports that name the same possible mistake.
  struct Link {
    enum class Role : uint8_t { Shares, Explains, Follows };

    Role role;
    std::string mistake;
  };

  Diagnostic diagnostic;
  std::vector<Link> links;

  Report& note(Span span, std::string text);
  /// Adds "; advice" to the message.
  Report& advise(std::string_view advice);
  Report& fix(std::string title, Confidence confidence, std::vector<TextEdit> edits);
  /// Asks "did you mean 'replacement'?" and offers to put it in place of the diagnostic's span.
  Report& suggest(std::string_view replacement, Confidence confidence = Confidence::Guess);
  /// Reports with the same cause are one mistake. The first speaks for all, unless one explains it.
  Report& caused_by(std::string mistake);
  /// Speaks for the reports that are caused by `mistake` or follow from it, wherever they are.
  Report& explains(std::string mistake);
  /// Gives way to a report that explains `mistake`, but to none that only follows from it too.
  Report& follows_from(std::string mistake);
};

/// Collects diagnostics. Each thread has its own, and they are joined in a fixed order.
class Reporter {
 public:
  template <size_t Count, class... Arguments>
  [[gnu::cold, gnu::noinline]] Report& report(const CheckedKind<Count>& kind, Span span,
                                              const Arguments&... arguments) {
    static_assert(sizeof...(arguments) == Count, "one argument for each {} of the message");
    return add(kind, span, message(kind.format, arguments...));
  }

  const std::vector<Report>& reports() const { return reports_; }
  /// Whether any error has been reported, even one that was then discarded for another.
  bool has_errors() const { return has_errors_; }
  void absorb(Reporter&& other);

  template <class Predicate>
  void discard_if(Predicate unwanted) {
    std::erase_if(reports_, [&](const Report& report) { return unwanted(report.diagnostic); });
  }

  /// The diagnostics in source order, one for each mistake: of the errors that start at one place
  /// only the earliest reported stays, and linked ones become notes on the one that speaks for
  /// them.
  std::vector<Diagnostic> finish() &&;

 private:
  Report& add(const DiagnosticKind& kind, Span span, std::string text);

  std::vector<Report> reports_;
  bool has_errors_ = false;
};

}  // namespace watc
