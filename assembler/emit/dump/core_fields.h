#pragma once

#include <unordered_map>

#include "assembler/emit/dump/fields.h"

namespace watc::emit {

/// Names the fields in the entries of the standard sections.
class CoreFields {
 public:
  explicit CoreFields(Fields& fields);

  /// What the section of `space` holds for one member. That of a function is its type.
  void member(ir::Space space);
  void import();
  void export_entry();
  void locals();
  /// `place` is what to add to the instruction's name.
  ir::Op instruction(std::string_view place = {});

 private:
  void heap_type(std::string_view label);
  void value_type(std::string_view label);
  void field_type(std::string_view label);
  void sub_type();
  void limits();
  void declared_type(ir::Space space);
  ir::Space extern_kind();
  uint64_t segment_header(ir::Space target);
  void elem_segment();
  void expression();

  void immediates(const ir::OpInfo& info);
  void block_type();
  void catch_clause();
  void memarg();

  Fields& in_;
  /// By prefix and opcode.
  std::unordered_map<uint32_t, ir::Op> ops_;
};

}  // namespace watc::emit
