#include "assembler/binary/object.h"

#include <algorithm>
#include <set>

#include "assembler/ir/addresses.h"
#include "assembler/ir/build.h"

namespace watc::binary {
namespace {

using namespace ir::build;  // NOLINT(google-build-using-namespace): it is this file's vocabulary
using ir::Instr;
using ir::Op;
using ir::Space;

// The priorities of constructors. Those of C come after 100, and by default last.
constexpr uint32_t kBeforeAll = 0;
constexpr uint32_t kBeforeC = 1;
constexpr uint32_t kWithC = 65535;

// The locals of each constructor.
constexpr ir::LocalIdx kI32Local{0};
constexpr ir::LocalIdx kI64Local{1};

class Lowering {
 public:
  Lowering(ir::Module& module, EncodedParts& parts, const Encoding& encoding)
      : module_(module),
        parts_(parts),
        encoding_(encoding),
        address_type_(module.memories.empty() ? ir::kI32 : module.memories[0].limits.address) {
    object_.data = std::move(parts.data_extents);
  }

  Object run() && {
    resolve_address_imports();
    forward_exports();
    guard_fixed_data();
    set_up_instance();
    if (const auto start = std::exchange(module_.start, {})) {
      ir::Code code = run_once();
      append(code, {with(Op::Call, &Instr::func, start->index)});
      add_constructor({{}, "__start_once", kWithC}, std::move(code));
    }
    declare_references();
    // Their section names functions by index, and the linker would copy it as it is.
    for (EncodedCode* code : parts_.code) code->hints.clear();
    return std::move(object_);
  }

 private:
  void resolve_address_imports() {
    const auto functions = ir::members_by_name(module_, Space::Func);
    const auto segments = ir::members_by_name(module_, Space::Data);
    for (const ir::Import& import : module_.imports) {
      const std::optional<Space> space = ir::addressed_space(import);
      if (!space) continue;
      Address address{*space, std::nullopt, import.name};
      const auto& members = space == Space::Func ? functions : segments;
      const auto found = members.find(import.name);
      // Fixed data has no symbol, so the linker will say that its name is undefined.
      if (found != members.end() && (space == Space::Func || !object_.data[found->second].address))
        address.index = found->second;
      object_.addresses.emplace(import.index, std::move(address));
    }
  }

  /// A linker exports a function under one name, and only if an object defines it.
  void forward_exports() {
    std::set<uint32_t> exported;
    for (ir::Export& entry : module_.exports) {
      if (entry.space != Space::Func || entry.index >= module_.count(Space::Func)) continue;
      const ir::TypeIdx type = module_.functions[entry.index].index;
      const ir::Signature* signature = module_.signature(type);
      const bool is_first =
          entry.index >= module_.import_count(Space::Func) && exported.insert(entry.index).second;
      if (is_first || signature == nullptr) continue;
      ir::Body body;
      for (uint32_t i = 0; i < signature->param_count; ++i)
        append(body.code, {with(Op::LocalGet, &Instr::local, {i})});
      append(body.code, {with(Op::Call, &Instr::func, {entry.index})});
      entry.index = add_function(type, std::move(body)).value;
    }
  }

  /// No relocation can make a link fail, so the program checks that the linker has put nothing
  /// where its fixed data goes.
  void guard_fixed_data() {
    uint64_t end = 0;
    for (const auto& [size, address] : object_.data) {
      if (address && size > 0) end = std::max(end, *address + size);
    }
    if (end == 0) return;
    const Op is_below = address_type_ == ir::kI64 ? Op::I64LtU : Op::I32LtU;
    ir::Code code;
    for (const char* bound : {"__global_base", "__stack_low"}) {
      append(code, {get_address({Space::Data, std::nullopt, bound}), number(address_type_, end),
                    plain(is_below), plain(Op::If), plain(Op::Unreachable), plain(Op::End)});
    }
    add_constructor({{}, "__fixed_data_must_be_below_global_base_and_stack", kBeforeAll, true},
                    std::move(code));
  }

  /// In the order of the spec's instantiation.
  void set_up_instance() {
    ir::Code steps;
    initialise_globals(steps);
    initialise_tables(steps);
    for (const ir::ElemSegment& segment : take_elem_segments()) {
      if (segment.mode == ir::SegmentMode::Active) fill_table(segment, steps);
    }
    copy_fixed_data(steps);
    if (steps.instrs.empty()) return;
    ir::Code code = run_once();
    code.instrs.append(steps.instrs.view());
    add_constructor({{}, "__set_up_instance", kBeforeC}, std::move(code));
    object_.sets_up_instance = true;
  }

  std::vector<ir::ElemSegment> take_elem_segments() {
    module_.definitions(Space::Elem).clear();
    const ir::DebugNames names = std::exchange(module_.debug_names, {});
    for (const ir::DebugNames::Entry& name : names.entries()) {
      if (name.symbol.space != Space::Elem) module_.debug_names.add(name.symbol, names.text(name));
    }
    return std::exchange(module_.elems, {});
  }

  void initialise_globals(ir::Code& code) {
    for (ir::GlobalIdx index{0}; index.value < module_.globals.size(); ++index.value) {
      ir::Global& global = module_.globals[index.value];
      if (!ir::needs_constructor(global)) continue;
      append_expression(std::exchange(global.init, default_value(global.type.type)), code);
      append(code, {set(index)});
      global.type.is_mutable = true;
    }
  }

  void initialise_tables(ir::Code& code) {
    for (ir::TableIdx index{0}; index.value < module_.tables.size(); ++index.value) {
      auto& [type, init] = module_.tables[index.value];
      if (init.instrs.empty()) continue;
      append(code, {number(type.limits.address, 0)});
      append_expression(std::exchange(init, {}), code);
      append(code, {number(type.limits.address, type.limits.min),
                    with(Op::TableFill, &Instr::table, index)});
    }
  }

  void fill_table(const ir::ElemSegment& segment, ir::Code& code) const {
    const ir::TableIdx table = segment.table.value_or(ir::TableIdx{0});
    if (table.value >= module_.tables.size()) return;
    const ir::ValType type = module_.tables[table.value].type.limits.address;
    const ir::LocalIdx offset = type == ir::kI64 ? kI64Local : kI32Local;
    append_expression(segment.offset, code);
    append(code, {with(Op::LocalSet, &Instr::local, offset)});
    std::span<const Instr> expressions = segment.expressions.instrs.view();
    for (size_t i = 0; i < segment.size(); ++i) {
      append(code, {with(Op::LocalGet, &Instr::local, offset), number(type, i),
                    plain(type == ir::kI64 ? Op::I64Add : Op::I32Add)});
      if (segment.expression_count) {
        take_expression(expressions, code);
      } else {
        append(code, {with(Op::RefFunc, &Instr::func, segment.functions[i].index)});
      }
      append(code, {with(Op::TableSet, &Instr::table, table)});
    }
  }

  void copy_fixed_data(ir::Code& code) {
    for (uint32_t index = 0; index < object_.data.size(); ++index) {
      const auto [size, address] = object_.data[index];
      if (!address || size == 0) continue;
      append(code, {number(address_type_, *address), get_address({Space::Data, index, {}}),
                    number(address_type_, size), plain(Op::MemoryCopy)});
    }
  }

  /// `ref.func` is valid only of a function that some segment or export names. The linked module's
  /// one segment holds the functions whose address is taken, so this takes it, in a constructor
  /// so that the linker keeps it.
  void declare_references() {
    ir::ElemSegment declaration;
    declaration.mode = ir::SegmentMode::Declarative;
    ir::Code code;
    append(code, {plain(Op::Return)});
    for (const uint32_t function : referenced_functions()) {
      declaration.functions.push_back({{function}, {}});
      append(code, {get_address({Space::Func, function, {}}), plain(Op::Drop)});
    }
    if (declaration.functions.empty()) return;
    add_constructor({{}, "__declare_references", kWithC}, std::move(code));
    // This keeps the object itself valid. LLVM reads no segment unless there is a table.
    define(Space::Elem, module_.elems, std::move(declaration));
    if (module_.tables.empty()) define(Space::Table, module_.tables, {{{}, ir::kFuncRef}, {}});
  }

  std::set<uint32_t> referenced_functions() const {
    std::set<uint32_t> functions;
    for (const EncodedCode* code : parts_.code) {
      for (const PlacedFunction& function : code->map.functions) {
        for (const auto [offset, space, index] : function.relocations.of(code->map.relocations)) {
          const uint8_t opcode = code->bytes[function.offset + offset - 1];
          if (space == Space::Func && opcode == ir::info(Op::RefFunc).opcode)
            functions.insert(index);
        }
      }
    }
    return functions;
  }

  /// Unless something else calls the constructors, the linker has every export call them first.
  ir::Code run_once() {
    const ir::GlobalIdx done = add_global(ir::kI32);
    ir::Code code;
    append(code, {get(done), with(Op::BrIf, &Instr::label, {0}), number(ir::kI32, 1), set(done)});
    return code;
  }

  /// The linker puts a global of its own in the place of this one.
  Instr get_address(Address address) {
    const ir::GlobalIdx global = add_global(address_type_);
    object_.addresses.emplace(global.value, std::move(address));
    return get(global);
  }

  /// Adding at the end of its space leaves all other indices as they are.
  template <class Members>
  uint32_t define(Space space, Members& members, typename Members::value_type member) {
    members.push_back(std::move(member));
    module_.definitions(space).push_back({});
    return module_.count(space) - 1;
  }

  ir::GlobalIdx add_global(ir::ValType type) {
    return {define(Space::Global, module_.globals, {{type, true, {}}, default_value(type)})};
  }

  void add_constructor(Constructor function, ir::Code code) {
    if (object_.constructors.empty()) {
      ir::SubType type;
      type.composite = ir::Composite::Func;
      void_type_ = {define(Space::Type, module_.types, std::move(type))};
      module_.rec_groups.push_back({void_type_.value, 1, false, {}});
    }
    ir::Body body;
    body.locals = {{ir::kI32, {}}, {ir::kI64, {}}};
    body.code = std::move(code);
    function.index = add_function(void_type_, std::move(body));
    object_.constructors.push_back(std::move(function));
  }

  ir::FuncIdx add_function(ir::TypeIdx type, ir::Body body) {
    body.function = {define(Space::Func, module_.functions, {type, {}})};
    append(body.code, {plain(Op::End)});
    FunctionEncoder encoder(encoding_);
    encoder.begin_function(body);
    encoder.encode(body.code);
    encoder.end_function();
    parts_.code.push_back(&object_.code.emplace_back(std::move(encoder).finish()));
    return body.function;
  }

  ir::Module& module_;
  EncodedParts& parts_;
  const Encoding& encoding_;
  ir::ValType address_type_;
  ir::TypeIdx void_type_{0};
  Object object_;
};

}  // namespace

Object lower_to_object(ir::Module& module, EncodedParts& parts, const Encoding& encoding) {
  return Lowering(module, parts, encoding).run();
}

}  // namespace watc::binary
