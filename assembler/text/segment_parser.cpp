#include "assembler/text/segment_parser.h"

#include "assembler/diagnostics/catalog.h"
#include "assembler/text/strings.h"

namespace watc::text {
namespace {

/// Inline segments start at address 0.
void put_zero_offset(ir::Code& code, ir::ValType address, Span span) {
  ir::Instr zero{span, address == ir::kI64 ? ir::Op::I64Const : ir::Op::I32Const, false, {}, {}};
  zero.integer = 0;
  code.instrs.push_back(zero);
  code.instrs.push_back({span, ir::Op::End, false, {}, {}});
}

/// `(offset ...)` or `(item ...)`, or the one folded instruction that abbreviates it.
void parse_wrapped_expression(Context& in, CodeParser& code, Keyword wrapper, ir::Code& out) {
  if (in.group(std::array{wrapper}) == wrapper) {
    code.parse_expression(out, in.open());
  } else {
    code.parse_folded_expression(out);
  }
}

/// Parses `(table x)` or `(memory x)`. The first standard had the bare index, which tools still
/// take.
template <class Idx>
std::optional<Idx> parse_target(Context& in, Keyword keyword) {
  if (in.at(TokenKind::Number) && in.peek(1).kind == TokenKind::LParen) return in.index<Idx>();
  if (in.group(std::array{keyword}) != keyword) return std::nullopt;
  const Span opener = in.open();
  const auto index = in.index<Idx>();
  in.close(opener);
  return index;
}

void parse_offset(Context& in, CodeParser& code, ir::Code& out) {
  if (in.at(TokenKind::LParen) && in.group() != Keyword::Ref) {
    return parse_wrapped_expression(in, code, Keyword::Offset, out);
  }
  in.expected("an offset such as '(i32.const 0)'");
  if (in.at(TokenKind::Number)) in.advance();
  in.excuse_next();
}

void parse_function_list(Context& in, ir::ElemSegment& segment) {
  while (in.at_index() || Parser::is_unknown_word(in.peek())) {
    const Span span = in.peek().span;
    segment.functions.push_back({in.index<ir::FuncIdx>(), span});
    if (in.peek().span.begin == span.begin) break;
  }
}

void parse_expression_list(Context& in, CodeParser& code, ir::ElemSegment& segment) {
  uint32_t count = 0;
  for (; in.at(TokenKind::LParen); ++count)
    parse_wrapped_expression(in, code, Keyword::Item, segment.expressions);
  segment.expression_count = count;
  if (in.at_index()) {
    in.expected(
        "expressions such as '(ref.func $f)' after a reference type, or 'func' in its place");
    parse_function_list(in, segment);
  }
}

}  // namespace

ir::ElemSegment parse_elem_segment(Context& in, CodeParser& code, Span opener) {
  ir::ElemSegment segment;
  in.naming("element segment");
  in.keyword(std::array{Keyword::Declare, Keyword::Func, Keyword::FuncRef});
  bool may_omit_func = false;
  if (in.take(Keyword::Declare)) {
    segment.mode = ir::SegmentMode::Declarative;
  } else if (in.at(TokenKind::Number) || (in.at(TokenKind::LParen) && in.group() != Keyword::Ref)) {
    segment.mode = ir::SegmentMode::Active;
    may_omit_func = in.group() != Keyword::Table;
    segment.table = parse_target<ir::TableIdx>(in, Keyword::Table);
    parse_offset(in, code, segment.offset);
  }

  if (at_ref_type(in)) {
    segment.type = parse_ref_type(in);
    parse_expression_list(in, code, segment);
  } else {
    if (!in.take(Keyword::Func) && !may_omit_func)
      in.expected("'func' or a reference type before the elements");
    parse_function_list(in, segment);
  }
  in.close(opener);
  return segment;
}

ir::ElemSegment parse_inline_elem(Context& in, CodeParser& code, ir::TableIdx table,
                                  ir::ValType element, ir::ValType address) {
  const Span opener = in.open();
  ir::ElemSegment segment;
  segment.mode = ir::SegmentMode::Active;
  segment.table = table;
  segment.type = element;
  put_zero_offset(segment.offset, address, opener);
  if (in.at(TokenKind::LParen)) {
    parse_expression_list(in, code, segment);
  } else {
    parse_function_list(in, segment);
  }
  // Bare function indices have a type of their own, which only a table of funcref can take.
  if (!segment.expression_count && element != ir::kFuncRef) {
    segment.expression_count = static_cast<uint32_t>(segment.functions.size());
    for (const auto& [function, span] : std::exchange(segment.functions, {})) {
      ir::Instr reference{span, ir::Op::RefFunc, false, {}, {}};
      reference.func = function;
      segment.expressions.instrs.push_back(reference);
      segment.expressions.instrs.push_back({span, ir::Op::End, false, {}, {}});
    }
  }
  in.close(opener);
  return segment;
}

void parse_data_strings(Parser& in, Bytes& bytes) {
  bytes.clear();
  while (in.at(TokenKind::String)) decode_string(in.input(), in.next(), bytes, in.reporter());
  if (!in.at_close()) in.expected("a string or ')'");
}

void parse_data_segment(Context& in, CodeParser& code, ir::DataIdx index,
                        ir::DataSegment& segment) {
  in.seek(in.module().definition(index).extent.begin);
  const Span opener = in.open();
  segment.mode = ir::SegmentMode::Active;
  segment.offset.clear();
  if (const auto memory = in.declarations().inline_data[index.value]) {
    segment.memory = *memory;
    put_zero_offset(segment.offset, in.module().memories[memory->value].limits.address, opener);
  } else {
    in.naming("data segment");
    if (in.at(TokenKind::LParen) || in.at(TokenKind::Number)) {
      segment.memory = parse_target<ir::MemIdx>(in, Keyword::Memory).value_or(ir::MemIdx{0});
      parse_offset(in, code, segment.offset);
    } else {
      segment.mode = ir::SegmentMode::Passive;
    }
  }
  parse_data_strings(in, segment.bytes);
  in.close(opener);
}

}  // namespace watc::text
