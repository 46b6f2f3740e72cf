#include "assembler/validate/relocatable.h"

#include <algorithm>
#include <set>

#include "assembler/diagnostics/catalog.h"
#include "assembler/ir/addresses.h"
#include "assembler/ir/references.h"

namespace watc::validate {
namespace {

using ir::Op;
using ir::Space;

constexpr ir::ValType kExnRef = ir::ref_null(ir::AbstractHeap::Exn);
constexpr std::string_view kOneSymbol = "a name stands for one symbol";
constexpr std::string_view kNoGcTypes = "the linker knows only plain function types";

/// Linkers write all other types wrongly.
bool is_known_to_linkers(ir::ValType type) {
  return !type.is_ref() || type == ir::kFuncRef || type == ir::ref_null(ir::AbstractHeap::Extern) ||
         type == kExnRef;
}

}  // namespace

RelocatableChecker::RelocatableChecker(const Context& context, ir::FeatureSet features,
                                       Reporter& reporter)
    : module_(context.module),
      describe_(context.describe),
      features_(features),
      reporter_(reporter) {
  for (const ir::Import& import : module_.imports) {
    if (import.space == Space::Global)
      is_address_.push_back(ir::addressed_space(import).has_value());
  }
}

Report& RelocatableChecker::refuse(Span span, std::string_view what, std::string_view why) {
  return reporter_.report(diag::kNotRelocatable, span, what, why);
}

/// For the instructions that do a segment's work in an object.
void RelocatableChecker::require(ir::Feature feature, Span span, std::string_view what) {
  if (features_.has(feature)) return;
  reporter_.report(diag::kFeatureDisabled, span, message("in a relocatable object, {}", what),
                   ir::name(feature), ir::name(feature));
}

void RelocatableChecker::check_declarations() {
  check_types();
  check_globals();
  check_elem_segments();
  check_imports();
  check_address_imports();
  check_exports();
}

void RelocatableChecker::check_types() {
  for (const ir::RecGroup& group : module_.rec_groups) {
    if (group.is_explicit) {
      refuse(group.span, "a recursive group", kNoGcTypes).caused_by("types in an object");
      continue;
    }
    const ir::SubType& type = module_.types[group.first];
    const Span head = module_.definition(ir::TypeIdx{group.first}).head;
    if (type.composite == ir::Composite::Poison) continue;
    if (type.composite != ir::Composite::Func || !type.is_final || !type.supertypes.empty())
      refuse(head, "a struct, an array or a subtype", kNoGcTypes).caused_by("types in an object");
    for (const ir::ValType value : type.signature.types) check_declared_type(value, head);
  }
  for (ir::TableIdx index{0}; index.value < module_.tables.size(); ++index.value) {
    const ir::Table& table = module_.tables[index.value];
    const Span head = module_.definition(index).head;
    check_declared_type(table.type.element, head);
    check(table.init);
  }
}

void RelocatableChecker::check_declared_type(ir::ValType type, Span span) {
  if (is_known_to_linkers(type)) return;
  refuse(span, message("a signature, table or global with the type {}", describe_.type(type)),
         "the linker knows no references but funcref, externref and exnref")
      .caused_by("types in an object");
}

void RelocatableChecker::check_type_in_code(ir::ValType type, Span span) {
  if (!type.heap().is_index()) return;
  refuse(span, message("the type {}", describe_.type(type)),
         "no relocation mends the index in a reference type")
      .caused_by("types in an object");
}

void RelocatableChecker::check_globals() {
  for (const auto& [type, init] : module_.globals) {
    check_declared_type(type.type, type.span);
    if (init.instrs.empty()) continue;
    // wasm-ld writes no reference there but a null externref.
    if (type.type == ir::kV128 || type.type == ir::kFuncRef || type.type == kExnRef) {
      refuse(type.span, message("a global of the type {}", describe_.type(type.type)),
             "the linker cannot write its value")
          .advise(type.type.is_ref() ? "keep it in a table" : "keep it in a data segment");
    }
    check(init);
  }
}

void RelocatableChecker::check_elem_segments() {
  const auto tables = ir::members_by_name(module_, Space::Table);
  const auto linkers_table = tables.find("__indirect_function_table");
  for (ir::ElemIdx index{0}; index.value < module_.elems.size(); ++index.value) {
    const ir::ElemSegment& segment = module_.elems[index.value];
    if (segment.mode != ir::SegmentMode::Active) continue;
    const Span head = module_.definition(index).head;
    if (linkers_table != tables.end() &&
        linkers_table->second == segment.table.value_or(ir::TableIdx{0}).value) {
      refuse(head, "a segment for the linker's table", "the linker chooses where functions go")
          .advise(R"(import each function's place as a global from "GOT.func")");
    }
    require(ir::Feature::ReferenceTypes, head, "an element segment");
    check(segment.expressions);
  }
}

void RelocatableChecker::check_imports() {
  std::set<std::pair<std::string_view, std::string_view>> seen;
  for (const ir::Import& import : module_.imports) {
    if (import.space == Space::Memory || seen.emplace(import.module, import.name).second) continue;
    refuse(import.span, "a second import of one name", kOneSymbol).advise("use the first");
  }
}

void RelocatableChecker::check_address_imports() {
  const auto functions = ir::members_by_name(module_, Space::Func);
  const ir::ValType address =
      module_.memories.empty() ? ir::kI32 : module_.memories[0].limits.address;
  for (const ir::Import& import : module_.imports) {
    const std::optional<Space> space = ir::addressed_space(import);
    if (!space) continue;
    if (const ir::FieldType& type = module_.globals[import.index].type; type.type != address) {
      refuse(type.span, message("an address of the type {}", describe_.type(type.type)),
             message("those of its memory are {}", describe_.type(address)));
    } else if (space == Space::Func && !functions.contains(import.name)) {
      refuse(import.span, message("the address of {}", quoted(import.name)),
             "no function has that name")
          .advise("define the function, or import it");
    }
  }
}

void RelocatableChecker::check_exports() {
  std::set<std::string_view> import_names;
  for (const ir::Import& import : module_.imports) {
    if (import.space != Space::Memory && !ir::addressed_space(import))
      import_names.insert(import.name);
  }
  std::set<uint32_t> exported_tables;
  for (const auto& [name, space, index, span] : module_.exports) {
    if (space == Space::Memory) {
      if (name == "memory") continue;
      refuse(span, "this export", "the linker names the memory")
          .advise(message("leave it out, and link with --export-memory={}", quoted(name)));
    } else if (space != Space::Func && index < module_.import_count(space)) {
      refuse(span, "the export of this import", "an object exports only what it defines")
          .advise("leave it out");
    } else if (import_names.contains(name)) {
      refuse(span, "an export with the name of an import", kOneSymbol).advise("rename one");
    } else if (space == Space::Table && !exported_tables.insert(index).second) {
      refuse(span, "a second export of one table", "the linker keeps one name for each")
          .advise("leave it out");
    } else if (space == Space::Global && index < module_.globals.size() &&
               ir::needs_constructor(module_.globals[index])) {
      refuse(span, "the export of this global", "it would have no value until the constructors run")
          .advise("export a function that returns it");
    }
  }
}

void RelocatableChecker::check_data_segment(ir::DataIdx index, const ir::DataSegment& segment) {
  if (segment.mode != ir::SegmentMode::Active) return;
  const Span head = module_.definition(index).head;
  if (!ir::fixed_address(segment)) {
    refuse(head, "data at a computed address", "the linker may put other data there")
        .advise(R"(leave out the offset, and import the address of its name from "GOT.mem")");
  } else if (!segment.bytes.empty()) {
    require(ir::Feature::BulkMemory, head, "data at a fixed address");
    reporter_.report(diag::kFixedAddress, head).caused_by("fixed addresses");
  }
}

void RelocatableChecker::begin_function(const ir::Body& body) {
  for (const ir::Local& local : std::span(body.locals).subspan(body.param_count))
    check_type_in_code(local.type, local.span);
}

void RelocatableChecker::check(const ir::Code& code) {
  for (const ir::Instr& instr : code.instrs) {
    const auto refuse_instr = [&](std::string_view why, std::string_view advice) {
      refuse(instr.span, quoted(ir::info(instr.op).name), why).advise(advice);
    };
    ir::for_each_reference(instr, code, [&]<class Reference>(Reference target) {
      if constexpr (std::is_same_v<Reference, ir::ValType>) {
        check_type_in_code(target, instr.span);
      } else if constexpr (Reference::kSpace == Space::Data) {
        refuse_instr("the linker merges data segments",
                     R"(import the segment's address from "GOT.mem", and use 'memory.copy')");
      } else if constexpr (Reference::kSpace == Space::Elem) {
        refuse_instr("the linker drops element segments",
                     "use an active segment, 'table.copy' or 'table.set'");
      }
    });
    if (instr.op == Op::GlobalSet && instr.global.value < is_address_.size() &&
        is_address_[instr.global.value]) {
      refuse(instr.span, "a change to an address", "the linker makes it a constant");
    }
  }
}

}  // namespace watc::validate
