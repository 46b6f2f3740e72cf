#include "assembler/binary/module_encoder.h"

#include <algorithm>
#include <array>

#include "assembler/binary/codes.h"
#include "assembler/binary/metadata_sections.h"
#include "assembler/binary/type_encoder.h"

namespace watc::binary {
namespace {

using ir::Section;
using ir::Space;
using Kind = Part::Kind;

constexpr std::array<uint8_t, 4> kMagic{0, 'a', 's', 'm'};
constexpr std::array<uint8_t, 4> kVersion{1, 0, 0, 0};
constexpr uint8_t kCustomSectionId = 0;
constexpr uint8_t kRec = 0x4E;
constexpr uint8_t kExceptionAttribute = 0;

uint8_t id_of(Section section) {
  // In the order of ir::Section, from Type on.
  static constexpr std::array<uint8_t, 13> kIds{1, 2, 3, 4, 5, 13, 6, 7, 8, 9, 12, 10, 11};
  return kIds[static_cast<size_t>(section) - 1];
}

/// The spaces that can be imported and exported are numbered as in the binary format.
uint8_t extern_kind(Space space) { return static_cast<uint8_t>(space); }

void put_tag(Bytes& out, ir::TypeIdx type) {
  out.push_back(kExceptionAttribute);
  put(out, type);
}

void put_import(Bytes& out, const ir::Import& import, const ir::Module& module) {
  put_name(out, import.module);
  put_name(out, import.name);
  out.push_back(extern_kind(import.space));
  if (import.space == Space::Func) put(out, module.functions[import.index].index);
  if (import.space == Space::Table) put(out, module.tables[import.index].type);
  if (import.space == Space::Memory) put(out, module.memories[import.index]);
  if (import.space == Space::Global) put(out, module.globals[import.index].type);
  if (import.space == Space::Tag) put_tag(out, module.tags[import.index].index);
}

void put_export(Bytes& out, const ir::Export& exported) {
  put_name(out, exported.name);
  out.push_back(extern_kind(exported.space));
  put_unsigned(out, exported.index);
}

void put_table(Bytes& out, const ir::Table& table) {
  if (!table.init.instrs.empty()) out.append(kTableWithInit);
  put(out, table.type);
  put(out, table.init);
}

void put_global(Bytes& out, const ir::Global& global) {
  put(out, global.type);
  put(out, global.init);
}

void put_elem(Bytes& out, const ir::ElemSegment& segment, ir::FeatureSet features) {
  constexpr uint8_t kFunctionElements = 0;
  const bool active = segment.mode == ir::SegmentMode::Active;
  const bool has_expressions = segment.expression_count.has_value();
  // An engine from before bulk memory reads the flags as the index of its one table.
  const bool names_table = segment.table && features.has(ir::Feature::BulkMemory);
  // The short form implies table 0 and a type.
  const bool is_short =
      active && !names_table && (!has_expressions || segment.type == ir::kFuncRef);
  const bool second_flag = active ? !is_short : segment.mode == ir::SegmentMode::Declarative;
  put_unsigned(out, (active ? 0 : kNotActive) | (second_flag ? kTargetOrDeclare : 0) |
                        (has_expressions ? kExpressions : 0));
  if (active && !is_short) put(out, segment.table.value_or(ir::TableIdx{0}));
  put(out, segment.offset);
  if (!is_short) has_expressions ? put(out, segment.type) : out.push_back(kFunctionElements);
  put_unsigned(out, segment.size());
  for (const auto& function : segment.functions) put(out, function.index);
  put(out, segment.expressions);
}

}  // namespace

void ModuleEncoder::put_sections(const EncodedParts& parts) {
  mark(Kind::Magic);
  out_.append(kMagic);
  mark(Kind::Version);
  out_.append(kVersion);
  // Unrolled, the switch on the section folds away, which a small module notices.
#pragma GCC unroll 16
  for (auto number = static_cast<uint8_t>(Section::First);
       number <= static_cast<uint8_t>(Section::Last); ++number) {
    const auto section = static_cast<Section>(number);
    put_customs(ir::Side::Before, section);
    put_section(section, parts);
    put_customs(ir::Side::After, section);
  }
}

void ModuleEncoder::add(AddedSection section) {
  put_custom_header(section.name, section.payload.size());
  rope_.take(section.payload);
}

void ModuleEncoder::add(const std::string& name, Bytes& payload) {
  put_custom_header(name, payload.size());
  rope_.take(payload);
}

template <class Items, class PutItem>
void ModuleEncoder::put_items(Section section, const Items& items, PutItem put_item) {
  if (items.empty()) return;
  mark_in_payload(Kind::Count, static_cast<uint32_t>(items.size()));
  uint32_t position = 0;
  put_vector(payload_, items, [&](const auto& item) {
    mark_in_payload(Kind::Item, position++);
    put_item(payload_, item);
  });
  put_payload(section);
}

[[gnu::always_inline]] inline void ModuleEncoder::put_section(Section section,
                                                              const EncodedParts& parts) {
  const auto defined = [&](const auto& all, Space space) {
    return std::span(all).subspan(module_.import_count(space));
  };
  switch (section) {
    case Section::First:
    case Section::Last: return;
    case Section::Type: return put_types();
    case Section::Import:
      return put_items(section, module_.imports,
                       [&](Bytes& out, const auto& import) { put_import(out, import, module_); });
    case Section::Func:
      return put_items(section, defined(module_.functions, Space::Func),
                       [](Bytes& out, const auto& type) { put(out, type.index); });
    case Section::Table:
      return put_items(section, defined(module_.tables, Space::Table), put_table);
    case Section::Memory:
      return put_items(section, defined(module_.memories, Space::Memory),
                       [](Bytes& out, const auto& memory) { put(out, memory); });
    case Section::Tag:
      return put_items(section, defined(module_.tags, Space::Tag),
                       [](Bytes& out, const auto& type) { put_tag(out, type.index); });
    case Section::Global:
      return put_items(section, defined(module_.globals, Space::Global), put_global);
    case Section::Export: return put_items(section, module_.exports, put_export);
    case Section::Start:
      if (module_.start) put_number(section, module_.start->index.value);
      return;
    case Section::Elem:
      return put_items(section, module_.elems, [&](Bytes& out, const auto& segment) {
        put_elem(out, segment, encoding_.features);
      });
    case Section::DataCount:
      if (std::ranges::any_of(parts.code, &EncodedCode::needs_data_count))
        put_number(section, module_.count(Space::Data));
      return;
    case Section::Code: return put_code(parts.code);
    case Section::Data: return put_data(parts.data);
  }
}

void ModuleEncoder::put_types() {
  if (module_.rec_groups.empty()) return;
  mark_in_payload(Kind::Count, static_cast<uint32_t>(module_.rec_groups.size()));
  put_vector(payload_, module_.rec_groups, [&](const ir::RecGroup& group) {
    if (group.is_explicit) {
      mark_in_payload(Kind::RecGroup, group.count);
      payload_.push_back(kRec);
      put_unsigned(payload_, group.count);
    }
    for (uint32_t type = group.first; type < group.first + group.count; ++type) {
      mark_in_payload(Kind::Item, type);
      put(payload_, module_.types[type]);
    }
  });
  put_payload(Section::Type);
}

void ModuleEncoder::put_number(Section section, uint32_t number) {
  mark_in_payload(Kind::Item);
  put_unsigned(payload_, number);
  put_payload(section);
}

void ModuleEncoder::put_header(Section section, size_t size) {
  ++section_count_;
  mark(Kind::SectionId, section);
  out_.push_back(id_of(section));
  mark(Kind::SectionSize, section, static_cast<uint32_t>(size));
  put_size(out_, size, encoding_);
}

void ModuleEncoder::put_payload(Section section) {
  put_header(section, payload_.size());
  for (const Part& part : payload_parts_)
    layout_.parts.push_back({offset() + part.offset, part.kind, section, part.number});
  out_.append(payload_.view());
  payload_.clear();
  payload_parts_.clear();
}

/// Starts a section whose entries are already encoded, in `size` bytes. Returns where its payload
/// starts.
size_t ModuleEncoder::start_entries(Section section, uint32_t count, size_t size) {
  put_header(section, leb128::unsigned_size(count) + size);
  const size_t start = offset();
  mark(Kind::Count, section, count);
  put_unsigned(out_, count);
  mark(Kind::Entries, section);
  return start;
}

void ModuleEncoder::put_code(std::span<EncodedCode* const> runs) {
  if (runs.empty()) return;
  if (const auto hints = branch_hint_section(runs)) put_custom(*hints);
  size_t size = 0;
  for (const EncodedCode* run : runs) size += run->bytes.size();
  layout_.code_section = section_count_;
  layout_.code_offset = start_entries(
      Section::Code, module_.count(Space::Func) - module_.import_count(Space::Func), size);
  for (EncodedCode* run : runs) {
    run->map.start = static_cast<uint32_t>(offset() - layout_.code_offset);
    if (!run->map.functions.empty()) layout_.code.push_back(std::move(run->map));
    rope_.take(run->bytes);
  }
}

void ModuleEncoder::put_data(std::span<Rope* const> runs) {
  if (runs.empty()) return;
  size_t size = 0;
  for (const Rope* run : runs) size += run->size();
  start_entries(Section::Data, module_.count(Space::Data), size);
  for (Rope* run : runs) rope_.take(*run);
}

void ModuleEncoder::put_customs(ir::Side side, Section anchor) {
  for (const ir::CustomSection& custom : module_.customs) {
    if (custom.side == side && custom.anchor == anchor) put_custom(custom);
  }
}

void ModuleEncoder::put_custom(const ir::CustomSection& custom) {
  put_custom_header(custom.name, custom.payload.size());
  out_.append(custom.payload.view());
}

void ModuleEncoder::put_custom_header(const std::string& name, size_t payload_size) {
  const size_t size = leb128::unsigned_size(name.size()) + name.size() + payload_size;
  ++section_count_;
  mark(Kind::CustomId);
  out_.push_back(kCustomSectionId);
  mark(Kind::SectionSize, Section::First, static_cast<uint32_t>(size));
  put_size(out_, size, encoding_);
  mark(Kind::CustomName, Section::First, static_cast<uint32_t>(name.size()));
  put_name(out_, name);
  mark(Kind::CustomPayload);
}

void ModuleEncoder::mark(Kind kind, Section section, uint32_t number) {
  if (encoding_.traced) layout_.parts.push_back({offset(), kind, section, number});
}

void ModuleEncoder::mark_in_payload(Kind kind, uint32_t number) {
  if (encoding_.traced) payload_parts_.push_back({payload_.size(), kind, Section::First, number});
}

}  // namespace watc::binary
