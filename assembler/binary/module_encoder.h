#pragma once

#include <string>
#include <vector>

#include "assembler/binary/code_encoder.h"
#include "assembler/ir/module.h"
#include "common/rope.h"

namespace watc::binary {

/// The function bodies and data segments of a module, already encoded, in order. The module's
/// encoder takes their bytes.
struct EncodedParts {
  Buffer<EncodedCode*, 2> code;
  Buffer<Rope*, 2> data;
  /// Only for an object.
  std::vector<DataExtent> data_extents;
};

/// A custom section that is not in the text.
struct AddedSection {
  AddedSection(std::string section_name, Bytes start) : name(std::move(section_name)) {
    payload.take(start);
  }

  std::string name;
  Rope payload;
};

/// Writes a module: first the sections of its text, then those that depend on their layout.
class ModuleEncoder {
 public:
  /// The module goes to `out`, which must be empty. `layout` is filled in if the encoding is
  /// traced.
  ModuleEncoder(const ir::Module& module, const Encoding& encoding, Layout& layout, Rope& out)
      : module_(module), encoding_(encoding), layout_(layout), rope_(out), out_(out.tail()) {}

  void put_sections(const EncodedParts& parts);
  void add(AddedSection section);
  /// Takes the bytes of `payload`.
  void add(const std::string& name, Bytes& payload);

 private:
  void put_section(ir::Section section, const EncodedParts& parts);
  template <class Items, class PutItem>
  void put_items(ir::Section section, const Items& items, PutItem put_item);
  void put_types();
  void put_number(ir::Section section, uint32_t number);
  void put_header(ir::Section section, size_t size);
  void put_payload(ir::Section section);
  size_t start_entries(ir::Section section, uint32_t count, size_t size);
  void put_code(std::span<EncodedCode* const> runs);
  void put_data(std::span<Rope* const> runs);
  void put_customs(ir::Side side, ir::Section anchor);
  void put_custom(const ir::CustomSection& custom);
  void put_custom_header(const std::string& name, size_t payload_size);

  size_t offset() const { return rope_.size(); }
  /// Record that a part starts with the next byte of the output, or of `payload_`.
  void mark(Part::Kind kind, ir::Section section = ir::Section::First, uint32_t number = 0);
  void mark_in_payload(Part::Kind kind, uint32_t number = 0);

  const ir::Module& module_;
  Encoding encoding_;
  Layout& layout_;
  Rope& rope_;
  Bytes& out_;
  /// The section being written.
  Bytes payload_;
  std::vector<Part> payload_parts_;
  uint32_t section_count_ = 0;
};

}  // namespace watc::binary
