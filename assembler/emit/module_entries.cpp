#include "assembler/emit/module_entries.h"

#include "assembler/emit/instruction_entries.h"
#include "assembler/text/segment_parser.h"

namespace watc::emit {
namespace {

using ir::Space;

std::string mode_word(ir::SegmentMode mode) {
  if (mode == ir::SegmentMode::Active) return "active";
  return mode == ir::SegmentMode::Passive ? "passive" : "declarative";
}

template <class Value>
void add(Entry& entry, std::string_view key, Value value) {
  entry.attributes.emplace_back(key, std::move(value));
}

}  // namespace

ModuleEntries::ModuleEntries(const Analysis& analysis)
    : module_(analysis.declarations().module),
      describe_(analysis.validation().describe),
      locator_(analysis.input().source),
      in_(analysis.input(), analysis.declarations(), {}, findings_, arena_,
          analysis.input().source.start()),
      parser_(in_),
      validator_(analysis.validation(), findings_.reporter) {}

Entry ModuleEntries::entry(std::string_view kind, Span span, std::vector<Attribute> attributes) {
  return {kind, locator_.locate(span.begin), {}, std::move(attributes)};
}

Entry ModuleEntries::import_entry(const ir::Import& import) {
  return entry(
      "import", import.span,
      {{"module", import.module}, {"name", import.name}, reference(import.space, import.index)});
}

Entry ModuleEntries::export_entry(const ir::Export& exported) {
  return entry("export", exported.span,
               {{"name", exported.name}, reference(exported.space, exported.index)});
}

Entry ModuleEntries::start_entry(const ir::Use<ir::FuncIdx>& start) {
  return entry("start", start.span, {reference(Space::Func, start.index.value)});
}

Entry ModuleEntries::rec_entry(const ir::RecGroup& group) {
  return entry("rec", group.span, {{"first", group.first}, {"count", group.count}});
}

Field ModuleEntries::member(Space space, uint32_t index) {
  const Span name = module_.definitions(space)[index].head;
  Field field{entry(keyword(space), name, {{"index", index}}), {}, {}};
  Entry& head = field.head;
  if (describe_.source()[name].starts_with('$')) add(head, "id", describe_.name(space, index));
  switch (space) {
    case Space::Type: add_type(head, module_.types[index]); break;
    case Space::Func: add_type_use(head, module_.functions[index].index); break;
    case Space::Tag: add_type_use(head, module_.tags[index].index); break;
    case Space::Table:
      add(head, "valtype", describe_.type(module_.tables[index].type.element));
      add_limits(head, module_.tables[index].type.limits);
      add_constants(field, module_.tables[index].init);
      break;
    case Space::Memory: {
      const ir::MemoryType& memory = module_.memories[index];
      add_limits(head, memory.limits);
      if (memory.shared) add(head, "shared", true);
      if (memory.page_size_log2) add(head, "pagesize", uint64_t{1} << *memory.page_size_log2);
      break;
    }
    case Space::Global:
      add(head, "valtype", describe_.type(module_.globals[index].type.type));
      add(head, "mutable", module_.globals[index].type.is_mutable);
      add_constants(field, module_.globals[index].init);
      break;
    case Space::Elem: add_elem(field, module_.elems[index]); break;
    case Space::Data: add_data(field, {index}); break;
    case Space::Local:
    case Space::Label:
    case Space::Field: break;
  }
  return field;
}

Field ModuleEntries::function(ir::FuncIdx index) {
  Field field = member(Space::Func, index.value);
  ir::Body body;
  parser_.begin_function(index, body);
  parser_.continue_function(body.code, SIZE_MAX);
  for (uint32_t i = 0; i < body.locals.size(); ++i) {
    const auto [type, span] = body.locals[i];
    Entry local = entry(i < body.param_count ? "param" : "local",
                        span.empty() ? module_.definition(index).head : span, {{"index", i}});
    if (const std::string_view name = describe_.source()[span]; name.starts_with('$'))
      add(local, "id", std::string(name));
    add(local, "valtype", describe_.type(type));
    field.locals.push_back(std::move(local));
  }
  validator_.begin_function(body);
  uint32_t depth = 0;
  for (const ir::Instr& instr : body.code.instrs) {
    validator_.check({&instr, 1}, body.code);
    Entry& line = field.code.emplace_back(instruction(instr, body.code));
    if (ir::closes_block(instr.op) && depth > 0) --depth;
    line.depth = ir::divides_block(instr.op) ? depth - 1 : depth;
    if (ir::opens_block(instr.op)) ++depth;
    if (!validator_.stack().frames().empty()) add(line, "stack", stack());
  }
  return field;
}

Entry ModuleEntries::instruction(const ir::Instr& instr, const ir::Code& code) {
  Entry result = entry(ir::info(instr.op).name, instr.span);
  result.immediates = immediates_of(instr, code, describe_);
  return result;
}

Words ModuleEntries::words(ir::Types types) const {
  Words result;
  for (const ir::ValType type : types) result.push_back(describe_.type(type));
  return result;
}

/// Only the top, so that a listing grows in step with its text.
Words ModuleEntries::stack() const {
  constexpr size_t kDeepest = 16;
  const auto operands = validator_.stack().operands();
  Words result;
  if (operands.size() > kDeepest || validator_.stack().frame().polymorphic)
    result.emplace_back("...");
  for (const validate::Operand& operand : operands.last(std::min(operands.size(), kDeepest)))
    result.push_back(describe_.type(operand.type));
  return result;
}

void ModuleEntries::add_constants(Field& field, const ir::Code& code) {
  for (const ir::Instr& instr : code.instrs) field.code.push_back(instruction(instr, code));
}

void ModuleEntries::add_type_use(Entry& entry, ir::TypeIdx type) const {
  add(entry, "type", type.value);
  if (const ir::Signature* signature = module_.signature(type)) {
    add(entry, "params", words(signature->params()));
    add(entry, "results", words(signature->results()));
  }
}

void ModuleEntries::add_type(Entry& entry, const ir::SubType& type) const {
  add(entry, "form", std::string(keyword(type.composite)));
  if (!type.is_final) add(entry, "final", false);
  if (!type.supertypes.empty()) add(entry, "supertype", type.supertypes.front().value);
  if (type.composite == ir::Composite::Func) {
    add(entry, "params", words(type.signature.params()));
    return add(entry, "results", words(type.signature.results()));
  }
  Words fields;
  for (const ir::FieldType& field : type.fields) fields.push_back(describe_.type(field));
  add(entry, "fields", std::move(fields));
}

void ModuleEntries::add_limits(Entry& entry, const ir::Limits& limits) const {
  add(entry, "address", describe_.type(limits.address));
  add(entry, "min", limits.min);
  if (limits.max) add(entry, "max", *limits.max);
}

void ModuleEntries::add_elem(Field& field, const ir::ElemSegment& segment) {
  add(field.head, "mode", mode_word(segment.mode));
  if (segment.mode == ir::SegmentMode::Active)
    add(field.head, "table", segment.table.value_or(ir::TableIdx{0}).value);
  add(field.head, "valtype", describe_.type(segment.type));
  add(field.head, "count", segment.size());
  add_constants(field, segment.offset);
  add_constants(field, segment.expressions);
  for (const auto& [function, span] : segment.functions)
    field.code.emplace_back(entry("item", span)).immediates = {
        reference(Space::Func, function.value)};
}

void ModuleEntries::add_data(Field& field, ir::DataIdx index) {
  ir::DataSegment segment;
  text::parse_data_segment(in_, parser_, index, segment);
  add(field.head, "mode", mode_word(segment.mode));
  if (segment.mode == ir::SegmentMode::Active) add(field.head, "memory", segment.memory.value);
  add(field.head, "size", segment.bytes.size());
  add_constants(field, segment.offset);
}

}  // namespace watc::emit
