#pragma once

#include "assembler/ir/module.h"
#include "assembler/text/context.h"
#include "assembler/text/immediates.h"
#include "assembler/text/scopes.h"

namespace watc::text {

/// Parses flat and folded instructions into flat ones.
///
/// Whatever is open lives on an explicit stack, so nesting costs no call depth and parsing can stop
/// and resume. A folded instruction waits on that stack until its `)`, when its operands are out.
/// The blocks in the output are always properly nested, whatever errors the text has.
class CodeParser {
 public:
  explicit CodeParser(Context& in)
      : in_(in), locals_(in), labels_(in), immediates_(in, locals_, labels_) {}

  /// Parses the header of the function defined by `extent` into `body`, whose code it clears.
  void begin_function(ir::FuncIdx function, ir::Body& body);
  /// Appends about `count` more instructions. Returns whether the function has any left.
  bool continue_function(ir::Code& code, size_t count);
  /// The same, calling `visit` with each instruction as soon as it is complete. The processor has
  /// then just seen what kind it is, and predicts the visitor's branches where a later pass could
  /// not.
  template <class Visit>
  bool continue_function(ir::Code& code, size_t count, Visit visit) {
    run(code, 0, code.instrs.size() + count, visit);
    return !frames_.empty();
  }

  /// Appends the instructions up to the next unmatched `)`, and takes that too.
  void parse_expression(ir::Code& code, Span opener);
  /// Appends one folded instruction as an expression.
  void parse_folded_expression(ir::Code& code);

 private:
  /// What may come next in a frame. The order matters: each kind accepts less than the one before.
  enum class Kind : uint8_t {
    // These take instructions.
    Root,
    FlatBlock,
    FoldedBlock,
    /// `(then ...)`, `(else ...)`, `(do ...)` or `(catch ...)`.
    Arm,
    Operands,
    /// Takes only folded instructions.
    Condition,
    /// Between the arms of a folded `if` or `try`.
    Arms,
  };

  struct Frame {
    /// For Operands and Condition, the instruction that waits. Otherwise only its span and op
    /// count.
    ir::Instr instr;
    Kind kind;
    /// The instruction that started the block's current arm.
    ir::Op arm;
  };

  void begin(ir::Body* body, Span opener);
  /// Parses until only `floor` frames are left, or `code` has `limit` instructions.
  void run(ir::Code& code, size_t floor, size_t limit);
  template <class Visit>
  void run(ir::Code& code, size_t floor, size_t limit, Visit visit);
  void step(ir::Code& code);
  void parse_plain(ir::Op op, bool folded, ir::Code& code);
  void parse_structure(ir::Code& code);
  void close_frame(ir::Code& code);

  void open_block(ir::Code& code);
  void open_arm(ir::Code& code);
  void divide_flat_block(ir::Code& code);
  void end_flat_block(ir::Code& code);
  [[gnu::noinline]] void delegate(ir::Code& code);
  void start_if(ir::Code& code);
  void end_block(Span span, ir::Code& code);
  void check_repeated_label() {
    if (in_.at(TokenKind::Id)) match_repeated_label();
  }
  [[gnu::noinline]] void match_repeated_label();
  [[gnu::noinline]] void parse_branch_hint();

  /// Takes an instruction's name, and its `(` if it is folded.
  ir::Instr take_head();
  void push(Kind kind, const ir::Instr& instr) {
    Frame& frame = frames_.add();
    frame.instr = instr;
    frame.kind = kind;
    frame.arm = instr.op;
  }
  void push(Kind kind, ir::Op op, Span span) {
    Frame& frame = frames_.add();
    mark(frame.instr, op, span);
    frame.kind = kind;
    frame.arm = op;
  }
  /// Appends an instruction that has no immediates, and no name in the text.
  static void add_marker(ir::Code& code, ir::Op op, Span span) {
    mark(code.instrs.add(), op, span);
  }
  /// In place, as the copy of a value that was just put together stalls the processor.
  static void mark(ir::Instr& instr, ir::Op op, Span span) {
    instr.span = span;
    instr.op = op;
    instr.folded = false;
    instr.hint = ir::BranchHint::None;
  }
  static bool may_follow(ir::Op arm, ir::Op next);

  // In code_recovery.cpp.
  [[gnu::cold]] void recover(ir::Code& code);
  [[gnu::cold]] void recover_in_arms(ir::Code& code);
  [[gnu::cold]] void recover_unknown_instruction(bool folded, ir::Code& code);
  [[gnu::cold]] void recover_misplaced_group(ir::Code& code);
  [[gnu::cold]] void recover_bare_operand(ir::Code& code);
  [[gnu::cold]] void recover_flat_condition(ir::Code& code);
  [[gnu::cold]] void recover_missing_arm(ir::Code& code);
  [[gnu::cold]] void open_lost_block(ir::Instr opener, ir::Code& code);
  [[gnu::cold]] void report_missing_end();
  [[gnu::cold]] void skip_unmatched(ir::Code& code);
  void skip_as_poison(ir::Code& code);

  Context& in_;
  LocalScope locals_;
  LabelScope labels_;
  ImmediateParser immediates_;
  TypeUse header_;
  Buffer<Frame, 32> frames_;
  /// The labels of the Condition frames, which are not yet in scope.
  Buffer<Naming, 4> waiting_labels_;
  ir::BranchHint hint_ = ir::BranchHint::None;
  /// Where the current function or expression comes among the uses of inline signatures.
  Offset signature_order_ = 0;
};

/// By keyword: whether it is an instruction that is no part of a block's structure.
inline constexpr auto kIsPlain = [] {
  using ir::Op;
  std::array<bool, kKeywordCount> plain{};
  for (size_t op = 0; op < ir::kOpCount; ++op) plain[op] = true;
  for (const Op op : {Op::Block, Op::Loop, Op::If, Op::Else, Op::End, Op::TryTable, Op::Try,
                      Op::Catch, Op::CatchAll, Op::Delegate}) {
    plain[static_cast<size_t>(op)] = false;
  }
  return plain;
}();

inline void CodeParser::parse_plain(ir::Op op, bool folded, ir::Code& code) {
  if (folded) in_.advance();
  ir::Instr& instr = code.instrs.add();
  const Offset begin = instr.span.begin = in_.peek().span.begin;
  instr.op = op;
  instr.folded = folded;
  instr.hint = std::exchange(hint_, ir::BranchHint::None);
  in_.advance();
  immediates_.parse(instr, code);
  instr.span = {begin, in_.previous().span.end};
  if (!folded) return;
  if (in_.at(TokenKind::RParen)) {
    in_.advance();
  } else {
    push(Kind::Operands, instr);
    code.instrs.pop_back();
  }
}

inline void CodeParser::step(ir::Code& code) {
  const bool folded = in_.at(TokenKind::LParen);
  const Keyword keyword = in_.peek(folded ? 1 : 0).keyword;
  const Kind kind = frames_.back().kind;
  if (kIsPlain[static_cast<size_t>(keyword)] && kind < (folded ? Kind::Arms : Kind::Condition)) {
    parse_plain(static_cast<ir::Op>(keyword), folded, code);
  } else if (kind == Kind::Operands && in_.at(TokenKind::RParen)) {
    code.instrs.push_back(frames_.back().instr);
    frames_.pop_back();
    in_.advance();
  } else {
    parse_structure(code);
  }
}

template <class Visit>
[[gnu::flatten]] void CodeParser::run(ir::Code& code, size_t floor, size_t limit, Visit visit) {
  const size_t first = code.instrs.size();
  size_t visited = first;
  do {
    step(code);
    for (; code.instrs.begin() + visited != code.instrs.end(); ++visited)
      visit(code.instrs[visited]);
  } while (visited < limit && frames_.size() > floor);
  immediates_.release_new_signatures(code.instrs.view().subspan(first), signature_order_);
}

}  // namespace watc::text
