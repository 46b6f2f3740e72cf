#include "assembler/binary/code_encoder.h"

#include <cstring>

#include "assembler/binary/codes.h"
#include "assembler/binary/type_encoder.h"

namespace watc::binary {
namespace {

using ir::Immediate;

/// Where the indices that a linker renumbers are recorded, if the output is an object.
struct Trace {
  const Encoding* encoding = nullptr;
  CodeMap* map = nullptr;

  bool pads(ir::Space space) const {
    return encoding != nullptr && encoding->relocatable &&
           (space != ir::Space::Table || encoding->relocates_tables());
  }
};

template <ir::Space S>
void put_linked(Bytes& out, Trace trace, ir::Index<S> index) {
  if (trace.map == nullptr || !trace.pads(S)) return put(out, index);
  trace.map->relocations.push_back({static_cast<uint32_t>(out.size()), S, index.value});
  out.commit(write_padded(out.room(leb128::kMaxSize), index.value));
}

template <class First, class Second>
void put_linked(Bytes& out, Trace trace, First first, Second second) {
  put_linked(out, trace, first);
  put_linked(out, trace, second);
}

void put_block(Bytes& out, const ir::BlockType& type, Trace trace) {
  switch (type.form) {
    case ir::BlockType::Form::Empty: return out.push_back(kEmptyBlockType);
    case ir::BlockType::Form::Value: return put(out, type.value);
    case ir::BlockType::Form::Index:
      // A padded index reads the same with or without a sign.
      if (trace.pads(ir::Space::Type)) return put_linked(out, trace, type.index);
      return put_signed(out, type.index.value);
  }
}

void put_catch(Bytes& out, const ir::Catch& clause, Trace trace) {
  out.push_back(static_cast<uint8_t>(clause.kind));
  if (clause.has_tag()) put_linked(out, trace, clause.tag);
  put(out, clause.label);
}

void put_little_endian(Bytes& out, uint64_t bits, size_t size) {
  uint8_t* at = out.room(sizeof bits);
  std::memcpy(at, &bits, sizeof bits);
  out.commit(at + size);
}

template <class... Parts>
void put_each(Bytes& out, Parts... parts) {
  (put(out, parts), ...);
}

/// The immediates that `put_if_common` leaves. The opcode is the last thing in `out`.
void put_rare_immediate(Bytes& out, const ir::Instr& instr, const ir::Code& code, Trace trace) {
  switch (ir::info(instr.op).immediate) {
    case Immediate::None:
    case Immediate::Local:
    case Immediate::Label:
    case Immediate::I32:
    case Immediate::I64:
    case Immediate::MemArg: return;
    case Immediate::Reserved: return out.push_back(0);
    case Immediate::Global: return put_linked(out, trace, instr.global);
    case Immediate::Func: return put_linked(out, trace, instr.func);
    case Immediate::Tag: return put_linked(out, trace, instr.tag);
    case Immediate::Type: return put_linked(out, trace, instr.type);
    case Immediate::Table: return put_linked(out, trace, instr.table);
    case Immediate::Memory: return put(out, instr.memory);
    case Immediate::Elem: return put(out, instr.elem);
    case Immediate::Data: return put(out, instr.data);
    case Immediate::F32: return put_little_endian(out, instr.float_bits, 4);
    case Immediate::F64: return put_little_endian(out, instr.float_bits, 8);
    case Immediate::V128:
    case Immediate::Shuffle: return out.append(instr.lanes);
    case Immediate::Lane: return out.push_back(instr.lane);
    case Immediate::MemArgLane:
      out.commit(write_memarg(out.room(kLongestCommonInstr), instr.memarg));
      return out.push_back(instr.memarg.lane);
    case Immediate::Block: return put_block(out, instr.block.type, trace);
    case Immediate::TryTable:
      put_block(out, instr.block.type, trace);
      return put_vector(out, instr.block.catches.of(code.catches),
                        [&](const ir::Catch& clause) { put_catch(out, clause, trace); });
    case Immediate::Labels:
      put_unsigned(out, instr.labels.count - 1);
      for (const ir::LabelIdx label : instr.labels.of(code.labels)) put(out, label);
      return;
    case Immediate::IndirectCall:
      return put_linked(out, trace, instr.indirect.type, instr.indirect.table);
    case Immediate::Select:
      if (!instr.select.is_typed) return;
      out.back() = kTypedSelect;
      return put(out, instr.select.results.of(code.types));
    case Immediate::RefType:
      // The opcode for a nullable type is the next one.
      if (instr.ref_type.nullable()) ++out.back();
      [[fallthrough]];
    case Immediate::HeapType: return put(out, instr.ref_type.heap());
    case Immediate::Cast:
      put_unsigned(out,
                   (instr.cast.from.nullable() ? 1U : 0U) | (instr.cast.to.nullable() ? 2U : 0U));
      return put_each(out, instr.cast.label, instr.cast.from.heap(), instr.cast.to.heap());
    case Immediate::Field: return put_each(out, instr.field.type, instr.field.field);
    case Immediate::ArrayFixed:
      put(out, instr.array_fixed.type);
      return put_unsigned(out, instr.array_fixed.length);
    case Immediate::ArrayData: return put_each(out, instr.array_data.to, instr.array_data.from);
    case Immediate::ArrayElem: return put_each(out, instr.array_elem.to, instr.array_elem.from);
    case Immediate::ArrayCopy: return put_each(out, instr.array_copy.to, instr.array_copy.from);
    case Immediate::MemoryInit: return put_each(out, instr.memory_init.from, instr.memory_init.to);
    case Immediate::MemoryCopy: return put_each(out, instr.memory_copy.to, instr.memory_copy.from);
    case Immediate::TableInit: return put_each(out, instr.table_init.from, instr.table_init.to);
    case Immediate::TableCopy:
      return put_linked(out, trace, instr.table_copy.to, instr.table_copy.from);
  }
}

void put_instr(Bytes& out, const ir::Instr& instr, const ir::Code& code, Trace trace) {
  const ir::OpInfo& info = ir::info(instr.op);
  const bool is_linked = info.immediate == Immediate::Global || info.immediate == Immediate::Func;
  if (!is_linked && put_if_common(out, instr)) return;
  out.commit(write_opcode(out.room(kLongestCommonInstr), info));
  put_rare_immediate(out, instr, code, trace);
}

bool names_data_segment(ir::Op op) {
  const Immediate immediate = ir::info(op).immediate;
  return immediate == Immediate::Data || immediate == Immediate::MemoryInit ||
         immediate == Immediate::ArrayData;
}

}  // namespace

void FunctionEncoder::begin_function(const ir::Body& body) {
  function_ = body.function;
  body_.clear();
  const std::span<const ir::Local> locals = std::span(body.locals).subspan(body.param_count);
  const auto ends_run = [&](size_t i) {
    return i + 1 == locals.size() || locals[i + 1].type != locals[i].type;
  };
  size_t runs = 0;
  for (size_t i = 0; i < locals.size(); ++i) runs += ends_run(i) ? 1U : 0U;
  put_unsigned(body_, runs);
  for (size_t i = 0, start = 0; i < locals.size(); ++i) {
    if (!ends_run(i)) continue;
    put_unsigned(body_, i + 1 - std::exchange(start, i + 1));
    put(body_, locals[i].type);
  }
}

void FunctionEncoder::encode(const ir::Code& code) {
  for (const ir::Instr& instr : code.instrs) encode(instr, code);
}

void FunctionEncoder::encode_and_record(const ir::Instr& instr, const ir::Code& code) {
  const auto offset = static_cast<uint32_t>(body_.size());
  if (encoding_.traced) result_.map.places.push_back({offset, instr.span.begin});
  if (instr.hint != ir::BranchHint::None) result_.hints.push_back({function_, offset, instr.hint});
  result_.needs_data_count |= names_data_segment(instr.op);
  put_instr(body_, instr, code, {&encoding_, &result_.map});
}

size_t FunctionEncoder::end_function() {
  put_size(result_.bytes, body_.size(), encoding_);
  if (encoding_.traced) place_function();
  result_.bytes.append(body_.view());
  return body_.size();
}

void FunctionEncoder::place_function() {
  CodeMap& map = result_.map;
  const PlacedFunction last = map.functions.empty() ? PlacedFunction{} : map.functions.back();
  const auto after = [](ir::Slice earlier, size_t total) {
    const uint32_t first = earlier.first + earlier.count;
    return ir::Slice{first, static_cast<uint32_t>(total) - first};
  };
  map.functions.push_back(
      {function_, static_cast<uint32_t>(result_.bytes.size()), static_cast<uint32_t>(body_.size()),
       after(last.places, map.places.size()), after(last.relocations, map.relocations.size())});
}

void put(Bytes& out, const ir::Code& code) {
  for (const ir::Instr& instr : code.instrs) put_instr(out, instr, code, {});
}

void put(Rope& section, ir::DataSegment& segment) {
  Bytes& out = section.tail();
  if (segment.mode != ir::SegmentMode::Active) {
    out.push_back(1);
  } else {
    out.push_back(segment.memory.value == 0 ? 0 : 2);
    if (segment.memory.value != 0) put(out, segment.memory);
    put(out, segment.offset);
  }
  put_unsigned(out, segment.bytes.size());
  section.take(segment.bytes);
}

}  // namespace watc::binary
