#include "assembler/text/code_parser.h"

#include "assembler/diagnostics/catalog.h"
#include "assembler/text/strings.h"

namespace watc::text {

using ir::Op;

void CodeParser::begin(ir::Body* body, Span opener) {
  locals_.reset(body);
  labels_.reset(body);
  frames_.clear();
  push(Kind::Root, Op::Block, opener);
  signature_order_ = opener.begin;
}

void CodeParser::begin_function(ir::FuncIdx function, ir::Body& body) {
  const Span extent = in_.module().definition(function).extent;
  in_.seek(extent.begin);
  body.function = function;
  body.locals.clear();
  body.labels.clear();
  body.code.clear();
  begin(&body, in_.open());
  signature_order_ = extent.end;
  in_.naming("function");
  const Offset name_end = in_.previous().span.end;
  header_.parse(in_, TypeUse::Place::Function);
  body.signature_end = header_.index ? 0 : header_.span.empty() ? name_end : header_.span.end;

  const ir::TypeIdx declared = in_.module().functions[function.value].index;
  body.type = header_.index ? header_.checked_index(in_) : declared;
  const ir::Signature* signature = in_.module().signature(body.type);
  if (header_.params.empty() && signature != nullptr) {
    for (const ir::ValType type : signature->params()) body.locals.push_back({type, {}});
  }
  for (const Variable& param : header_.params) locals_.declare(param);
  body.param_count = static_cast<uint32_t>(body.locals.size());
  for (const Variable& local : header_.locals) locals_.declare(local);
}

bool CodeParser::continue_function(ir::Code& code, size_t count) {
  run(code, 0, code.instrs.size() + std::min(count, SIZE_MAX / 2));
  return !frames_.empty();
}

void CodeParser::run(ir::Code& code, size_t floor, size_t limit) {
  run(code, floor, limit, [](const ir::Instr&) {});
}

void CodeParser::parse_expression(ir::Code& code, Span opener) {
  begin(nullptr, opener);
  run(code, 0, SIZE_MAX);
}

void CodeParser::parse_folded_expression(ir::Code& code) {
  const Span opener = in_.upcoming();
  begin(nullptr, opener);
  // Mending a misspelt instruction is a step that takes no token.
  while (in_.at(TokenKind::LParen) && in_.peek().span.begin == opener.begin) run(code, 1, SIZE_MAX);
  add_marker(code, Op::End, in_.previous().span);
}

[[gnu::flatten]] void CodeParser::parse_structure(ir::Code& code) {
  if (in_.at_close()) return close_frame(code);
  if (in_.at(Keyword::AtBranchHint)) return parse_branch_hint();
  const bool folded = in_.at(TokenKind::LParen);
  const Keyword keyword = in_.peek(folded ? 1 : 0).keyword;
  const Op op = op_of(keyword);
  const Frame& frame = frames_.back();

  if (ir::opens_block(op) && frame.kind < (folded ? Kind::Arms : Kind::Condition))
    return open_block(code);
  if (!folded && frame.kind == Kind::FlatBlock) {
    if (op == Op::End) return end_flat_block(code);
    if (may_follow(frame.arm, op))
      return op == Op::Delegate ? delegate(code) : divide_flat_block(code);
  } else if (folded && frame.kind == Kind::Condition) {
    if (keyword == Keyword::Then) return open_arm(code);
  } else if (folded && frame.kind == Kind::Arms) {
    if (may_follow(frame.arm, op)) return op == Op::Delegate ? delegate(code) : open_arm(code);
  }
  recover(code);
}

bool CodeParser::may_follow(Op arm, Op next) {
  if (next == Op::Catch || next == Op::CatchAll) return arm == Op::Try || arm == Op::Catch;
  return (arm == Op::If && next == Op::Else) || (arm == Op::Try && next == Op::Delegate);
}

ir::Instr CodeParser::take_head() {
  const bool folded = in_.at(TokenKind::LParen);
  if (folded) in_.advance();
  const Token head = in_.next();
  return {head.span, op_of(head.keyword), folded, std::exchange(hint_, ir::BranchHint::None), {}};
}

void CodeParser::open_block(ir::Code& code) {
  ir::Instr instr = take_head();
  const Span keyword = instr.span;
  if (keyword.empty()) return open_lost_block(instr, code);
  const Naming label = in_.naming("label");
  immediates_.parse_block(instr, code);
  instr.span = in_.since(keyword.begin);
  if (instr.folded && instr.op == Op::If) {
    push(Kind::Condition, instr);
    waiting_labels_.push_back(label);
    return;
  }
  code.instrs.push_back(instr);
  labels_.push(label, keyword);
  if (!instr.folded || instr.op != Op::Try) {
    push(instr.folded ? Kind::FoldedBlock : Kind::FlatBlock, instr);
    return;
  }
  push(Kind::Arms, instr);
  if (in_.group() == Keyword::Do) {
    push(Kind::Arm, Op::Try, in_.open());
  } else {
    in_.expected("'(do ...)' as the body of a folded 'try'");
    frames_.back().kind = Kind::FoldedBlock;
  }
}

/// The condition of a folded `if` is complete, so the `if` itself comes now.
void CodeParser::start_if(ir::Code& code) {
  Frame& frame = frames_.back();
  code.instrs.push_back(frame.instr);
  const Offset begin = frame.instr.span.begin;
  labels_.push(waiting_labels_.back(),
               {begin, begin + static_cast<Offset>(ir::info(Op::If).name.size())});
  waiting_labels_.pop_back();
  frame.kind = Kind::Arms;
}

void CodeParser::open_arm(ir::Code& code) {
  ir::Instr instr = take_head();
  if (frames_.back().kind == Kind::Condition) {
    start_if(code);
  } else {
    immediates_.parse(instr, code);
    instr.span = in_.since(instr.span.begin);
    code.instrs.push_back(instr);
    frames_.back().arm = instr.op;
  }
  push(Kind::Arm, instr);
}

void CodeParser::divide_flat_block(ir::Code& code) {
  ir::Instr instr = take_head();
  // The one identifier after `catch` is its tag.
  if (instr.op != Op::Catch || in_.peek(1).kind == TokenKind::Id ||
      in_.peek(1).kind == TokenKind::Number) {
    check_repeated_label();
  }
  immediates_.parse(instr, code);
  instr.span = in_.since(instr.span.begin);
  code.instrs.push_back(instr);
  frames_.back().arm = instr.op;
}

void CodeParser::end_flat_block(ir::Code& code) {
  const Span span = in_.next().span;
  check_repeated_label();
  end_block(span, code);
}

void CodeParser::end_block(Span span, ir::Code& code) {
  add_marker(code, Op::End, span);
  labels_.pop();
  frames_.pop_back();
}

/// `delegate` ends its block, and counts labels from outside it.
void CodeParser::delegate(ir::Code& code) {
  ir::Instr instr = take_head();
  const Span keyword = instr.span;
  const Span opener = frames_.back().instr.span;
  if (in_.peek(1).kind == TokenKind::Id || in_.peek(1).kind == TokenKind::Number)
    check_repeated_label();
  labels_.pop();
  frames_.pop_back();
  immediates_.parse(instr, code);
  instr.span = in_.since(keyword.begin);
  code.instrs.push_back(instr);
  if (instr.folded) {
    in_.close(keyword);
    in_.close(opener);
  }
}

void CodeParser::match_repeated_label() {
  const Identifier repeated = in_.identifier();
  const Identifier label = labels_.innermost();
  if (repeated.name == label.name) return labels_.record_repeat();
  const Span opener = frames_.back().instr.span;
  // A block that a repair has put in may have had any label.
  if (opener.empty()) return;
  Report& report =
      in_.reporter().report(diag::kLabelMismatch, repeated.span, in_.quote(repeated.span),
                            label ? "the label of its block" : "its block, which has no label");
  report.note(opener, "the block starts here");
  if (label) report.suggest(in_.source()[label.span]);
}

void CodeParser::close_frame(ir::Code& code) {
  const Kind kind = frames_.back().kind;
  const Span opener = frames_.back().instr.span;
  const Span paren = in_.peek().span;
  switch (kind) {
    case Kind::FlatBlock:
      report_missing_end();
      add_marker(code, Op::Poison, paren);
      return end_block(paren, code);
    case Kind::Condition: return recover_missing_arm(code);
    case Kind::Root:
      add_marker(code, Op::End, paren);
      frames_.pop_back();
      break;
    case Kind::Operands:
      code.instrs.push_back(frames_.back().instr);
      frames_.pop_back();
      break;
    case Kind::Arm: frames_.pop_back(); break;
    case Kind::FoldedBlock:
    case Kind::Arms: end_block(paren, code); break;
  }
  in_.close(opener);
}

void CodeParser::parse_branch_hint() {
  const Span opener = in_.next().span;
  Bytes value;
  const Span string = in_.peek().span;
  if (in_.at(TokenKind::String)) decode_string(in_.input(), in_.next(), value, in_.reporter());
  const bool well_formed = value.size() == 1 && value[0] <= 1;
  if (!well_formed) {
    in_.reporter().report(diag::kInvalidAnnotation, string,
                          R"(a branch hint is "\00" for unlikely or "\01" for likely)");
    in_.excuse_next();
  }
  in_.close(opener);

  const Op target = op_of(in_.peek(in_.at(TokenKind::LParen) ? 1 : 0).keyword);
  if (target != Op::If && target != Op::BrIf) {
    in_.reporter().report(diag::kMisplacedAnnotation, opener, "a branch hint",
                          "it goes right before an 'if' or a 'br_if', and only once");
  } else if (well_formed) {
    hint_ = value[0] == 0 ? ir::BranchHint::Unlikely : ir::BranchHint::Likely;
  }
}

}  // namespace watc::text
