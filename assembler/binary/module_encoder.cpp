#include "assembler/binary/module_encoder.h"

#include <algorithm>
#include <array>

#include "assembler/binary/metadata_sections.h"
#include "assembler/binary/type_encoder.h"

namespace watc::binary {
namespace {

using ir::Section;
using ir::Space;

constexpr std::array<uint8_t, 8> kPreamble{0, 'a', 's', 'm', 1, 0, 0, 0};
constexpr uint8_t kCustomSectionId = 0;
constexpr uint8_t kRec = 0x4E;
constexpr std::array<uint8_t, 2> kTableWithInit{0x40, 0};
constexpr uint8_t kExceptionAttribute = 0;

uint8_t id_of(Section section) {
  // In the order of ir::Section, from Type on.
  constexpr std::array<uint8_t, 13> kIds{1, 2, 3, 4, 5, 13, 6, 7, 8, 9, 12, 10, 11};
  return kIds[static_cast<size_t>(section) - 1];
}

/// The spaces that can be imported and exported are numbered as in the binary format.
uint8_t extern_kind(Space space) { return static_cast<uint8_t>(space); }

class ModuleEncoder {
 public:
  ModuleEncoder(const ir::Module& module, EncodedParts parts)
      : module_(module), parts_(std::move(parts)) {}

  Rope encode() && {
    out_.append(kPreamble);
    for (auto number = static_cast<uint8_t>(Section::First);
         number <= static_cast<uint8_t>(Section::Last); ++number) {
      const auto section = static_cast<Section>(number);
      put_customs(ir::Side::Before, section);
      put_section(section);
      put_customs(ir::Side::After, section);
    }
    if (const auto names = name_section(module_)) put_custom(*names);
    rope_.append(std::move(out_));
    return std::move(rope_);
  }

 private:
  void put_section(Section section) {
    switch (section) {
      case Section::First:
      case Section::Last: return;
      case Section::Type:
        return put_items(section, module_.rec_groups,
                         [&](const auto& group) { put_rec_group(group); });
      case Section::Import:
        return put_items(section, module_.imports, [&](const auto& import) { put_import(import); });
      case Section::Func:
        return put_items(section, defined(module_.functions, Space::Func),
                         [&](const auto& type) { put(payload_, type.index); });
      case Section::Table:
        return put_items(section, defined(module_.tables, Space::Table),
                         [&](const auto& table) { put_table(table); });
      case Section::Memory:
        return put_items(section, defined(module_.memories, Space::Memory),
                         [&](const auto& memory) { put(payload_, memory); });
      case Section::Tag:
        return put_items(section, defined(module_.tags, Space::Tag),
                         [&](const auto& type) { put_tag(type.index); });
      case Section::Global:
        return put_items(section, defined(module_.globals, Space::Global),
                         [&](const ir::Global& global) {
                           put(payload_, global.type);
                           put(payload_, global.init);
                         });
      case Section::Export:
        return put_items(section, module_.exports, [&](const ir::Export& exported) {
          put_name(payload_, exported.name);
          payload_.push_back(extern_kind(exported.space));
          put_unsigned(payload_, exported.index);
        });
      case Section::Start:
        if (module_.start) put_number(section, module_.start->index.value);
        return;
      case Section::Elem:
        return put_items(section, module_.elems, [&](const auto& segment) { put_elem(segment); });
      case Section::DataCount:
        if (std::ranges::any_of(parts_.code, &EncodedCode::needs_data_count))
          put_number(section, module_.count(Space::Data));
        return;
      case Section::Code: return put_code();
      case Section::Data:
        return put_encoded(section, module_.count(Space::Data), std::move(parts_.data));
    }
  }

  template <class T>
  std::span<const T> defined(const std::vector<T>& all, Space space) const {
    return std::span(all).subspan(module_.import_count(space));
  }

  void put_payload(uint8_t id) {
    out_.push_back(id);
    put_sized(out_, payload_.view());
    payload_.clear();
  }

  template <class Items, class PutItem>
  void put_items(Section section, const Items& items, PutItem put_item) {
    if (items.empty()) return;
    put_vector(payload_, items, put_item);
    put_payload(id_of(section));
  }

  void put_number(Section section, uint32_t number) {
    put_unsigned(payload_, number);
    put_payload(id_of(section));
  }

  /// A section whose entries join the output as they are.
  void put_encoded(Section section, uint32_t count, std::vector<Bytes> pieces) {
    if (count == 0) return;
    size_t size = leb128::unsigned_size(count);
    for (const Bytes& piece : pieces) size += piece.size();
    out_.push_back(id_of(section));
    put_unsigned(out_, size);
    put_unsigned(out_, count);
    rope_.append(std::exchange(out_, {}));
    for (Bytes& piece : pieces) rope_.append(std::move(piece));
  }

  void put_code() {
    if (const auto hints = branch_hint_section(parts_.code)) put_custom(*hints);
    std::vector<Bytes> pieces;
    pieces.reserve(parts_.code.size());
    for (EncodedCode& code : parts_.code) pieces.push_back(std::move(code.bytes));
    put_encoded(Section::Code, module_.count(Space::Func) - module_.import_count(Space::Func),
                std::move(pieces));
  }

  void put_customs(ir::Side side, Section anchor) {
    for (const ir::CustomSection& custom : module_.customs) {
      if (custom.side == side && custom.anchor == anchor) put_custom(custom);
    }
  }

  void put_custom(const ir::CustomSection& custom) {
    out_.push_back(kCustomSectionId);
    put_unsigned(out_, leb128::unsigned_size(custom.name.size()) + custom.name.size() +
                           custom.payload.size());
    put_name(out_, custom.name);
    out_.append(custom.payload.view());
  }

  void put_rec_group(const ir::RecGroup& group) {
    if (group.is_explicit) {
      payload_.push_back(kRec);
      put_unsigned(payload_, group.count);
    }
    for (uint32_t i = 0; i < group.count; ++i) put(payload_, module_.types[group.first + i]);
  }

  void put_import(const ir::Import& import) {
    put_name(payload_, import.module);
    put_name(payload_, import.name);
    payload_.push_back(extern_kind(import.space));
    if (import.space == Space::Func) put(payload_, module_.functions[import.index].index);
    if (import.space == Space::Table) put(payload_, module_.tables[import.index].type);
    if (import.space == Space::Memory) put(payload_, module_.memories[import.index]);
    if (import.space == Space::Global) put(payload_, module_.globals[import.index].type);
    if (import.space == Space::Tag) put_tag(module_.tags[import.index].index);
  }

  void put_tag(ir::TypeIdx type) {
    payload_.push_back(kExceptionAttribute);
    put(payload_, type);
  }

  void put_table(const ir::Table& table) {
    if (!table.init.instrs.empty()) payload_.append(kTableWithInit);
    put(payload_, table.type);
    put(payload_, table.init);
  }

  void put_elem(const ir::ElemSegment& segment) {
    constexpr unsigned kNotActive = 1;
    constexpr unsigned kTableOrDeclare = 2;
    constexpr unsigned kExpressions = 4;
    constexpr uint8_t kFunctionElements = 0;
    const bool active = segment.mode == ir::SegmentMode::Active;
    const bool has_expressions = segment.expression_count.has_value();
    // The short form implies table 0 and a type.
    const bool is_short =
        active && !segment.table && (!has_expressions || segment.type == ir::kFuncRef);
    const bool second_flag = active ? !is_short : segment.mode == ir::SegmentMode::Declarative;
    put_unsigned(payload_, (active ? 0 : kNotActive) | (second_flag ? kTableOrDeclare : 0) |
                               (has_expressions ? kExpressions : 0));
    if (active && !is_short) put(payload_, segment.table.value_or(ir::TableIdx{0}));
    put(payload_, segment.offset);
    if (!is_short)
      has_expressions ? put(payload_, segment.type) : payload_.push_back(kFunctionElements);
    put_unsigned(payload_, segment.size());
    for (const auto& function : segment.functions) put(payload_, function.index);
    put(payload_, segment.expressions);
  }

  const ir::Module& module_;
  EncodedParts parts_;
  Rope rope_;
  /// What follows `rope_`.
  Bytes out_;
  /// The section being written.
  Bytes payload_;
};

}  // namespace

Rope encode_module(const ir::Module& module, EncodedParts parts) {
  return ModuleEncoder(module, std::move(parts)).encode();
}

}  // namespace watc::binary
