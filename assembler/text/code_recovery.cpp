// How CodeParser goes on after an error. Each step here takes a token, changes one, or changes the
// stack of frames, so parsing always ends.

#include "assembler/diagnostics/catalog.h"
#include "assembler/diagnostics/mistakes.h"
#include "assembler/text/code_parser.h"
#include "assembler/text/suggestions.h"

namespace watc::text {
namespace {

using ir::Op;

constexpr std::array kClauses{
    Keyword::Then,   keyword_of(Op::Else),  Keyword::Local,           Keyword::Param,
    Keyword::Result, keyword_of(Op::Catch), keyword_of(Op::CatchAll), keyword_of(Op::Delegate)};

std::string rule_for_group(Keyword keyword) {
  if (keyword == Keyword::I32 || keyword == Keyword::I64 || keyword == Keyword::F32 ||
      keyword == Keyword::F64) {
    return message("a constant is written '{}.const'", spelling(keyword));
  }
  switch (keyword) {
    case Keyword::Local: return "only functions have locals";
    case Keyword::Param:
    case Keyword::Result:
    case Keyword::Type:
      return "a signature comes first in its function or block, before any instruction";
    case Keyword::Export:
    case Keyword::Import: return "it comes right after the name of what it belongs to";
    case Keyword::Offset: return "a load or store takes 'offset=N', without parentheses";
    case Keyword::Then: return "it belongs to a folded 'if', after the condition";
    case Keyword::Do: return "it belongs to a folded 'try'";
    case Keyword::CatchRef:
    case Keyword::CatchAllRef: return "it comes first in a 'try_table'";
    default: return is_field(keyword) ? "module fields do not nest" : "an instruction belongs here";
  }
}

bool is_atom(const Token& token) {
  return token.kind == TokenKind::Id || token.kind == TokenKind::Number ||
         token.kind == TokenKind::String;
}

ir::BlockType unknown_block_type() {
  ir::BlockType type{ir::BlockType::Form::Index, {}};
  type.index = ir::TypeIdx::poison();
  return type;
}

}  // namespace

void CodeParser::skip_as_poison(ir::Code& code) {
  add_marker(code, Op::Poison, in_.upcoming());
  in_.skip();
}

void CodeParser::recover(ir::Code& code) {
  const bool folded = in_.at(TokenKind::LParen);
  const Token head = in_.peek(folded ? 1 : 0);
  const Op op = op_of(head.keyword);
  const Kind kind = frames_.back().kind;
  if (in_.at(TokenKind::Annotation)) {
    in_.skip_misplaced({});
  } else if (Parser::is_unknown_word(head)) {
    recover_unknown_instruction(folded, code);
  } else if (ir::divides_block(op) || ir::closes_block(op)) {
    kind == Kind::Condition&& folded ? recover_missing_arm(code) : skip_unmatched(code);
  } else if (kind == Kind::Arms && op != Op::Poison) {
    recover_in_arms(code);
  } else if (op != Op::Poison) {
    recover_flat_condition(code);
  } else if (folded && head.kind == TokenKind::Keyword) {
    recover_misplaced_group(code);
  } else if (is_atom(head)) {
    if (folded) push(Kind::Operands, Op::Poison, in_.next().span);
    if (!in_.skip_dash_comment()) recover_bare_operand(code);
  } else if (head.keyword == Keyword::Offset) {
    in_.expected("'offset=N' without spaces");
    in_.advance();
    in_.excuse_next();
  } else {
    if (folded) push(Kind::Operands, Op::Poison, in_.next().span);
    in_.expected("an instruction");
    if (!in_.at_close() && !in_.peek().opens()) skip_as_poison(code);
    while (is_atom(in_.peek())) in_.advance();
    in_.excuse_next();
  }
}

void CodeParser::recover_unknown_instruction(bool folded, ir::Code& code) {
  const size_t ahead = folded ? 1 : 0;
  const Token head = in_.peek(ahead);
  const std::string_view word = in_.text(head);
  if (!head.broken) {
    if (in_.mend_evident(ahead) || (folded && in_.group(kClauses) != Keyword::Unknown)) return;
    if (!folded && locals_.has(word)) return recover_bare_operand(code);
    const InstructionGuess guess = guess_instruction(word);
    Report& report = in_.reporter().report(diag::kUnknownInstruction, head.span, quoted(word));
    if (!guess.advice.empty()) {
      report.advise(guess.advice);
    } else if (guess.op != Op::Poison) {
      report.suggest(ir::info(guess.op).name);
    }
    report.explains(mistake::before_token(in_.peek(ahead + 1).span.begin));
    // Going on as the guess keeps blocks and names checked, but only if its immediates fit.
    const bool has_atom = is_atom(in_.peek(ahead + 1));
    const ir::Immediate immediate = ir::info(guess.op).immediate;
    const bool needs_atom = immediate != ir::Immediate::None && immediate <= ir::Immediate::Lane &&
                            immediate != ir::Immediate::Table && immediate != ir::Immediate::Memory;
    const bool fits =
        has_atom ? immediate != ir::Immediate::None || guess.op == Op::End : !needs_atom;
    if (guess.op != Op::Poison && fits) return in_.read_as(ahead, keyword_of(guess.op));
  }

  const ir::Instr poison = take_head();
  const auto is_immediate = [&] {
    return is_atom(in_.peek()) ||
           (in_.at(TokenKind::Keyword) && !is_instruction(in_.peek().keyword) &&
            in_.on_same_row()) ||
           in_.group() == Keyword::Type || in_.group() == Keyword::Param ||
           in_.group() == Keyword::Result || in_.group() == Keyword::Ref;
  };
  while (is_immediate()) in_.skip();
  if (folded) {
    push(Kind::Operands, poison);
  } else {
    code.instrs.push_back(poison);
  }
}

void CodeParser::recover_misplaced_group(ir::Code& code) {
  const Keyword keyword = in_.group();
  if (keyword == Keyword::Local && locals_.in_function()) {
    in_.reporter()
        .report(diag::kMisplaced, in_.upcoming(), "'(local'",
                "locals come before the first instruction")
        .caused_by(
            message("locals after {}", code.instrs.empty() ? 0 : code.instrs.back().span.begin));
    Variables variables;
    parse_variables(in_, variables);
    for (const Variable& variable : variables) locals_.declare(variable);
    return;
  }
  if (keyword == Keyword::Result && frames_.back().kind == Kind::Condition) {
    frames_.back().instr.block.type = unknown_block_type();
    return in_.skip_misplaced("the result of an 'if' comes before its condition");
  }
  add_marker(code, Op::Poison, in_.upcoming());
  in_.skip_misplaced(rule_for_group(keyword));
  // A flat `if` with folded arms is one mistake.
  if (keyword == Keyword::Then && in_.group() == keyword_of(Op::Else)) in_.skip();
}

void CodeParser::recover_bare_operand(ir::Code& code) {
  const Token token = in_.peek();
  const std::string_view word = in_.text(token);
  // In `(br_if (cond) $label)` this is the immediate whose absence has been reported.
  const auto& reports = in_.reporter().reports();
  const bool is_late_immediate =
      frames_.back().kind == Kind::Operands && !reports.empty() &&
      reports.back().diagnostic.code == diag::kExpectedToken.code &&
      reports.back().diagnostic.span.begin >= frames_.back().instr.span.begin;
  if (!token.broken && !in_.next_is_excused() && !is_late_immediate) {
    Report& report = in_.reporter().report(diag::kBareOperand, token.span, quoted(word));
    report.follows_from(mistake::before_token(token.span.begin));
    const std::string_view name = word.substr(token.kind == TokenKind::Id ? 1 : 0);
    const auto is_in = [&](ir::Space space) {
      return in_.declarations().names.of(space).find(name) != NameTable::kAbsent;
    };
    std::string instruction;
    if (token.kind == TokenKind::String) {
      report.advise("strings live in data segments, and code uses their addresses");
    } else if (token.kind == TokenKind::Number) {
      const ir::Instr& consumer = frames_.back().instr;
      const std::string_view prefix = ir::info(consumer.op).name.substr(0, 3);
      const bool is_typed = type_of(keyword_named(prefix)).has_value();
      instruction = message("{}.const {}",
                            is_typed                       ? prefix
                            : parse_integer(word, 64).ok() ? "i32"
                                                           : "f64",
                            word);
    } else if (locals_.has(name) || is_in(ir::Space::Global) || is_in(ir::Space::Func)) {
      instruction = message("{} ${}",
                            locals_.has(name)          ? "local.get"
                            : is_in(ir::Space::Global) ? "global.get"
                                                       : "call",
                            name);
    }
    if (!instruction.empty()) {
      report.suggest(frames_.back().kind >= Kind::Operands && frames_.back().instr.op != Op::Poison
                         ? message("({})", instruction)
                         : instruction);
    }
  }
  skip_as_poison(code);
  if (in_.on_same_row()) in_.excuse_next();
}

/// A flat instruction as the condition of a folded `if` is read as if it were allowed.
void CodeParser::recover_flat_condition(ir::Code& code) {
  if (!code.instrs.empty() && code.instrs.back().span.begin > frames_.back().instr.span.begin) {
    return recover_missing_arm(code);
  }
  in_.reporter().report(diag::kMisplaced, in_.peek().span, in_.quote(in_.peek().span),
                        "the condition of a folded 'if' needs parentheses too");
  if (ir::opens_block(op_of(in_.peek().keyword))) return open_block(code);
  ir::Instr instr = take_head();
  immediates_.parse(instr, code);
  instr.span = in_.since(instr.span.begin);
  code.instrs.push_back(instr);
}

/// What follows the arms of a folded block is read as more of the last arm.
void CodeParser::recover_in_arms(ir::Code& code) {
  Frame& frame = frames_.back();
  in_.reporter().report(diag::kMisplaced, in_.upcoming(), in_.quote(in_.upcoming()),
                        frame.arm == Op::If ? "only '(else ...)' may follow '(then ...)'"
                                            : "nothing follows the last arm");
  if (frame.arm == Op::If) add_marker(code, frame.arm = Op::Else, in_.upcoming());
  add_marker(code, Op::Poison, in_.upcoming());
  while (!in_.at_close()) in_.skip();
}

/// The instructions after the condition were meant as the arms, so their types mean little.
void CodeParser::recover_missing_arm(ir::Code& code) {
  const Span opener = frames_.back().instr.span;
  in_.reporter().report(diag::kMissingThen, opener);
  add_marker(code, Op::Poison, opener);
  frames_.back().instr.block.type = unknown_block_type();
  start_if(code);
  if (in_.group() != keyword_of(Op::Else)) frames_.back().kind = Kind::FoldedBlock;
}

/// A repair has put in `opener`, whose kind, label and type nobody knows.
void CodeParser::open_lost_block(ir::Instr opener, ir::Code& code) {
  in_.reporter()
      .report(diag::kMissingBlock, in_.upcoming())
      .explains(mistake::lost_opener(labels_.owner()));
  add_marker(code, Op::Poison, opener.span);
  opener.block = {unknown_block_type(), {}};
  code.instrs.push_back(opener);
  labels_.push({}, opener.span);
  push(Kind::FlatBlock, opener);
}

void CodeParser::report_missing_end() {
  const Span opener = frames_.back().instr.span;
  in_.reporter()
      .report(diag::kMissingEnd, Span::at(in_.previous().span.end), in_.quote(opener))
      .note(opener, "the block starts here");
}

void CodeParser::skip_unmatched(ir::Code& code) {
  const bool folded = in_.at(TokenKind::LParen);
  const Op op = op_of(in_.peek(folded ? 1 : 0).keyword);
  const Frame& frame = frames_.back();
  std::string_view problem = op == Op::End    ? "has no open block to close"
                             : op == Op::Else ? "has no 'if' that lacks an 'else'"
                                              : "has no 'try' to belong to here";
  if (op == Op::End && frame.kind != Kind::Root)
    problem = "closes nothing: a folded block ends at its ')'";
  if (folded && frame.kind == Kind::FlatBlock && (op == Op::End || may_follow(frame.arm, op))) {
    problem = "takes no parentheses in a block that starts without one";
  }
  if (!folded && frame.kind == Kind::Arms) problem = "needs parentheses in a folded block";
  in_.reporter().report(diag::kUnmatchedKeyword, in_.upcoming(), in_.quote(in_.upcoming()),
                        problem);
  if (op == Op::End && !folded) {
    in_.advance();
  } else {
    skip_as_poison(code);
  }
  while (!folded && is_atom(in_.peek())) in_.advance();
  in_.excuse_next();
}

}  // namespace watc::text
