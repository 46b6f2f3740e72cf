#pragma once

#include <bit>
#include <unordered_map>

#include "assembler/ir/instruction.h"
#include "assembler/text/context.h"
#include "assembler/text/scopes.h"
#include "assembler/text/type_parser.h"

namespace watc::text {

/// Parses what follows the name of an instruction.
class ImmediateParser {
 public:
  ImmediateParser(Context& in, LocalScope& locals, LabelScope& labels)
      : in_(in), locals_(locals), labels_(labels) {}

  /// `instr` has its op and the start of its span. Lists go to `code`.
  [[gnu::always_inline]] void parse(ir::Instr& instr, ir::Code& code) {
    switch (ir::info(instr.op).immediate) {
      case ir::Immediate::None: break;
      case ir::Immediate::Local: instr.local = locals_.take_index(); break;
      case ir::Immediate::I32: instr.integer = static_cast<int32_t>(in_.integer(32)); break;
      case ir::Immediate::I64: instr.integer = static_cast<int64_t>(in_.integer(64)); break;
      case ir::Immediate::MemArg: instr.memarg = parse_memarg(instr.op, in_.at_index()); break;
      case ir::Immediate::Label: instr.label = labels_.take_index(); break;
      case ir::Immediate::Func: instr.func = in_.index<ir::FuncIdx>(); break;
      case ir::Immediate::Global: instr.global = in_.index<ir::GlobalIdx>(); break;
      default: parse_rare(instr, code);
    }
  }

  /// As `parse`, for an instruction that opens a block. Most have nothing to parse.
  void parse_block(ir::Instr& instr, ir::Code& code) {
    instr.block = {};
    if (!is_instruction(in_.peek(in_.at(TokenKind::LParen) ? 1 : 0).keyword) ||
        instr.op == ir::Op::TryTable)
      parse_rare(instr, code);
  }

  /// Moves the new signatures that `instrs` use to the findings, in the order of the binary, which
  /// for folded instructions is not that of the text.
  void release_new_signatures(std::span<const ir::Instr> instrs, Offset order);

 private:
  ir::MemArg parse_memarg(ir::Op op, bool has_memory) {
    ir::MemArg memarg{0, {0}, static_cast<uint8_t>(std::countr_zero(ir::info(op).width)), 0};
    if (has_memory) [[unlikely]]
      memarg.memory = in_.index<ir::MemIdx>();
    if (Parser::is_unknown_word(in_.peek())) {
      memarg.offset = in_.keyed_number("offset=").value_or(0);
      if (Parser::is_unknown_word(in_.peek())) parse_alignment(memarg);
    }
    return memarg;
  }

  void parse_rare(ir::Instr& instr, ir::Code& code);
  void parse_alignment(ir::MemArg& memarg);
  ir::MemArg parse_lane_memarg(ir::Op op);
  ir::BlockType parse_block_type(const ir::Instr& instr);
  ir::TypeIdx resolve_type_use(const ir::Instr& instr);
  ir::Slice parse_catches(ir::Code& code);
  ir::Slice parse_labels(ir::Code& code);
  ir::Select parse_select(ir::Code& code);

  template <class Idx>
  Idx optional_index() {
    return in_.at_index() ? in_.index<Idx>() : Idx{0};
  }
  template <class To, class From>
  ir::Transfer<To, From> parse_pair();
  template <class To, class From>
  ir::Transfer<To, From> parse_init();
  template <class Idx>
  ir::Transfer<Idx, Idx> parse_copy();

  Context& in_;
  LocalScope& locals_;
  LabelScope& labels_;
  TypeUse type_use_;
  /// By the position of the instruction that has them.
  std::unordered_map<Offset, SignatureUse> new_signatures_;
};

}  // namespace watc::text
