#pragma once

#include "assembler/text/context.h"
#include "assembler/text/type_parser.h"

namespace watc::text {

/// The parameters and locals of the function being parsed.
class LocalScope {
 public:
  explicit LocalScope(Context& in) : in_(in) {}

  /// Declarations go to `body`, which is null for a constant expression.
  void reset(ir::Body* body) {
    names_.clear();
    body_ = body;
    owner_ = body != nullptr ? body->function.value : 0;
    in_.resolver().set_locals(&names_);
  }

  bool in_function() const { return body_ != nullptr; }

  void declare(const Variable& variable) {
    const ir::Symbol symbol{ir::Space::Local, owner_, static_cast<uint32_t>(body_->locals.size())};
    const Identifier id = variable.naming.id;
    body_->locals.push_back({variable.type, id ? id.span : variable.type_span});
    in_.define(symbol, variable.naming, variable.type_span);
    in_.resolver().bind(names_, id, symbol,
                        [&](uint32_t index) { return body_->locals[index].span; });
  }

  ir::LocalIdx take_index() { return {in_.resolver().index(ir::Space::Local, owner_, names_)}; }
  bool has(std::string_view name) const { return names_.find(name) != NameTable::kAbsent; }

 private:
  Context& in_;
  ir::Body* body_ = nullptr;
  uint32_t owner_ = 0;
  NameTable names_;
};

/// The blocks around the instruction being parsed. Finding a label takes constant time at any
/// depth.
class LabelScope {
 public:
  explicit LabelScope(Context& in) : in_(in) {}

  /// Leaves only the label of the function itself.
  void reset(ir::Body* body) {
    names_.clear();
    labels_.clear();
    labels_.push_back({});
    body_ = body;
    owner_ = body != nullptr ? body->function.value : 0;
    started_ = 0;
  }

  void push(const Naming& naming, Span keyword) {
    const auto position = static_cast<uint32_t>(labels_.size());
    Label& label = labels_.add() = {naming.id, started_++};
    if (naming.id) {
      label.entry = names_.intern(naming.id.name);
      label.shadowed = std::exchange(names_.value(label.entry), position);
    }
    if (body_ != nullptr) body_->labels.push_back(naming.id.span);
    in_.define({ir::Space::Label, owner_, label.ordinal}, naming, keyword);
  }

  void pop() {
    if (labels_.back().id) names_.value(labels_.back().entry) = labels_.back().shadowed;
    labels_.pop_back();
  }

  uint32_t owner() const { return owner_; }
  Identifier innermost() const { return labels_.back().id; }
  /// Records the label that was just taken as a use of the innermost one.
  void record_repeat() { record_use(0); }

  ir::LabelIdx take_index() {
    const bool numbered = in_.at(TokenKind::Number);
    uint32_t depth = in_.resolver().unrecorded_index(ir::Space::Label, owner_, names_);
    if (!numbered && depth != ir::kPoisonIndex)
      depth = static_cast<uint32_t>(labels_.size()) - 1 - depth;
    if (in_.resolver().is_recording()) [[unlikely]]
      record_use(depth);
    return {depth};
  }

 private:
  struct Label {
    Identifier id;
    /// How many blocks of the function started before this one.
    uint32_t ordinal = ir::kPoisonIndex;
    uint32_t entry = 0;
    /// The position of the outer label with the same name.
    uint32_t shadowed = NameTable::kAbsent;
  };

  void record_use(uint32_t depth) {
    const uint32_t ordinal =
        depth < labels_.size() ? labels_[labels_.size() - 1 - depth].ordinal : ir::kPoisonIndex;
    in_.resolver().record_use({ir::Space::Label, owner_, ordinal});
  }

  Context& in_;
  /// From a name to the position in labels_ of the innermost block that has it.
  NameTable names_;
  Buffer<Label, 16> labels_;
  ir::Body* body_ = nullptr;
  uint32_t owner_ = 0;
  uint32_t started_ = 0;
};

}  // namespace watc::text
