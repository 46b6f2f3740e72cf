#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "common/message.h"
#include "tools/lsp/describe.h"

namespace watc::lsp {
namespace {

using ir::Op;
using Words = std::vector<std::string>;

/// Of the operands in one list.
constexpr size_t kMostShown = 16;

std::string bracketed(const Words& words) {
  std::string text = "[";
  for (const std::string& word : words) text.append(text.size() > 1 ? " " : "").append(word);
  return std::move(text) + "]";
}

Words type_names(const Snapshot& snapshot, ir::Types types) {
  Words names;
  for (const ir::ValType type : types) names.push_back(snapshot.describe().type(type));
  return names;
}

template <class Unsigned>
std::string integer_text(int64_t value) {
  const auto bits = static_cast<Unsigned>(value);
  return value < 0 ? fmt::format("{}, unsigned {}, {:#x}", value, bits, bits)
                   : fmt::format("{}, {:#x}", value, bits);
}

template <class Float, class Bits>
std::string float_text(Bits bits) {
  return fmt::format("{}, bits {:#0{}x}", std::bit_cast<Float>(bits), bits, 2 + 2 * sizeof bits);
}

/// Fills in the variables of the spec's notation.
class EffectFiller {
 public:
  EffectFiller(const Snapshot& snapshot, Op op) : snapshot_(snapshot), effect_(effect(op)) {}

  void set(std::string_view variable, const Words& value) {
    for (Words* side : {&effect_.takes, &effect_.leaves}) {
      Words filled;
      for (std::string& word : *side) {
        if (word == variable) {
          filled.insert(filled.end(), value.begin(), value.end());
        } else {
          filled.push_back(std::move(word));
        }
      }
      *side = std::move(filled);
    }
  }
  void set(std::string_view variable, ir::Types types) {
    set(variable, type_names(snapshot_, types));
  }
  void set(std::string_view variable, ir::ValType type) {
    if (!type.poisoned()) set(variable, ir::Types(&type, 1));
  }

  void set_variable(ir::Symbol symbol) {
    if (snapshot_.definition(symbol)) set("t", value_type(snapshot_, symbol).unpacked());
  }

  void set_signature(ir::TypeIdx type) {
    if (const ir::Signature* signature = snapshot_.module().signature(type)) {
      set("t1*", signature->params());
      set("t2*", signature->results());
    }
  }

  void set_callee(ir::FuncIdx callee) {
    if (!snapshot_.definition(ir::symbol(callee))) return;
    const FunctionView header(snapshot_.analysis(), callee, FunctionView::Depth::Header);
    const ir::Body& body = header.body();
    Words params;
    for (const ir::Local& param : std::span(body.locals).first(body.param_count)) {
      const std::string_view name = snapshot_.name_in(param.span);
      params.push_back(
          message("{}{}{}", name, name.empty() ? "" : ":", snapshot_.describe().type(param.type)));
    }
    set("t1*", params);
    set_signature(body.type);
    if (!body.type.poisoned()) set("(ref x)", ir::ref(body.type));
  }

  void set_block_type(const ir::BlockType& type) {
    if (type.form == ir::BlockType::Form::Index) return set_signature(type.index);
    set("t1*", ir::Types());
    set("t2*", ir::Types(&type.value, type.form == ir::BlockType::Form::Value ? 1 : 0));
  }

  /// The rest of the stack, which a jump leaves behind, is no operand of it.
  void set_handed_on(std::optional<ir::Types> types) {
    if (!types) return;
    set("t1*", ir::Types());
    set("t*", *types);
  }

  void set_tag(ir::TagIdx tag) {
    const ir::Module& module = snapshot_.module();
    if (tag.value >= module.tags.size()) return;
    if (const ir::Signature* signature = module.signature(module.tags[tag.value].index))
      set_handed_on(signature->params());
  }

  void set_type(ir::TypeIdx index) {
    if (index.value >= snapshot_.module().types.size()) return;
    set("(ref x)", ir::ref(index));
    set("(ref null x)", ir::ref_null(index));
    set_signature(index);
    std::vector<ir::ValType> fields;
    for (const ir::FieldType& field : snapshot_.module().types[index.value].fields)
      fields.push_back(field.type.unpacked());
    if (snapshot_.module().types[index.value].composite == ir::Composite::Struct) set("t*", fields);
    if (fields.size() == 1) set("t", fields.front());
  }

  /// A long array keeps its `t*`.
  void set_fixed_array(ir::ArrayFixed array) {
    if (array.length <= kMostShown) set("t*", Words(array.length, "t"));
    set_type(array.type);
  }

  /// Poison if there is no such memory or table.
  ir::ValType address(ir::MemIdx memory) const {
    const auto& memories = snapshot_.module().memories;
    return memory.value < memories.size() ? memories[memory.value].limits.address : ir::kPoison;
  }
  ir::ValType address(ir::TableIdx table) const {
    const auto& tables = snapshot_.module().tables;
    return table.value < tables.size() ? tables[table.value].type.limits.address : ir::kPoison;
  }

  void set_memory(ir::MemIdx memory) { set("at", address(memory)); }

  void set_table(ir::TableIdx table) {
    set("at", address(table));
    set_variable(ir::symbol(table));
  }

  /// The length has the narrower of the two address types.
  template <class Idx>
  void set_copy(ir::Transfer<Idx, Idx> copy) {
    set("at1", address(copy.to));
    set("at2", address(copy.from));
    set("at", address(copy.to) == ir::kI32 ? ir::kI32 : address(copy.from));
  }

  Effect finish() && { return std::move(effect_); }

 private:
  const Snapshot& snapshot_;
  Effect effect_;
};

}  // namespace

std::string Effect::text() const { return bracketed(takes) + " -> " + bracketed(leaves); }

Effect effect(Op op) {
  Effect result;
  Words* side = &result.takes;
  for (std::string_view rest = ir::info(op).signature; !rest.empty();) {
    const std::string_view word =
        rest.substr(0, rest[0] == '(' ? rest.find(')') + 1 : rest.find(' '));
    rest.remove_prefix(std::min(rest.size(), word.size() + 1));
    if (word == "->") {
      side = &result.leaves;
    } else {
      side->emplace_back(word);
    }
  }
  return result;
}

Effect effect(const Snapshot& snapshot, const ir::Instr& instr, ir::FuncIdx function) {
  using ir::Immediate;
  EffectFiller filler(snapshot, instr.op);
  const FunctionView& view = snapshot.function(function);
  if (instr.op == Op::Br || instr.op == Op::BrIf)
    filler.set_handed_on(view.label_types(instr.label, instr.span.begin));
  // Outside every block, the only label is the function's.
  if (instr.op == Op::Return) filler.set_handed_on(view.label_types({0}, 0));
  switch (ir::info(instr.op).immediate) {
    case Immediate::Labels:
      if (const auto labels = instr.labels.of(view.body().code.labels); !labels.empty())
        filler.set_handed_on(view.label_types(labels.back(), instr.span.begin));
      break;
    case Immediate::Local:
      filler.set_variable({ir::Space::Local, function.value, instr.local.value});
      break;
    case Immediate::Global: filler.set_variable(ir::symbol(instr.global)); break;
    case Immediate::Func: filler.set_callee(instr.func); break;
    case Immediate::Tag: filler.set_tag(instr.tag); break;
    case Immediate::Type: filler.set_type(instr.type); break;
    case Immediate::Table: filler.set_table(instr.table); break;
    case Immediate::Memory: filler.set_memory(instr.memory); break;
    case Immediate::MemArg:
    case Immediate::MemArgLane: filler.set_memory(instr.memarg.memory); break;
    case Immediate::Block:
    case Immediate::TryTable: filler.set_block_type(instr.block.type); break;
    case Immediate::IndirectCall:
      filler.set_signature(instr.indirect.type);
      filler.set_table(instr.indirect.table);
      break;
    case Immediate::Field:
      filler.set_variable({ir::Space::Field, instr.field.type.value, instr.field.field.value});
      filler.set_type(instr.field.type);
      break;
    case Immediate::HeapType: filler.set("(ref null ht)", instr.ref_type); break;
    case Immediate::RefType: filler.set("rt", instr.ref_type); break;
    case Immediate::ArrayFixed: filler.set_fixed_array(instr.array_fixed); break;
    case Immediate::ArrayData: filler.set_type(instr.array_data.to); break;
    case Immediate::ArrayElem: filler.set_type(instr.array_elem.to); break;
    case Immediate::ArrayCopy:
      filler.set_type(instr.array_copy.to);
      if (!instr.array_copy.from.poisoned())
        filler.set("(ref null y)", ir::ref_null(instr.array_copy.from));
      break;
    case Immediate::MemoryInit: filler.set_memory(instr.memory_init.to); break;
    case Immediate::TableInit: filler.set_table(instr.table_init.to); break;
    case Immediate::MemoryCopy: filler.set_copy(instr.memory_copy); break;
    case Immediate::TableCopy: filler.set_copy(instr.table_copy); break;
    default: break;
  }
  return std::move(filler).finish();
}

std::string constant_text(const ir::Instr& instr) {
  switch (instr.op) {
    case Op::I32Const: return integer_text<uint32_t>(instr.integer);
    case Op::I64Const: return integer_text<uint64_t>(instr.integer);
    case Op::F32Const: return float_text<float>(static_cast<uint32_t>(instr.float_bits));
    case Op::F64Const: return float_text<double>(instr.float_bits);
    default: return {};
  }
}

std::string stack_text(const Snapshot& snapshot, const validate::OperandStack& stack) {
  const auto all = stack.operands();
  Words words;
  if (stack.frame().polymorphic || all.size() > kMostShown) words.emplace_back("...");
  for (const validate::Operand& operand : all.last(std::min(all.size(), kMostShown)))
    words.push_back(snapshot.describe().type(operand.type));
  return bracketed(words);
}

}  // namespace watc::lsp
