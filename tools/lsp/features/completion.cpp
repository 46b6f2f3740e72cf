// The parser records each index that it looked for, found or not, so where a name must stand it
// says of which space. What else may come is told by the groups that are open at the cursor.

#include <algorithm>

#include "assembler/text/suggestions.h"
#include "common/rows.h"
#include "tools/lsp/features/features.h"
#include "tools/lsp/place.h"

namespace watc::lsp {
namespace {

using ir::Immediate;
using ir::Op;
using ir::Space;
using text::Keyword;
using text::keyword_of;
using text::Occurrence;

/// What the type that an instruction names must be.
std::optional<ir::Composite> composite_for(Op op) {
  switch (ir::info(op).immediate) {
    case Immediate::Type:
      if (op == Op::CallRef || op == Op::ReturnCallRef) return ir::Composite::Func;
      if (op == Op::StructNew || op == Op::StructNewDefault) return ir::Composite::Struct;
      [[fallthrough]];
    case Immediate::ArrayFixed:
    case Immediate::ArrayData:
    case Immediate::ArrayElem:
    case Immediate::ArrayCopy: return ir::Composite::Array;
    case Immediate::Field: return ir::Composite::Struct;
    default: return std::nullopt;
  }
}

class Completer {
  using enum text::Keyword;

 public:
  Completer(const Snapshot& snapshot, watc::Offset cursor)
      : snapshot_(snapshot), place_(snapshot, cursor), shortlist_(snapshot, place_.word) {}

  Completions run() && {
    if (place_.starts_annotation) {
      add({AtCustom, AtName, AtProducers, AtDylink, AtBranchHint});
    } else if (place_.in_prose) {
      return {place_.word, {}};
    } else if (place_.starts_group()) {
      add_group_heads();
    } else if (const auto use = index_at_cursor()) {
      add_names(use->symbol.space, use->symbol.owner, use->span.begin);
      if (expects_heap_type()) add_heap_types();
    } else {
      add_words();
    }
    return std::move(shortlist_).finish();
  }

 private:
  std::optional<Occurrence> index_at_cursor() const {
    // There the parser takes any word for a function, though a keyword may be on its way.
    if (place_.group().head.keyword == Elem) return std::nullopt;
    // And there it cannot tell a memory or table from the segment that may follow.
    const Op latest = text::op_of(place_.group().instruction.keyword);
    if (latest == Op::MemoryInit || latest == Op::TableInit) return std::nullopt;
    const auto all = snapshot_.occurrences_around(Span::at(place_.previous.span.end));
    const auto next =
        std::ranges::lower_bound(all, Span::at(place_.previous.span.end), {}, &Occurrence::span);
    const bool found = next != all.end() && next->role == Occurrence::Role::Use &&
                       next->span.begin <= place_.word.begin;
    return found ? std::optional(*next) : std::nullopt;
  }

  bool expects_heap_type() const {
    return place_.group().head.keyword == Ref ||
           ir::info(text::op_of(place_.previous.keyword)).immediate == Immediate::HeapType;
  }

  /// What may follow a `(`.
  void add_group_heads() {
    const OpenGroup& holder = place_.group(1);
    const Keyword outer = place_.group(2).head.keyword;
    const bool is_field = outer == Unknown || outer == Module;
    const bool in_header = holder.instructions == 0;
    const Keyword head = holder.head.keyword;
    if (is_field && in_header && text::space_of(head) && head != Type && head != Elem &&
        head != Data) {
      add({Export, Import});
    }
    switch (head) {
      case Unknown:
        if (holder.head.kind == text::TokenKind::Keyword) return add_code(holder, true);
        if (snapshot_.field_from(place_.previous.span.begin - 1) == nullptr) add({Module});
        [[fallthrough]];
      case Module:
        add_keywords(text::kFieldKeywords);
        // On its way to `(global.get`, a word looks like a field that ends the function.
        if (text::is_field(text::keyword_named(snapshot_.source()[place_.word])))
          add_code(holder, true);
        return;
      case Import:
      case Export: return add({Func, Table, Memory, Global, Tag});
      case Rec: return add({Type});
      case Type: return add({Func, Struct, Array, Sub});
      case Sub: return add({Func, Struct, Array});
      case Struct: return add({Field});
      case Field:
      case Array: return add({Mut, Ref});
      case Mut:
      case Param:
      case Result:
      case Local: return add({Ref});
      case Memory: return add({Data, PageSize});
      case Tag: return add({Type, Param, Result});
      case Func:
        if (in_header) add({Param, Result});
        if (in_header && outer != Type && outer != Sub) add({Type});
        if (!is_field) return;
        if (in_header) add({Local});
        break;
      case Global: add({Mut, Ref}); break;
      case Table: add({Ref, Elem}); break;
      case Elem: add({Table, Offset, Ref, Item}); break;
      case Data: add({Memory, Offset}); break;
      default: break;
    }
    if (outer != Import) add_code(holder, true);
  }

  /// What may stand without a `(`.
  void add_words() {
    const OpenGroup& holder = place_.group();
    const Keyword outer = place_.group(1).head.keyword;
    switch (holder.head.keyword) {
      case Field:
      case Array:
      case Mut:
        if (outer != Global) add({I8, I16});
        [[fallthrough]];
      case Param:
      case Result:
      case Local:
      case Global: return add_keywords(text::value_type_keywords());
      case Table: add({I32, I64}); return add_reference_types();
      case Type:
        if (outer != Unknown && outer != Module && outer != Rec) add_names(Space::Type);
        return;
      case Ref: return add_heap_types_and_names();
      case Memory: return add({I32, I64, Shared});
      case Sub: add({Final}); return add_names(Space::Type);
      case Elem:
        add({Declare, Func});
        add_reference_types();
        if (holder.items > 0 || outer == Table) add_names(Space::Func);
        return;
      case Func:
        if (outer != Unknown && outer != Module) return;
        [[fallthrough]];
      case Then:
      case Do:
      case Item:
      case Offset: return add_code(holder, false);
      default:
        if (text::is_instruction(holder.head.keyword)) add_code(holder, false);
    }
  }

  void add_code(const OpenGroup& holder, bool folded) {
    const Op head = text::op_of(holder.head.keyword);
    const Op latest = text::op_of(holder.instruction.keyword);
    if (folded) {
      add_clauses(latest);
      if (head == Op::If) add({Then, keyword_of(Op::Else)});
      if (head == Op::Try)
        add({Do, keyword_of(Op::Catch), keyword_of(Op::CatchAll), keyword_of(Op::Delegate)});
    } else {
      const bool on_its_row =
          row_start(snapshot_.source(), place_.word.begin) <= holder.instruction.span.begin;
      if (on_its_row && add_immediates(latest, holder.instruction.span)) return;
      const bool holds_flat_code = head == Op::Poison || ir::divides_block(head) ||
                                   (ir::opens_block(head) && head != Op::If && head != Op::Try);
      if (!holds_flat_code) return;
    }
    shortlist_.offer_instructions(folded);
  }

  /// The immediates that are groups.
  void add_clauses(Op op) {
    switch (ir::info(op).immediate) {
      case Immediate::TryTable:
        add({keyword_of(Op::Catch), CatchRef, keyword_of(Op::CatchAll), CatchAllRef});
        [[fallthrough]];
      case Immediate::Block:
      case Immediate::IndirectCall: return add({Type, Param, Result});
      case Immediate::Select: return add({Result});
      case Immediate::RefType:
      case Immediate::Cast: return add({Ref});
      default: return;
    }
  }

  /// The immediates that are words, but not indices that must be there. Returns whether the
  /// instruction still needs one.
  bool add_immediates(Op op, Span name) {
    const bool is_first = place_.previous.span == name;
    switch (ir::info(op).immediate) {
      case Immediate::MemArg:
      case Immediate::MemArgLane:
        shortlist_.offer("offset=");
        shortlist_.offer("align=");
        [[fallthrough]];
      case Immediate::Memory:
        if (is_first) add_names(Space::Memory);
        return false;
      case Immediate::MemoryCopy: add_names(Space::Memory); return false;
      case Immediate::Table:
      case Immediate::TableCopy:
      case Immediate::IndirectCall: add_names(Space::Table); return false;
      case Immediate::MemoryInit: return add_init_operands(Space::Memory, Space::Data, is_first);
      case Immediate::TableInit: return add_init_operands(Space::Table, Space::Elem, is_first);
      case Immediate::Labels:
        if (const auto function = snapshot_.function_at(name.begin))
          add_names(Space::Label, function->value, name.end);
        return false;
      case Immediate::HeapType:
        if (is_first) add_heap_types_and_names();
        return is_first;
      case Immediate::RefType:
      case Immediate::Cast: add_reference_types(); return is_first;
      case Immediate::V128:
        if (is_first) add({I8x16, I16x8, I32x4, I64x2, F32x4, F64x2});
        return is_first;
      case Immediate::F32:
      case Immediate::F64:
        if (is_first) {
          shortlist_.offer("inf");
          shortlist_.offer("nan");
        }
        return is_first;
      case Immediate::I32:
      case Immediate::I64:
      case Immediate::Lane:
      case Immediate::Shuffle: return is_first;
      default: return false;
    }
  }

  bool add_init_operands(Space target, Space segment, bool is_first) {
    add_names(segment);
    if (is_first) add_names(target);
    return is_first;
  }

  void add_reference_types() {
    for (const Keyword keyword : text::value_type_keywords()) {
      if (text::type_of(keyword).value().is_ref()) add({keyword});
    }
  }

  void add_heap_types() {
    if (place_.previous.keyword == Ref) add({Null});
    add_keywords(text::heap_type_keywords());
  }
  void add_heap_types_and_names() {
    add_heap_types();
    add_names(Space::Type);
  }

  /// Labels must be in scope at `offset`.
  void add_names(Space space, uint32_t owner = 0, watc::Offset offset = 0) {
    if (space == Space::Label) return add_labels(owner, offset);
    for (ir::Symbol symbol{space, owner, 0}; snapshot_.definition(symbol); ++symbol.index) {
      if (space != Space::Type || fits(snapshot_.module().types[symbol.index].composite))
        shortlist_.offer(symbol);
    }
  }

  bool fits(ir::Composite composite) const {
    const OpenGroup& holder = place_.group();
    const auto wanted = holder.head.keyword == Type
                            ? ir::Composite::Func
                            : composite_for(text::op_of(holder.instruction.keyword));
    return !wanted || wanted == composite || composite == ir::Composite::Poison;
  }

  void add_labels(uint32_t owner, watc::Offset offset) {
    if (!snapshot_.definition({Space::Label, owner, 0})) return;
    const auto blocks = snapshot_.function({owner}).blocks();
    const watc::Offset row = row_start(snapshot_.source(), offset);
    NameTable seen;
    for (auto i = static_cast<uint32_t>(blocks.size()); i-- > 0;) {
      // On the row being typed, a closer that only a repair has put in is no more than a guess.
      const Span closer = blocks[i].closer;
      if (offset <= blocks[i].scope_begin || closer.begin < (closer.empty() ? row : offset))
        continue;
      const ir::Symbol label{Space::Label, owner, i};
      const std::string_view name = snapshot_.name(label);
      if (!name.empty() && std::exchange(seen.value(seen.intern(name)), i) == NameTable::kAbsent)
        shortlist_.offer(label);
    }
  }

  void add(std::initializer_list<Keyword> keywords) { add_keywords(keywords); }
  void add_keywords(std::span<const Keyword> keywords) {
    for (const Keyword keyword : keywords) shortlist_.offer(text::spelling(keyword));
  }

  const Snapshot& snapshot_;
  Place place_;
  Shortlist shortlist_;
};

}  // namespace

Completions complete(const Snapshot& snapshot, Offset cursor) {
  return Completer(snapshot, cursor).run();
}

}  // namespace watc::lsp
