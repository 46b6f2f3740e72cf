#pragma once

#include "assembler/analysis.h"
#include "assembler/emit/entry.h"
#include "assembler/text/code_parser.h"
#include "assembler/validate/code_validator.h"
#include "common/locator.h"

namespace watc::emit {

/// Describes the parts of a module that has no errors. The assembler keeps no bodies or data, so
/// those are parsed and checked again.
class ModuleEntries {
 public:
  explicit ModuleEntries(const Analysis& analysis);

  /// A member of one of the module's index spaces, without the body if it is a function.
  Field member(ir::Space space, uint32_t index);
  /// A function that is not imported, with the types on the stack after each instruction.
  Field function(ir::FuncIdx index);
  Entry import_entry(const ir::Import& import);
  Entry export_entry(const ir::Export& exported);
  Entry start_entry(const ir::Use<ir::FuncIdx>& start);
  Entry rec_entry(const ir::RecGroup& group);

 private:
  Entry entry(std::string_view kind, Span span, std::vector<Attribute> attributes = {});
  Entry instruction(const ir::Instr& instr, const ir::Code& code);
  Words words(ir::Types types) const;
  Words stack() const;
  void add_constants(Field& field, const ir::Code& code);
  void add_type_use(Entry& entry, ir::TypeIdx type) const;
  void add_type(Entry& entry, const ir::SubType& type) const;
  void add_limits(Entry& entry, const ir::Limits& limits) const;
  void add_elem(Field& field, const ir::ElemSegment& segment);
  void add_data(Field& field, ir::DataIdx index);

  const ir::Module& module_;
  const ir::Describer& describe_;
  Locator locator_;
  text::Findings findings_;
  text::NameArena arena_;
  text::Context in_;
  text::CodeParser parser_;
  validate::CodeValidator validator_;
};

}  // namespace watc::emit
