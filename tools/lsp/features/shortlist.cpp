#include "tools/lsp/features/shortlist.h"

#include <algorithm>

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

/// The instructions whose names pass `fits`.
template <class Test>
std::vector<ir::Op> instructions(bool folded, Test fits) {
  std::vector<ir::Op> found;
  for (size_t i = 0; i < ir::kOpCount; ++i) {
    const auto op = static_cast<ir::Op>(i);
    const bool is_inner_part = ir::divides_block(op) || ir::closes_block(op);
    if (!(folded && is_inner_part) && fits(ir::info(op).name)) found.push_back(op);
  }
  return found;
}

}  // namespace

Shortlist::Shortlist(const Snapshot& snapshot, Span word)
    : snapshot_(snapshot), typed_(snapshot.source()[word]), result_{word, {}} {
  std::ranges::transform(typed_, typed_.begin(), lower);
}

void Shortlist::offer(std::string_view keyword) {
  if (may_match(typed_, keyword)) result_.items.push_back({keyword, std::nullopt, false, {}});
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
  std::vector<ir::Op> found = instructions(
      folded, [&](std::string_view name) { return name.find(typed_) != std::string_view::npos; });
  if (found.empty()) {
    found = instructions(folded, [&](std::string_view name) { return may_match(typed_, name); });
  } else {
    result_.is_incomplete = !typed_.empty();
  }
  for (const ir::Op op : found) {
    result_.items.push_back({ir::info(op).name, std::nullopt, true,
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
        {snapshot_.name(symbol), symbol.space, false, type_text(snapshot_, symbol)});
  }
  return std::move(result_);
}

}  // namespace watc::lsp
