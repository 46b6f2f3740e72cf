#include "assembler/text/immediates.h"

#include <algorithm>

#include "assembler/diagnostics/catalog.h"
#include "assembler/text/vector_literals.h"
#include "common/spelling.h"

namespace watc::text {
namespace {

using ir::Immediate;

template <class List>
ir::Slice slice_since(size_t first, const List& list) {
  return {static_cast<uint32_t>(first), static_cast<uint32_t>(list.size() - first)};
}

bool is_index(const Token& token) {
  return token.kind == TokenKind::Number || token.kind == TokenKind::Id;
}

std::optional<ir::CatchKind> catch_kind(Keyword keyword) {
  if (keyword == keyword_of(ir::Op::Catch)) return ir::CatchKind::Catch;
  if (keyword == Keyword::CatchRef) return ir::CatchKind::CatchRef;
  if (keyword == keyword_of(ir::Op::CatchAll)) return ir::CatchKind::CatchAll;
  if (keyword == Keyword::CatchAllRef) return ir::CatchKind::CatchAllRef;
  return std::nullopt;
}

/// Reports and skips a misspelt or misplaced `offset=` or `align=`.
void skip_wrong_memarg(Context& in) {
  const std::string_view word = in.text(in.peek());
  const size_t equals = word.find('=');
  if (equals == std::string_view::npos) return;
  SpellingSearch search(word.substr(0, equals));
  search.consider("offset");
  search.consider("align");
  if (search.best() == word.substr(0, equals)) {
    in.skip_misplaced("an access has one 'offset=' and then one 'align='");
    return;
  }
  const Span key{in.peek().span.begin, in.peek().span.begin + static_cast<Offset>(equals)};
  Report& report = in.reporter().report(diag::kUnknownKeyword, key, "keyword", in.quote(key));
  search.best() ? report.suggest(*search.best())
                : report.advise("an access takes 'offset=' and 'align='");
  in.advance();
}

}  // namespace

void ImmediateParser::parse_alignment(ir::MemArg& memarg) {
  const Span span = in_.peek().span;
  if (const auto align = in_.keyed_number("align=")) {
    if (std::has_single_bit(*align)) {
      memarg.align_log2 = static_cast<uint8_t>(std::countr_zero(*align));
    } else {
      in_.reporter().report(diag::kNotPowerOfTwo, span, "an alignment", *align);
    }
  }
  if (Parser::is_unknown_word(in_.peek())) skip_wrong_memarg(in_);
}

ir::MemArg ImmediateParser::parse_lane_memarg(ir::Op op) {
  // A lone number is the lane.
  const Token& after = in_.peek(1);
  const bool more_follows = after.kind == TokenKind::Number || Parser::is_unknown_word(after);
  ir::MemArg memarg =
      parse_memarg(op, in_.at(TokenKind::Id) || (in_.at(TokenKind::Number) && more_follows));
  memarg.lane = parse_lane(in_);
  return memarg;
}

ir::TypeIdx ImmediateParser::resolve_type_use(const ir::Instr& instr) {
  if (type_use_.index) return type_use_.checked_index(in_);
  const SignatureTable& signatures = in_.declarations().signatures;
  const auto found = signatures.find(type_use_.signature, in_.module());
  if (!found || (signatures.is_implicit(*found) &&
                 in_.module().definition(*found).extent.begin > type_use_.span.begin)) {
    new_signatures_[instr.span.begin] = {type_use_.signature, type_use_.span};
  }
  return found.value_or(ir::TypeIdx::poison());
}

void ImmediateParser::release_new_signatures(std::span<const ir::Instr> instrs, Offset order) {
  for (auto instr = instrs.begin(); !new_signatures_.empty() && instr != instrs.end(); ++instr) {
    if (auto use = new_signatures_.extract(instr->span.begin)) {
      use.mapped().order = order;
      in_.findings().new_signatures.push_back(std::move(use.mapped()));
    }
  }
}

ir::BlockType ImmediateParser::parse_block_type(const ir::Instr& instr) {
  ir::BlockType type{ir::BlockType::Form::Empty, {}};
  if (in_.at(TokenKind::Keyword) && type_of(in_.peek().keyword)) [[unlikely]] {
    // Before the standard, a block's result stood bare.
    const std::string result = message("(result {})", in_.text(in_.peek()));
    in_.reporter()
        .report(diag::kExpectedToken, in_.peek().span, "'(result ...)'", "a bare type")
        .suggest(result, Confidence::Certain);
    return {ir::BlockType::Form::Value, {parse_value_type(in_)}};
  }

  type_use_.parse(in_, TypeUse::Place::Instruction);
  const ir::Signature& signature = type_use_.signature;
  if (type_use_.index || signature.param_count > 0 || signature.types.size() > 1) {
    type.form = ir::BlockType::Form::Index;
    type.index = resolve_type_use(instr);
  } else if (!signature.types.empty()) {
    type = {ir::BlockType::Form::Value, {signature.types.front()}};
  }
  return type;
}

ir::Slice ImmediateParser::parse_catches(ir::Code& code) {
  static constexpr std::array kClauses{keyword_of(ir::Op::Catch), Keyword::CatchRef,
                                       keyword_of(ir::Op::CatchAll), Keyword::CatchAllRef};
  const size_t first = code.catches.size();
  while (const auto kind = catch_kind(in_.group(kClauses))) {
    const Span opener = in_.open();
    ir::Catch clause{*kind, {0}, {0}, {}};
    if (clause.has_tag()) clause.tag = in_.index<ir::TagIdx>();
    if (!clause.has_tag() && in_.at_index() && is_index(in_.peek(1)))
      in_.skip_misplaced("a clause that catches all has a label, but no tag");
    clause.label = labels_.take_index();
    in_.close(opener);
    clause.span = in_.since(opener.begin);
    code.catches.push_back(clause);
  }
  return slice_since(first, code.catches);
}

ir::Slice ImmediateParser::parse_labels(ir::Code& code) {
  const size_t first = code.labels.size();
  do {
    code.labels.push_back(labels_.take_index());
  } while (in_.at_index());
  return slice_since(first, code.labels);
}

ir::Select ImmediateParser::parse_select(ir::Code& code) {
  const size_t first = code.types.size();
  const bool is_typed = in_.group(std::array{Keyword::Result}) == Keyword::Result;
  while (in_.group() == Keyword::Result) parse_results(in_, code.types);
  return {is_typed, slice_since(first, code.types)};
}

template <class To, class From>
ir::Transfer<To, From> ImmediateParser::parse_pair() {
  const auto to = in_.index<To>();
  return {to, in_.index<From>()};
}

/// The destination may be left out.
template <class To, class From>
ir::Transfer<To, From> ImmediateParser::parse_init() {
  if (in_.at_index() && is_index(in_.peek(1))) return parse_pair<To, From>();
  return {To{0}, in_.index<From>()};
}

/// Both indices may be left out.
template <class Idx>
ir::Transfer<Idx, Idx> ImmediateParser::parse_copy() {
  return in_.at_index() ? parse_pair<Idx, Idx>() : ir::Transfer<Idx, Idx>{{0}, {0}};
}

void ImmediateParser::parse_rare(ir::Instr& instr, ir::Code& code) {
  using namespace ir;  // NOLINT(google-build-using-namespace): for the many index types
  switch (info(instr.op).immediate) {
    case Immediate::None:
    case Immediate::Local:
    case Immediate::I32:
    case Immediate::I64:
    case Immediate::MemArg:
    case Immediate::Label:
    case Immediate::Func:
    case Immediate::Global:
    case Immediate::Reserved: break;
    case Immediate::Tag: instr.tag = in_.index<TagIdx>(); break;
    case Immediate::Type: instr.type = in_.index<TypeIdx>(); break;
    case Immediate::Table: instr.table = optional_index<TableIdx>(); break;
    case Immediate::Memory: instr.memory = optional_index<MemIdx>(); break;
    case Immediate::Elem: instr.elem = in_.index<ElemIdx>(); break;
    case Immediate::Data: instr.data = in_.index<DataIdx>(); break;
    case Immediate::F32: instr.float_bits = in_.floating(32); break;
    case Immediate::F64: instr.float_bits = in_.floating(64); break;
    case Immediate::V128: instr.lanes = parse_vector(in_); break;
    case Immediate::Shuffle: instr.lanes = parse_shuffle(in_); break;
    case Immediate::Lane: instr.lane = parse_lane(in_); break;
    case Immediate::MemArgLane: instr.memarg = parse_lane_memarg(instr.op); break;
    case Immediate::Block: instr.block = {parse_block_type(instr), {}}; break;
    case Immediate::TryTable: instr.block = {parse_block_type(instr), parse_catches(code)}; break;
    case Immediate::Labels: instr.labels = parse_labels(code); break;
    case Immediate::IndirectCall: {
      const auto table = optional_index<TableIdx>();
      type_use_.parse(in_, TypeUse::Place::Instruction);
      // `call_indirect $type` is an old form, whose unknown table has been reported.
      const bool is_guesswork = table.poisoned() && type_use_.span.empty();
      instr.indirect = {is_guesswork ? TypeIdx::poison() : resolve_type_use(instr), table};
      break;
    }
    case Immediate::Select: instr.select = parse_select(code); break;
    case Immediate::HeapType: instr.ref_type = parse_heap_type(in_); break;
    case Immediate::RefType: instr.ref_type = parse_ref_type(in_); break;
    case Immediate::Cast:
      instr.cast = {labels_.take_index(), parse_ref_type(in_), parse_ref_type(in_)};
      break;
    case Immediate::Field: {
      const auto type = in_.index<TypeIdx>();
      const bool is_broken = type.value < in_.module().types.size() &&
                             in_.module().types[type.value].composite == Composite::Poison;
      instr.field = {type, in_.resolver().field(is_broken ? TypeIdx::poison() : type)};
      break;
    }
    case Immediate::ArrayFixed:
      instr.array_fixed = {in_.index<TypeIdx>(), static_cast<uint32_t>(in_.unsigned_number(
                                                     32, "the length of the array"))};
      break;
    case Immediate::ArrayData: instr.array_data = parse_pair<TypeIdx, DataIdx>(); break;
    case Immediate::ArrayElem: instr.array_elem = parse_pair<TypeIdx, ElemIdx>(); break;
    case Immediate::ArrayCopy: instr.array_copy = parse_pair<TypeIdx, TypeIdx>(); break;
    case Immediate::MemoryInit: instr.memory_init = parse_init<MemIdx, DataIdx>(); break;
    case Immediate::MemoryCopy: instr.memory_copy = parse_copy<MemIdx>(); break;
    case Immediate::TableInit: instr.table_init = parse_init<TableIdx, ElemIdx>(); break;
    case Immediate::TableCopy: instr.table_copy = parse_copy<TableIdx>(); break;
  }
}

}  // namespace watc::text
