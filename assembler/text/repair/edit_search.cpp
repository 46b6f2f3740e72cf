#include "assembler/text/repair/edit_search.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <tuple>

namespace watc::text {
namespace {

using Kind = Edit::Kind;

/// How many items before an oddity its cause may be, and how far after it a trial reads.
constexpr size_t kLookBehind = 32;
constexpr size_t kLookAhead = 400;
constexpr size_t kOdditiesAtOnce = 16;

constexpr int64_t kEditCost = 4;
/// For each bracket without a partner. It outweighs an edit, so that balancing always pays.
constexpr int64_t kImbalanceCost = 12;

constexpr std::array kKinds{Kind::InsertOpen, Kind::DeleteClose, Kind::InsertClose,
                            Kind::DeleteOpen, Kind::InsertEnd,   Kind::DeleteEnd,
                            Kind::InsertBlock};

/// How many more openers than closers there are.
struct Imbalance {
  int64_t parens = 0;
  int64_t blocks = 0;

  void count(const Item& item, int sign) {
    const ir::Op op = item.kind == Item::Kind::Word ? op_of(item.keyword) : ir::Op::Poison;
    parens += item.kind == Item::Kind::Open ? sign : item.kind == Item::Kind::Close ? -sign : 0;
    blocks += ir::opens_block(op) ? sign : ir::closes_block(op) ? -sign : 0;
  }
  int64_t cost() const { return kImbalanceCost * (std::abs(parens) + std::abs(blocks)); }
};

/// An edit in terms of items: `added`, if any, takes the place of `removed` items at `at`.
struct Splice {
  Kind kind;
  size_t at = 0;
  size_t removed = 0;
  std::optional<Item> added;
};

class Search {
 public:
  Search(Segment segment, int64_t& budget)
      : items_(std::move(segment.items)),
        base_(segment.starts_in_module, is_indented(items_)),
        budget_(budget) {
    imbalance_.parens = int{segment.starts_in_module} - int{segment.ends_in_module};
    for (const Item& item : items_) imbalance_.count(item, 1);
  }

  std::vector<Edit> run() && {
    for (size_t from = 0; from <= items_.size() && budget_ > 0;) {
      const std::vector<size_t> oddities = find_oddities(from);
      if (oddities.empty()) break;
      if (!improve_near(oddities)) from = oddities.back() + 1;
    }
    return std::move(edits_);
  }

 private:
  struct Trial {
    Splice splice;
    int64_t cost;
    Span opener;
    std::optional<Offset> statement_start;
  };

  static bool is_indented(const std::vector<Item>& items) {
    const auto differs = [&](const Item& item) { return item.indent != items.front().indent; };
    return !items.empty() && (items.front().indent > 0 || std::ranges::any_of(items, differs));
  }

  static bool is_deep(const Item& item) { return item.indent >= Shape::kDeepIndent; }

  /// Text that is too deep to be indented has no slip if the rows after it line up. Returns where
  /// they start, and whether they fail to.
  std::pair<size_t, bool> find_surface(Shape shape, size_t from) {
    size_t at = from;
    for (; at < items_.size() && is_deep(items_[at]); ++at) shape.step(items_[at]);
    budget_ -= static_cast<int64_t>(at - from + shape.depth());
    return {at, at == items_.size() || shape.step(items_[at]) > Shape::kTieBreak};
  }

  /// The next few places from `from` on that call for an explanation. Moves the base up to them.
  std::vector<size_t> find_oddities(size_t from) {
    // In balanced text only what is forbidden suggests two slips that cancel.
    const bool balanced = imbalance_.cost() == 0;
    const uint32_t threshold = balanced ? Shape::kForbidden : Shape::kTieBreak + 1;
    std::vector<size_t> oddities;
    found_forbidden_ = false;
    size_t surface = 0;
    bool surfaces_oddly = false;
    Shape probe = base_;
    size_t at = base_at_;
    for (; at < items_.size() && oddities.size() < kOdditiesAtOnce; ++at) {
      if (!oddities.empty() && at > oddities.front() + kLookAhead) break;
      const uint32_t cost = probe.step(items_[at]);
      if (cost < threshold || at < from) continue;
      if (cost < Shape::kForbidden && is_deep(items_[at])) {
        if (at >= surface) std::tie(surface, surfaces_oddly) = find_surface(probe, at + 1);
        if (!surfaces_oddly) continue;
      }
      oddities.push_back(at);
      found_forbidden_ |= cost >= Shape::kForbidden;
    }
    if (at == items_.size() && !balanced) oddities.push_back(at);
    budget_ -= static_cast<int64_t>(base_.depth());
    while (!oddities.empty() && base_at_ + kLookBehind < oddities.front())
      base_.step(items_[base_at_++]);
    return oddities;
  }

  std::optional<Splice> splice_for(Kind kind, size_t at, const Shape& shape) const {
    const bool at_end = at == items_.size();
    Item item = at_end ? Item() : items_[at];
    const Item inserted{Span::at(at > 0 ? items_[at - 1].span.end : 0), 0, Keyword::Unknown,
                        Item::Kind::Close, false};
    const bool is_flat = shape.innermost().is_flat;
    switch (kind) {
      case Kind::InsertClose:
        if (at == 0 || is_flat || shape.innermost().is_root) break;
        return Splice{kind, at, 0, inserted};
      case Kind::InsertEnd:
        if (!is_flat || (!at_end && item.kind == Item::Kind::Atom)) break;
        return Splice{kind, at, 0,
                      Item{inserted.span, 0, keyword_of(ir::Op::End), Item::Kind::Word, false}};
      case Kind::DeleteClose:
        if (item.kind != Item::Kind::Close || item.span.empty()) break;
        return Splice{kind, at, 1, std::nullopt};
      case Kind::DeleteEnd:
        if (!item.is_word(ir::Op::End) || item.span.empty()) break;
        return Splice{kind, at, 1, std::nullopt};
      case Kind::InsertBlock: {
        const auto indent = imbalance_.blocks < 0 ? shape.skipped_indent(item) : std::nullopt;
        if (!indent) break;
        // An `if` fits both an `end` and an `else`.
        return Splice{kind, at, 0,
                      Item{Span::at(item.span.begin), *indent, keyword_of(ir::Op::If),
                           Item::Kind::Word, true}};
      }
      case Kind::InsertOpen:
        if (item.kind != Item::Kind::Word || item.keyword == Keyword::Unknown) break;
        item.kind = Item::Kind::Open;
        return Splice{kind, at, 1, item};
      case Kind::DeleteOpen:
        if (item.kind != Item::Kind::Open || item.keyword >= Keyword::AtCustom) break;
        item.kind = Item::Kind::Word;
        return Splice{kind, at, 1, item.span.size() == 1 ? std::nullopt : std::optional(item)};
    }
    return std::nullopt;
  }

  Imbalance imbalance_after(const Splice& splice) const {
    Imbalance imbalance = imbalance_;
    if (splice.removed > 0) imbalance.count(items_[splice.at], -1);
    if (splice.added) imbalance.count(*splice.added, 1);
    return imbalance;
  }

  /// Adds the cost of the items in [from, end), until it passes `bound`.
  int64_t read(Shape& shape, size_t from, size_t end, int64_t cost, int64_t bound) {
    size_t at = from;
    for (; at < end && cost <= bound; ++at) cost += shape.step(items_[at]);
    budget_ -= static_cast<int64_t>(at - from + shape.depth() / 4);
    return cost;
  }

  /// Slips are likeliest at the end of a row, and a stray `(` is the rarest.
  int64_t prior_cost(const Splice& splice) const {
    const size_t next = splice.at + splice.removed;
    const bool ends_row = next == items_.size() || items_[next].starts_row;
    if (splice.kind == Kind::InsertEnd) return ends_row ? 0 : 2;
    return splice.kind == Kind::DeleteOpen ? 1 : 0;
  }

  bool improve_near(const std::vector<size_t>& oddities) {
    const size_t end = std::min(oddities.back() + kLookAhead, items_.size());
    Shape shape = base_;
    const int64_t unedited = read(shape, base_at_, end, 0, INT64_MAX);
    std::optional<Trial> best;
    int64_t bound = unedited + imbalance_.cost() - 1;

    shape = base_;
    int64_t before = 0;
    std::optional<Offset> statement;
    auto oddity = oddities.begin();
    for (size_t at = base_at_; at <= oddities.back() && budget_ > 0; ++at) {
      if (*oddity < at) ++oddity;
      // An extra `)` is found where its statement seems to have ended already.
      const bool continues = at < items_.size() && items_[at].kind == Item::Kind::Close;
      if (const auto start = shape.statement_start(); start || !continues) statement = start;
      for (const Kind kind : kKinds) {
        const auto splice =
            at + kLookBehind >= *oddity ? splice_for(kind, at, shape) : std::nullopt;
        if (!splice) continue;
        const int64_t imbalance = imbalance_after(*splice).cost();
        const int64_t fixed = kEditCost + prior_cost(*splice) + imbalance;
        // An unusual style is no reason to make the balance worse.
        if (before + fixed > bound || (imbalance > imbalance_.cost() && !found_forbidden_))
          continue;
        trial_ = shape;
        const int64_t added = splice->added ? trial_.step(*splice->added) : 0;
        const int64_t cost = read(trial_, at + splice->removed, end, before + fixed + added, bound);
        // Short of the end, balance alone proves nothing: the real slip may be still to come.
        const bool explains = end == items_.size() || cost - fixed < unedited;
        // Of equals the last wins, as `)` is lost from the end of a run.
        if (cost > bound || !explains) continue;
        best = {*splice, cost, shape.innermost().opener, statement};
        bound = cost;
      }
      if (at < items_.size()) before += shape.step(items_[at]);
    }
    if (best) apply(*best);
    return best.has_value();
  }

  void apply(const Trial& trial) {
    const Splice& splice = trial.splice;
    imbalance_ = imbalance_after(splice);
    const auto at = items_.begin() + static_cast<ptrdiff_t>(splice.at);
    Edit edit{splice.kind, splice.removed > 0 ? at->span : splice.added.value().span, trial.opener};
    if (splice.kind == Kind::InsertOpen) edit = {splice.kind, Span::at(at->span.begin), at->span};
    if (splice.kind == Kind::DeleteOpen)
      edit = {splice.kind, {at->span.begin, at->span.begin + 1}, at->span};
    edit.statement_start = trial.statement_start.value_or(edit.span.begin);
    edits_.push_back(edit);
    const auto after = items_.erase(at, at + static_cast<ptrdiff_t>(splice.removed));
    if (splice.added) items_.insert(after, *splice.added);
    budget_ -= static_cast<int64_t>(items_.size() / 8);
  }

  std::vector<Item> items_;
  Imbalance imbalance_;
  /// The shape of the items before `base_at_`, which no later edit touches.
  Shape base_;
  size_t base_at_ = 0;
  /// Whether any of the latest oddities is more than unusual.
  bool found_forbidden_ = false;
  Shape trial_{false, false};
  int64_t& budget_;
  std::vector<Edit> edits_;
};

}  // namespace

std::vector<Edit> find_edits(Segment segment, int64_t& budget) {
  return Search(std::move(segment), budget).run();
}

}  // namespace watc::text
