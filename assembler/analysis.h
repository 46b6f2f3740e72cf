#pragma once

#include <optional>
#include <vector>

#include "assembler/batches.h"
#include "assembler/binary/source_positions.h"
#include "assembler/text/group_index.h"
#include "assembler/text/repair/repairs.h"
#include "common/rope.h"

namespace watc {

/// Runs the stages over one text, and keeps what they found for tools that want more than bytes.
///
/// Valid text from a compiler takes one round: outline, declarations, then batches in parallel. Two
/// things can call for another: errors that a repair of the text explains better, and inline
/// signatures in code that add types to the module.
class Analysis {
 public:
  /// `source` must outlive the analysis.
  Analysis(Source source, const Options& options);
  Analysis(const Analysis&) = delete;
  Analysis& operator=(const Analysis&) = delete;
  ~Analysis() = default;

  /// With these three a caller can parse and check any function again, and watch as it goes.
  const text::Input& input() const { return input_; }
  const text::Declarations& declarations() const { return declarations_; }
  const validate::Context& validation() const { return validation_.value(); }

  /// In source order. Empty unless Options::occurrences is on.
  const std::vector<text::Occurrence>& occurrences() const { return findings_.occurrences; }

  /// Each can be taken once. There is a binary only if no diagnostic is an error.
  std::vector<Diagnostic> take_diagnostics();
  void take_binary(Rope& out);

  /// After `take_binary`. The layout is empty unless an option needs it.
  binary::TracedModule traced() const {
    return {input_.source, declarations_.module, layout_, threads_};
  }

 private:
  void forget_round();
  void read_outline();
  void read_declarations();
  void run_batches(std::span<const size_t> which);
  void run_all_batches();
  void run_round();
  void rerun_after_repair(size_t old_patches);
  bool repair();
  bool settle_implicit_types();
  void join();
  void finish_warnings();
  void end_phase(std::string_view name) const;

  Options options_;
  unsigned threads_;
  text::Input input_;
  text::TokenList tokens_;
  text::GroupIndex groups_;
  text::Repairs repairs_;
  /// In their final order, once a round has shown that the declarations alone do not give it.
  std::vector<text::SignatureUse> implicit_types_;

  text::Declarations declarations_;
  std::optional<validate::Context> validation_;
  std::optional<validate::Usage> usage_;
  text::Findings findings_;
  Batches batches_;
  std::vector<BatchResult> results_;
  binary::Layout layout_;
};

}  // namespace watc
