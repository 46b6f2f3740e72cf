// The part of CoreFields that is about instructions.

#include "assembler/binary/codes.h"
#include "assembler/binary/common_instructions.h"
#include "assembler/emit/dump/core_fields.h"
#include "assembler/emit/instruction_entries.h"
#include "common/message.h"

namespace watc::emit {
namespace {

using ir::Immediate;
using ir::Op;
using ir::Space;

constexpr uint32_t key(uint8_t prefix, uint64_t opcode) {
  return static_cast<uint32_t>(opcode << 8 | prefix);
}

}  // namespace

CoreFields::CoreFields(Fields& fields) : in_(fields) {
  for (size_t number = 0; number < ir::kOpCount; ++number) {
    const auto op = static_cast<Op>(number);
    const ir::OpInfo& info = ir::info(op);
    ops_.emplace(key(info.prefix, info.opcode), op);
    if (info.immediate == Immediate::RefType) ops_.emplace(key(info.prefix, info.opcode + 1U), op);
  }
  ops_.emplace(key(0, binary::kTypedSelect), Op::Select);
}

/// An unchecked one may have blocks.
void CoreFields::expression() {
  for (size_t depth = 1; depth > 0 && in_.has_more();) {
    const Op op = instruction();
    if (ir::opens_block(op)) ++depth;
    if (ir::closes_block(op)) --depth;
  }
}

Op CoreFields::instruction(std::string_view place) {
  uint8_t prefix = 0;
  if (!ops_.contains(key(0, in_.peek()))) {
    prefix = in_.read_byte();
    in_.explain("opcode prefix", "0x" + hexadecimal(prefix, 2));
  }
  const uint64_t opcode = prefix == 0 ? in_.read_byte() : in_.read_unsigned();
  const Op op = ops_.at(key(prefix, opcode));
  const ir::OpInfo& info = ir::info(op);
  // A second opcode stands for a typed select, or for the test or cast of a nullable type.
  const bool is_second = opcode != info.opcode;
  const char* const variant = op == Op::Select ? " with types" : " null";
  in_.explain("opcode", message("{}{}{}", info.name, is_second ? variant : "", place));
  if (op != Op::Select || is_second) in_.indented([&] { immediates(info); });
  return op;
}

void CoreFields::immediates(const ir::OpInfo& info) {
  const auto indices = [&](auto... spaces) { (in_.index(spaces), ...); };
  const auto copy_within = [&](Space space) {
    in_.index(space, "destination");
    in_.index(space, "source");
  };
  const auto bytes = [&](std::string_view label, size_t count) {
    for (size_t i = 0; i < count; ++i)
      in_.fixed(count == 1 ? label : message("{} {}", label, i), 1);
  };
  switch (info.immediate) {
    case Immediate::None: return;
    case Immediate::Reserved: return bytes("reserved", 1);
    case Immediate::Local: return indices(Space::Local);
    case Immediate::Global: return indices(Space::Global);
    case Immediate::Func: return indices(Space::Func);
    case Immediate::Label: return indices(Space::Label);
    case Immediate::Tag: return indices(Space::Tag);
    case Immediate::Type: return indices(Space::Type);
    case Immediate::Table: return indices(Space::Table);
    case Immediate::Memory: return indices(Space::Memory);
    case Immediate::Elem: return indices(Space::Elem);
    case Immediate::Data: return indices(Space::Data);
    case Immediate::I32:
    case Immediate::I64: return in_.explain("value", std::to_string(in_.read_signed()));
    case Immediate::F32: return in_.explain("value", f32_literal(in_.read_fixed(4)));
    case Immediate::F64: return in_.explain("value", f64_literal(in_.read_fixed(8)));
    case Immediate::V128:
      for (int lane = 0; lane < 4; ++lane)
        in_.explain(message("i32x4 lane {}", lane), "0x" + hexadecimal(in_.read_fixed(4), 8));
      return;
    case Immediate::Shuffle: return bytes("source of lane", 16);
    case Immediate::Lane: return bytes("lane", 1);
    case Immediate::MemArg: return memarg();
    case Immediate::MemArgLane: memarg(); return bytes("lane", 1);
    case Immediate::Block: return block_type();
    case Immediate::TryTable: block_type(); return in_.vector("clauses", [&] { catch_clause(); });
    case Immediate::Labels:
      in_.vector("labels", [&] { in_.index(Space::Label); });
      return in_.index(Space::Label, "default");
    case Immediate::IndirectCall: return indices(Space::Type, Space::Table);
    case Immediate::Select: return in_.vector("results", [&] { value_type("result type"); });
    case Immediate::HeapType:
    case Immediate::RefType: return heap_type("heap");
    case Immediate::Cast:
      in_.flags("cast flags",
                std::to_array<std::string_view>({"source is nullable", "target is nullable"}));
      in_.index(Space::Label);
      heap_type("source heap");
      return heap_type("target heap");
    case Immediate::Field: return indices(Space::Type, Space::Field);
    case Immediate::ArrayFixed:
      in_.index(Space::Type);
      in_.number("length");
      return;
    case Immediate::ArrayData: return indices(Space::Type, Space::Data);
    case Immediate::ArrayElem: return indices(Space::Type, Space::Elem);
    case Immediate::ArrayCopy: return copy_within(Space::Type);
    case Immediate::MemoryInit: return indices(Space::Data, Space::Memory);
    case Immediate::MemoryCopy: return copy_within(Space::Memory);
    case Immediate::TableInit: return indices(Space::Elem, Space::Table);
    case Immediate::TableCopy: return copy_within(Space::Table);
  }
}

void CoreFields::block_type() {
  if (!in_.at_type_code()) return in_.index(Space::Type, "block");
  if (in_.peek() != binary::kEmptyBlockType) return value_type("block type");
  in_.read_byte();
  in_.explain("block type", "empty");
}

void CoreFields::catch_clause() {
  const ir::Catch clause{
      static_cast<ir::CatchKind>(in_.choice("clause", kCatchKeywords)), {}, {}, {}};
  if (clause.has_tag()) in_.index(Space::Tag);
  in_.index(Space::Label);
}

void CoreFields::memarg() {
  const uint8_t flags = in_.read_byte();
  const bool names_memory = (flags & binary::kHasMemoryIndex) != 0;
  in_.explain("alignment", message("{}{}", uint64_t{1} << (flags % binary::kHasMemoryIndex),
                                   names_memory ? ", names its memory" : ""));
  if (names_memory) in_.index(Space::Memory);
  in_.number("offset");
}

}  // namespace watc::emit
