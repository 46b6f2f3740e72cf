#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/lsp/snapshot.h"

namespace watc::lsp {

struct Completion {
  std::string_view label;
  /// Empty for a keyword or an instruction.
  std::optional<ir::Space> space;
  /// Poison for a keyword or a name.
  ir::Op instruction = ir::Op::Poison;
  /// Left out of a long list of instructions. The editor then asks for the one that it shows.
  std::string detail;
};

struct Completions {
  /// What an item replaces.
  Span word;
  std::vector<Completion> items;
  /// Some may have been left out, so the editor must ask again as the word grows.
  bool is_incomplete = false;
};

/// Of all that may stand at a place, keeps what fits the word typed so far.
class Shortlist {
 public:
  Shortlist(const Snapshot& snapshot, Span word);

  void offer(std::string_view keyword);
  void offer(ir::Symbol symbol);
  /// `folded` leaves out those that only divide or close a flat block.
  void offer_instructions(bool folded);

  Completions finish() &&;

 private:
  /// How the typed word is found in a name, from best to worst.
  enum class Fit : uint8_t { Whole, Start, Inside, Scattered };

  struct Name {
    Fit fit;
    ir::Symbol symbol;
  };

  const Snapshot& snapshot_;
  /// In lower case.
  std::string typed_;
  std::vector<Name> names_;
  Completions result_;
};

}  // namespace watc::lsp
