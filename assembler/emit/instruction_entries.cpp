#include "assembler/emit/instruction_entries.h"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>

#include "assembler/ir/references.h"
#include "common/message.h"

namespace watc::emit {
namespace {

using ir::Immediate;

/// The keyword of each index space, in order.
constexpr auto kSpaceKeys =
    std::to_array<std::string_view>({"func", "table", "memory", "global", "tag", "type", "elem",
                                     "data", "local", "label", "field"});

template <class Value>
void add(std::vector<Attribute>& out, std::string_view key, Value value) {
  out.emplace_back(key, std::move(value));
}

template <class Float, class Bits>
std::string float_literal(Bits bits) {
  const auto value = std::bit_cast<Float>(bits);
  if (std::isnan(value)) {
    constexpr Bits kPayload = (Bits{1} << (std::numeric_limits<Float>::digits - 1)) - 1;
    return message("{}nan:0x{}", std::signbit(value) ? "-" : "", hexadecimal(bits & kPayload, 1));
  }
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr};
}

Words lanes_of(const ir::Instr& instr) {
  Words lanes;
  for (const uint8_t lane : instr.lanes) lanes.push_back(std::to_string(lane));
  return lanes;
}

/// The immediates that refer to nothing. A constant is a literal, as JSON's numbers may round.
void add_numbers(std::vector<Attribute>& out, const ir::Instr& instr, const ir::Code& code) {
  const Immediate immediate = ir::info(instr.op).immediate;
  switch (immediate) {
    case Immediate::I32:
    case Immediate::I64: return add(out, "value", std::to_string(instr.integer));
    case Immediate::F32: return add(out, "value", f32_literal(instr.float_bits));
    case Immediate::F64: return add(out, "value", f64_literal(instr.float_bits));
    case Immediate::V128: return add(out, "bytes", lanes_of(instr));
    case Immediate::Shuffle: return add(out, "lanes", lanes_of(instr));
    case Immediate::Lane: return add(out, "lane", instr.lane);
    case Immediate::ArrayFixed: return add(out, "length", instr.array_fixed.length);
    case Immediate::MemArg:
    case Immediate::MemArgLane:
      add(out, "offset", instr.memarg.offset);
      add(out, "align", uint64_t{1} << instr.memarg.align_log2);
      if (immediate == Immediate::MemArgLane) add(out, "lane", instr.memarg.lane);
      return;
    case Immediate::TryTable: {
      Words clauses;
      for (const ir::Catch& clause : instr.block.catches.of(code.catches))
        clauses.emplace_back(kCatchKeywords[static_cast<size_t>(clause.kind)]);
      return add(out, "clauses", std::move(clauses));
    }
    default: return;
  }
}

}  // namespace

std::string_view keyword(ir::Space space) { return kSpaceKeys[static_cast<size_t>(space)]; }

std::string_view keyword(ir::Composite composite) {
  if (composite == ir::Composite::Func) return "func";
  return composite == ir::Composite::Struct ? "struct" : "array";
}

std::string f32_literal(uint64_t bits) { return float_literal<float>(static_cast<uint32_t>(bits)); }
std::string f64_literal(uint64_t bits) { return float_literal<double>(bits); }

Attribute reference(ir::Space space, uint32_t index) { return {keyword(space), index}; }

std::vector<Attribute> immediates_of(const ir::Instr& instr, const ir::Code& code,
                                     const ir::Describer& describe) {
  std::vector<Attribute> out;
  ir::for_each_reference(instr, code, [&]<class Reference>(Reference target) {
    if constexpr (std::is_same_v<Reference, ir::ValType>) {
      add(out, "valtype", describe.type(target));
    } else {
      add(out, keyword(Reference::kSpace), target.value);
    }
  });
  add_numbers(out, instr, code);
  return out;
}

}  // namespace watc::emit
