#include "assembler/binary/code_encoder.h"

#include <cstring>

#include "assembler/binary/type_encoder.h"

namespace watc::binary {
namespace {

using ir::Immediate;

constexpr uint8_t kEmptyBlockType = 0x40;
constexpr uint8_t kTypedSelect = 0x1C;
constexpr uint8_t kHasMemoryIndex = 0x40;
/// A prefixed opcode, an alignment, a memory index and a 64-bit offset, with room to spare.
constexpr size_t kLongestCommonInstr = 32;

uint8_t* write_opcode(uint8_t* out, const ir::OpInfo& info) {
  if (info.prefix == 0) [[likely]] {
    *out = static_cast<uint8_t>(info.opcode);
    return out + 1;
  }
  *out = info.prefix;
  return leb128::write_unsigned(out + 1, info.opcode);
}

uint8_t* write_memarg(uint8_t* out, const ir::MemArg& memarg) {
  if (memarg.memory.value == 0) [[likely]] {
    *out++ = memarg.align_log2;
  } else {
    *out++ = memarg.align_log2 | kHasMemoryIndex;
    out = leb128::write_unsigned(out, memarg.memory.value);
  }
  return leb128::write_unsigned(out, memarg.offset);
}

/// Decides how `put_instrs` writes the indices that a linker renumbers, and sees where each
/// instruction starts. This one adds nothing to the loop.
struct Untraced {
  static void place(const ir::Instr& /*instr*/, size_t /*offset*/) {}
  static bool pads(ir::Space /*space*/) { return false; }
  static void relocate(const Relocation& /*relocation*/) {}
};

struct Traced {
  void place(const ir::Instr& instr, size_t offset) const {
    map.places.push_back({static_cast<uint32_t>(offset), instr.span.begin});
  }
  bool pads(ir::Space space) const {
    return encoding.relocatable && (space != ir::Space::Table || encoding.relocates_tables());
  }
  void relocate(const Relocation& relocation) const { map.relocations.push_back(relocation); }

  const Encoding& encoding;
  CodeMap& map;
};

/// `at` is in the room of `out`.
template <ir::Space S, class Trace>
uint8_t* write_linked(const Bytes& out, uint8_t* at, ir::Index<S> index, Trace trace) {
  if (!trace.pads(S)) return leb128::write_unsigned(at, index.value);
  trace.relocate({static_cast<uint32_t>(at - out.begin()), S, index.value});
  return write_padded(at, index.value);
}

template <class Trace, class... Indices>
void put_linked(Bytes& out, Trace trace, Indices... indices) {
  (out.commit(write_linked(out, out.room(leb128::kMaxSize), indices, trace)), ...);
}

template <class Trace>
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

template <class Trace>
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

/// The immediates that `put_instrs` leaves. The opcode is the last thing in `out`.
template <class Trace>
void put_rare_immediate(Bytes& out, const ir::Instr& instr, const ir::Code& code, Trace trace) {
  switch (ir::info(instr.op).immediate) {
    case Immediate::None:
    case Immediate::Local:
    case Immediate::Global:
    case Immediate::Func:
    case Immediate::I32:
    case Immediate::I64:
    case Immediate::MemArg: return;
    case Immediate::Reserved: return out.push_back(0);
    case Immediate::Label: return put(out, instr.label);
    case Immediate::Tag: return put_linked(out, trace, instr.tag);
    case Immediate::Type: return put(out, instr.type);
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

/// Calls `on_rare` with each instruction that has a rare immediate, and where it starts in `out`.
template <class Trace, class OnRare>
void put_instrs(Bytes& out, const ir::Code& code, Trace trace, OnRare on_rare) {
  const size_t most = code.instrs.size() * kLongestCommonInstr;
  uint8_t* at = out.room(most);
  for (const ir::Instr& instr : code.instrs) {
    const ir::OpInfo& info = ir::info(instr.op);
    uint8_t* const start = at;
    trace.place(instr, static_cast<size_t>(start - out.begin()));
    at = write_opcode(at, info);
    switch (info.immediate) {
      case Immediate::None: break;
      case Immediate::Local: at = leb128::write_unsigned(at, instr.local.value); break;
      case Immediate::Global: at = write_linked(out, at, instr.global, trace); break;
      case Immediate::Func: at = write_linked(out, at, instr.func, trace); break;
      case Immediate::I32:
      case Immediate::I64: at = leb128::write_signed(at, instr.integer); break;
      case Immediate::MemArg: at = write_memarg(at, instr.memarg); break;
      default:
        on_rare(instr, static_cast<size_t>(start - out.begin()));
        out.commit(at);
        put_rare_immediate(out, instr, code, trace);
        at = out.room(static_cast<size_t>(code.instrs.end() - &instr) * kLongestCommonInstr);
    }
  }
  out.commit(at);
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
  const auto on_rare = [&](const ir::Instr& instr, size_t offset) {
    if (instr.hint != ir::BranchHint::None)
      result_.hints.push_back({function_, static_cast<uint32_t>(offset), instr.hint});
    result_.needs_data_count |= names_data_segment(instr.op);
  };
  if (encoding_.traced) return put_instrs(body_, code, Traced{encoding_, result_.map}, on_rare);
  put_instrs(body_, code, Untraced{}, on_rare);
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
  put_instrs(out, code, Untraced{}, [](const ir::Instr&, size_t) {});
}

void put(Bytes& out, const ir::DataSegment& segment) {
  if (segment.mode != ir::SegmentMode::Active) {
    out.push_back(1);
  } else {
    out.push_back(segment.memory.value == 0 ? 0 : 2);
    if (segment.memory.value != 0) put(out, segment.memory);
    put(out, segment.offset);
  }
  put_sized(out, segment.bytes.view());
}

}  // namespace watc::binary
