#pragma once

#include <optional>
#include <span>
#include <vector>

#include "assembler/text/declarations.h"
#include "assembler/text/input.h"

namespace watc::text {

/// The places of errors that a lost or extra delimiter could have caused.
struct Suspects {
  std::vector<Offset> unclosed_comments;
  std::vector<Offset> unclosed_strings;
  std::vector<Offset> misplaced_tokens;

  void add_from(const Reporter& reporter);
  bool empty() const {
    return unclosed_comments.empty() && unclosed_strings.empty() && misplaced_tokens.empty();
  }
};

/// The likeliest slips behind a text's syntax errors. A parser notices a lost `)`, `end` or quote
/// far from where it belongs, and misreads all between. So the text is parsed again as if mended,
/// and the errors of that parse are reported, with one for each patch.
class Repairs {
 public:
  /// How a text ends that is cut off.
  struct Cut {
    Offset last_row;
    /// Of the forms that are still open.
    std::vector<Span> openers;
  };

  /// Looks for more patches near the suspects. `fields` is the outline of `input`. Returns whether
  /// it found any.
  bool extend(Input input, std::span<const Field> fields, Suspects suspects);

  /// Adds a patch and returns where to report it.
  Reporter& add(Patch patch);
  /// Declares that the operands on the rows of `span` may be grouped otherwise than was meant.
  void doubt_rows(Source source, Span span);
  void cut_off(Cut cut) { cut_ = std::move(cut); }

  std::span<const Patch> patches() const { return patches_; }
  /// Whether each patch only adds or removes an `end`.
  bool only_ends_changed() const;

  /// The reports of the patches, followed by those of `parse` that the patches cannot have caused.
  Reporter merge_into(Reporter parse, Source source);

 private:
  void publish();

  std::vector<Patch> patches_;
  /// Added, but not yet among `patches_`, which a tokenizer may be reading.
  std::vector<Patch> pending_;
  std::vector<Span> doubtful_rows_;
  std::optional<Cut> cut_;
  Reporter reporter_;
};

// The three kinds of repair, in the order in which they run.
void close_comments(const Input& input, Offset first_unclosed, Repairs& repairs);
void close_strings(const Input& input, std::span<const Offset> unclosed, Repairs& repairs);
void balance_brackets(const Input& input, std::span<const Field> fields,
                      std::span<const Offset> suspects, Repairs& repairs);

}  // namespace watc::text
