#include "assembler/text/repair/shape.h"

#include <algorithm>
#include <utility>

namespace watc::text {
namespace {

using ir::Op;
using K = Keyword;

constexpr uint32_t kUnusual = 2;
constexpr uint32_t kRare = 4;

template <class... Keywords>
constexpr bool is_any(K keyword, Keywords... candidates) {
  return ((keyword == candidates) || ...);
}

/// Whether the form takes flat instructions.
bool holds_sequence(const Shape::Frame& frame) {
  const Op op = op_of(frame.head);
  return frame.is_flat ||
         is_any(frame.head, K::Func, K::Global, K::Table, K::Offset, K::Item, K::Then, K::Do) ||
         ir::divides_block(op) || op == Op::Block || op == Op::Loop || op == Op::TryTable;
}

bool holds_operands(const Shape::Frame& frame) {
  return is_instruction(frame.head) && !holds_sequence(frame);
}

bool is_external(K keyword) {
  return is_any(keyword, K::Func, K::Table, K::Memory, K::Global, K::Tag);
}

bool holds_instruction(const Shape::Frame& parent, Op op) {
  const Op outer = parent.is_flat ? Op::Poison : op_of(parent.head);
  if (op == Op::Else) return outer == Op::If;
  if (op == Op::Catch || op == Op::CatchAll)
    return outer == Op::Try || op_of(parent.head) == Op::TryTable;
  if (op == Op::Delegate) return outer == Op::Try;
  const bool after_then = outer == Op::If && parent.has_then;
  return op != Op::End && !after_then &&
         (holds_sequence(parent) || holds_operands(parent) ||
          is_any(parent.head, K::Elem, K::Data));
}

bool holds_group(const Shape::Frame& parent, K child) {
  const K head = parent.head;
  const bool is_annotation = child >= K::AtCustom;
  if (parent.is_root || head == K::Module)
    return is_field(child) || is_annotation || (parent.is_root && child == K::Module);
  if (head == K::Unknown || head >= K::AtCustom || child == K::Unknown || is_annotation)
    return true;
  if (is_instruction(child)) return holds_instruction(parent, op_of(child));
  const bool takes_signature =
      is_any(head, K::Func, K::Tag) || holds_sequence(parent) || holds_operands(parent);
  const bool is_first = parent.children == 0;
  switch (child) {
    case K::Then: return op_of(head) == Op::If && !parent.is_flat;
    case K::Do: return op_of(head) == Op::Try && !parent.is_flat;
    case K::CatchRef:
    case K::CatchAllRef: return op_of(head) == Op::TryTable;
    case K::Param:
    case K::Result: return takes_signature;
    case K::Type: return takes_signature || head == K::Rec;
    case K::Local: return head == K::Func;
    case K::Export:
    case K::Import: return is_external(head);
    case K::Func: return is_first && is_any(head, K::Import, K::Export, K::Type, K::Sub);
    case K::Table: return is_first && is_any(head, K::Import, K::Export, K::Elem);
    case K::Memory: return is_first && is_any(head, K::Import, K::Export, K::Data);
    case K::Global:
    case K::Tag: return is_first && is_any(head, K::Import, K::Export);
    case K::Elem: return head == K::Table;
    case K::Data:
    case K::PageSize: return head == K::Memory;
    case K::Offset: return is_any(head, K::Elem, K::Data);
    case K::Item: return head == K::Elem;
    case K::Sub: return head == K::Type;
    case K::Struct:
    case K::Array: return is_any(head, K::Type, K::Sub);
    case K::Field: return head == K::Struct;
    case K::Mut: return is_any(head, K::Global, K::Field, K::Array);
    case K::Ref: return !is_any(head, K::Ref, K::Export, K::Import, K::Type, K::Struct);
    default: return false;
  }
}

/// For a keyword that is no instruction. `follows_group` says that a `)` comes just before it.
bool holds_word(const Shape::Frame& parent, K word, bool follows_group) {
  if (parent.is_root || parent.head == K::Module) return false;
  if (word == K::Unknown || parent.head == K::Unknown || parent.head >= K::AtCustom) return true;
  const bool in_code = holds_operands(parent) ||
                       (holds_sequence(parent) && !is_any(parent.head, K::Global, K::Table));
  if (heap_of(word))
    return is_any(parent.head, K::Ref, K::Elem) ||
           ((in_code || holds_sequence(parent)) && !follows_group);
  if (const auto type = type_of(word)) return !in_code || type->is_ref();
  return is_any(word, K::Null, K::Final, K::Declare, K::Shared) ||
         (word >= K::I8x16 && word <= K::F64x2);
}

}  // namespace

Shape::Shape(bool in_module, bool is_indented) : frames_(1), is_indented_(is_indented) {
  frames_.front().is_root = true;
  if (in_module) frames_.emplace_back().head = K::Module;
}

std::optional<Offset> Shape::statement_start() const {
  std::optional<Offset> start;
  constexpr ptrdiff_t kDeepest = 16;
  for (auto frame = frames_.rbegin(); holds_operands(*frame) && frame - frames_.rbegin() < kDeepest;
       ++frame) {
    start = frame->opener.begin;
  }
  return start;
}

std::optional<uint32_t> Shape::skipped_indent(const Item& item) const {
  const Frame& parent = frames_.back();
  if (!item.starts_row || !is_instruction(item.keyword) || !holds_sequence(parent))
    return std::nullopt;
  // Before any child has shown the step, it is that by which the parent itself is indented.
  const uint32_t outer = std::min(parent.indent, frames_[frames_.size() - 2].indent);
  const uint32_t usual = parent.child_indent != 0 ? parent.child_indent : 2 * parent.indent - outer;
  const bool skips = usual > parent.indent && item.indent == 2 * usual - parent.indent;
  return skips ? std::optional(usual) : std::nullopt;
}

uint32_t Shape::step(const Item& item) {
  uint32_t cost = is_indented_ && item.starts_row ? indentation_cost(item) : 0;
  const Frame& parent = frames_.back();
  switch (item.kind) {
    case Item::Kind::Open: cost += open(item); break;
    case Item::Kind::Close: cost += close(); break;
    case Item::Kind::Word: cost += word(item); break;
    case Item::Kind::String:
      if (is_instruction(parent.head)) {
        cost += kForbidden;
        break;
      }
      [[fallthrough]];
    case Item::Kind::Atom: {
      const bool takes_late_atoms = !parent.is_root && !is_instruction(parent.head) &&
                                    !is_any(parent.head, K::Module, K::Func, K::Then, K::Struct);
      if (previous_ == Item::Kind::Close && !takes_late_atoms) cost += kForbidden;
    }
  }
  previous_ = item.kind;
  return cost;
}

uint32_t Shape::indentation_cost(const Item& item) {
  Frame& parent = frames_.back();
  if (parent.is_root || (parent.head == K::Module && item.kind != Item::Kind::Close)) return 0;
  if (item.indent >= kDeepIndent && item.indent == parent.indent) return 0;
  const Op op = item.kind == Item::Kind::Word ? op_of(item.keyword) : Op::Poison;
  if (item.kind == Item::Kind::Close || ir::closes_block(op) || ir::divides_block(op)) {
    return item.indent == parent.indent ? 0 : kUnusual;
  }
  if (item.indent <= parent.indent) return kRare;
  if (!is_instruction(item.keyword) && item.keyword != K::Then) return 0;
  if (parent.child_indent == 0) {
    const auto skipped = item.kind == Item::Kind::Word ? skipped_indent(item) : std::nullopt;
    parent.child_indent = item.indent;
    return skipped ? kRare : 0;
  }
  return item.indent == parent.child_indent ? 0 : kUnusual;
}

/// People write a sequence either flat or folded.
uint32_t Shape::style_cost(Frame::Style style) {
  const Frame::Style before = std::exchange(frames_.back().style, style);
  return before == Frame::Style::Unknown || before == style ? 0 : kUnusual;
}

uint32_t Shape::operand_cost(Op op) {
  const Frame& parent = frames_.back();
  const ir::OperandTypes& wanted = ir::info(op_of(parent.head)).operands;
  const ir::OperandTypes& given = ir::info(op).operands;
  const bool is_if = op_of(parent.head) == Op::If;
  const bool too_many = is_if ? parent.children >= 1
                              : wanted.has_fixed_arity && parent.children >= wanted.param_count;
  const bool is_statement =
      (given.has_fixed_arity && given.result_count == 0) || op == Op::Br || op == Op::Return;
  return (too_many ? kRare : 0) + (is_statement ? kRare : 0);
}

uint32_t Shape::open(const Item& item) {
  Frame& parent = frames_.back();
  const bool has_head = item.span.size() > 1;
  uint32_t cost = has_head && holds_group(parent, item.keyword) ? 0 : kForbidden;
  // The clauses of a try_table hold only indices, unlike the arms of a `try`.
  if (ir::divides_block(op_of(parent.head)) &&
      op_of(frames_[frames_.size() - 2].head) == Op::TryTable)
    cost = kForbidden;
  const Op op = op_of(item.keyword);
  const bool is_operand = op != Op::Poison && !ir::divides_block(op);
  // An operand that is indented under its instruction is meant to be there, however odd.
  const bool is_deliberate = item.starts_row && item.indent > parent.indent;
  if (is_operand && holds_operands(parent) && !is_deliberate) cost += operand_cost(op);
  if (is_operand && holds_sequence(parent)) cost += style_cost(Frame::Style::Folded);
  if (is_operand && holds_sequence(parent) && previous_ == Item::Kind::Word && !item.starts_row)
    cost += kUnusual;
  parent.has_then |= item.keyword == K::Then;
  if (is_operand || item.keyword == K::Unknown ||
      (!is_instruction(parent.head) && item.keyword < K::AtCustom))
    ++parent.children;
  Frame& frame = frames_.emplace_back();
  frame.head = item.keyword;
  frame.indent = item.indent;
  frame.opener = item.span;
  return cost;
}

uint32_t Shape::close() {
  uint32_t cost = 0;
  for (; frames_.back().is_flat; frames_.pop_back()) cost += kForbidden;
  const Frame& frame = frames_.back();
  if (frame.is_root) return cost + kForbidden;
  const ir::OperandTypes& wanted = ir::info(op_of(frame.head)).operands;
  if (holds_operands(frame) && wanted.has_fixed_arity && frame.children < wanted.param_count)
    cost += kTieBreak;
  const bool lacks_then = op_of(frame.head) == Op::If && !frame.has_then;
  const bool is_empty = previous_ == Item::Kind::Open &&
                        frames_[frames_.size() - 2].head < K::AtCustom &&
                        is_any(frame.head, K::Export, K::Import, K::Type, K::Mut, K::Ref);
  if (lacks_then || is_empty) cost += kForbidden;
  frames_.pop_back();
  return cost;
}

uint32_t Shape::word(const Item& item) {
  Frame& parent = frames_.back();
  const Op op = op_of(item.keyword);
  if (op == Op::Poison)
    return holds_word(parent, item.keyword, previous_ == Item::Kind::Close) ? 0 : kForbidden;
  if (ir::divides_block(op) || ir::closes_block(op)) {
    if (!parent.is_flat) return kForbidden;
    const bool fits = op == Op::End || op_of(parent.head) == (op == Op::Else ? Op::If : Op::Try);
    if (op == Op::Else) parent.head = keyword_of(Op::Block);
    if (ir::closes_block(op)) frames_.pop_back();
    return fits ? 0 : kForbidden;
  }
  const uint32_t cost = holds_sequence(parent)   ? style_cost(Frame::Style::Flat)
                        : holds_operands(parent) ? 2 * kRare
                                                 : kForbidden;
  if (ir::opens_block(op))
    frames_.push_back(
        {item.keyword, true, false, false, Frame::Style::Flat, 0, item.indent, 0, item.span});
  return cost;
}

}  // namespace watc::text
