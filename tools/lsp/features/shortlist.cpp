#include "tools/lsp/features/shortlist.h"

#include <algorithm>
#include <cstring>

#include "tools/lsp/describe.h"

namespace watc::lsp {
namespace {

/// The most names in a list, and the most instructions that come with their signatures.
constexpr size_t kMostDetails = 100;

constexpr char lower(char c) { return text::is_letter(c) ? static_cast<char>(c | 0x20) : c; }

/// Editors match more loosely than by prefix, but never without all the letters in their order.
bool may_match(std::string_view typed, std::string_view label) {
  for (const char c : label) {
    if (!typed.empty() && typed.front() == lower(c)) typed.remove_prefix(1);
  }
  return typed.empty();
}

/// The names of all instructions in one text, so that one search finds those with a word in them.
class InstructionNames {
 public:
  InstructionNames() {
    for (const ir::OpInfo& info : std::span(ir::kOpTable).first(ir::kOpCount))
      ends_.push_back(text_.append(info.name).append(" ").size());
  }

  std::vector<ir::Op> containing(std::string_view word) const {
    std::vector<ir::Op> found;
    auto end = ends_.begin();
    for (size_t from = 0; from < text_.size(); from = *end) {
      const auto* hit = static_cast<const char*>(
          memmem(text_.data() + from, text_.size() - from, word.data(), word.size()));
      if (hit == nullptr) break;
      while (text_.data() + *end <= hit) ++end;
      found.push_back(static_cast<ir::Op>(end - ends_.begin()));
    }
    return found;
  }

 private:
  std::string text_;
  std::vector<size_t> ends_;
};

}  // namespace

Shortlist::Shortlist(const Snapshot& snapshot, Span word)
    : snapshot_(snapshot), typed_(snapshot.source()[word]), result_{word, {}} {
  std::ranges::transform(typed_, typed_.begin(), lower);
}

void Shortlist::offer(std::string_view keyword) {
  if (may_match(typed_, keyword))
    result_.items.push_back({keyword, std::nullopt, ir::Op::Poison, {}});
}

void Shortlist::offer(ir::Symbol symbol) {
  const std::string_view name = snapshot_.name(symbol);
  if (name.empty() || !may_match(typed_, name)) return;
  const std::string_view letters = std::string_view(typed_).substr(typed_.starts_with('$') ? 1 : 0);
  const std::string_view rest = name.substr(1);
  const auto found = std::ranges::search(rest, letters, {}, lower);
  Fit fit = found.begin() == rest.end() ? Fit::Scattered : Fit::Inside;
  if (found.begin() == rest.begin()) fit = found.end() == rest.end() ? Fit::Whole : Fit::Start;
  names_.push_back({fit, symbol});
}

/// Who types `i32.c` does not mean `i32.atomic.load`, so letters may lie scattered, as those of
/// `lget` do in `local.get`, only if no name has them in one piece.
void Shortlist::offer_instructions(bool folded) {
  static const InstructionNames kNames;
  const auto is_misplaced = [&](ir::Op op) {
    return folded && (ir::divides_block(op) || ir::closes_block(op));
  };
  std::vector<ir::Op> found = kNames.containing(typed_);
  std::erase_if(found, is_misplaced);
  result_.is_incomplete = !found.empty() && !typed_.empty();
  if (found.empty()) {
    found = kNames.containing("");
    std::erase_if(found, [&](ir::Op op) {
      return is_misplaced(op) || !may_match(typed_, ir::info(op).name);
    });
  }
  result_.items.reserve(result_.items.size() + found.size());
  for (const ir::Op op : found) {
    result_.items.push_back({ir::info(op).name, std::nullopt, op,
                             found.size() <= kMostDetails ? effect(op).text() : ""});
  }
}

Completions Shortlist::finish() && {
  if (names_.size() > kMostDetails) {
    std::ranges::stable_sort(names_, {}, &Name::fit);
    names_.resize(kMostDetails);
    result_.is_incomplete = true;
  }
  for (const auto& [fit, symbol] : names_) {
    result_.items.push_back(
        {snapshot_.name(symbol), symbol.space, ir::Op::Poison, type_text(snapshot_, symbol)});
  }
  return std::move(result_);
}

}  // namespace watc::lsp
