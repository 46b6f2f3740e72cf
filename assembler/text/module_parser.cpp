#include "assembler/text/module_parser.h"

#include "assembler/diagnostics/catalog.h"
#include "assembler/text/annotations.h"
#include "assembler/text/code_parser.h"
#include "assembler/text/outline.h"
#include "assembler/text/segment_parser.h"
#include "assembler/text/type_parser.h"

namespace watc::text {
namespace {

using ir::Space;

constexpr size_t kExportsAtFirst = 8;
constexpr std::string_view kExternKinds = "'(func', '(table', '(memory', '(global' or '(tag'";

/// The outline has numbered everything, so each field fills in its own slot of the module. A slot
/// that an error leaves unfilled stays poison.
class ModuleParser {
 public:
  ModuleParser(const Input& input, Declarations& out, ParseOptions options, Findings& findings)
      : in_(input, out, options, findings, out.names.arena, input.source.start()),
        code_(in_),
        out_(out),
        module_(out.module) {}

  void parse(std::span<const SignatureUse> implicit_types) {
    make_slots();
    for (const Field& field : out_.fields) {
      if (field.keyword == Keyword::Type || field.keyword == Keyword::Rec) parse_rec_group(field);
    }
    out_.signatures.index_explicit_types(module_);
    for (const SignatureUse& use : implicit_types)
      out_.signatures.find_or_add(use.signature, use.span, module_);
    for (const Field& field : out_.fields) parse_field(field);
    if (module_.types.size() > ir::kMaxTypes) {
      in_.reporter().report(diag::kTooManyTypes,
                            module_.definition(ir::TypeIdx{ir::kMaxTypes}).head, ir::kMaxTypes);
    }
  }

 private:
  void make_slots() {
    const ir::Use<ir::TypeIdx> no_type{ir::TypeIdx::poison(), {}};
    // Each function and tag may add an implicit type.
    make_room(module_.types, size_t{module_.count(Space::Type)} + module_.count(Space::Func) +
                                 module_.count(Space::Tag));
    module_.types.resize(module_.count(Space::Type));

    module_.functions.assign(module_.count(Space::Func), no_type);
    module_.exports.reserve(kExportsAtFirst);
    module_.tables.resize(module_.count(Space::Table));
    module_.memories.assign(module_.count(Space::Memory), {});
    make_room(module_.globals, module_.count(Space::Global));
    module_.globals.resize(module_.count(Space::Global));
    module_.tags.assign(module_.count(Space::Tag), no_type);
    module_.elems.resize(module_.count(Space::Elem));
  }

  void parse_rec_group(const Field& field) {
    in_.seek(field.extent.begin);
    ir::RecGroup group{field.index, 0, field.keyword == Keyword::Rec, in_.upcoming()};
    if (group.is_explicit) in_.open();
    // The outline knows which groups are types, also after a misspelling or a lost parenthesis.
    const auto& types = module_.definitions(Space::Type);
    for (uint32_t index = group.first;
         index < types.size() && field.extent.contains(types[index].extent.begin); ++index) {
      if (in_.peek().span.begin != types[index].extent.begin) in_.expected("'(type ...)'");
      in_.seek(types[index].extent.begin);
      const Span opener = in_.open();
      in_.naming("type");
      parse_subtype(in_, {index}, module_.types[index], out_.names);
      in_.close(opener);
      ++group.count;
    }
    if (group.is_explicit) in_.close(group.span);
    module_.rec_groups.push_back(group);
  }

  void parse_field(const Field& field) {
    if (field.keyword == Keyword::Type || field.keyword == Keyword::Rec ||
        field.keyword == Keyword::Data)
      return;
    in_.seek(field.extent.begin);
    // A declaration is short, and one slip in it tends to put its other parts out of place.
    in_.treat_as_one_form(field.keyword == Keyword::Func ? std::nullopt
                                                         : std::optional(field.extent.begin));
    if (in_.at(TokenKind::Annotation)) return module_.customs.push_back(parse_custom_section(in_));
    const Span opener = in_.open();
    switch (field.keyword) {
      case Keyword::Import: return parse_import(field.index, opener);
      case Keyword::Export: return parse_export(opener);
      case Keyword::Start: return parse_start(opener);
      case Keyword::Elem:
        module_.elems[field.index] = parse_elem_segment(in_, code_, opener);
        break;
      default: parse_entity(space_of(field.keyword).value(), field, opener);
    }
  }

  void parse_import(uint32_t index, Span opener) {
    ir::Import import = parse_import_names(opener);
    const auto space = extern_space(in_);
    if (!space) return in_.expected(kExternKinds);
    const Span inner = in_.open();
    in_.naming(ir::noun(*space));
    add_import(std::move(import), *space, index);
    in_.close(inner);
    in_.close(opener);
  }

  ir::Import parse_import_names(Span opener) {
    if (first_definition_) {
      in_.reporter()
          .report(diag::kImportOrder, opener)
          .note(*first_definition_, "the first definition is here")
          .caused_by(message("imports after {}", latest_definition_));
    }
    std::string module = in_.name("the name of the module to import from");
    return {std::move(module), in_.name("the name of what to import"), Space::Func, 0, opener};
  }

  /// Parses the type of what is imported.
  void add_import(ir::Import import, Space space, uint32_t index) {
    import.space = space;
    import.index = index;
    module_.imports.push_back(std::move(import));
    ++module_.import_counts[static_cast<size_t>(space)];
    if (space == Space::Func) {
      module_.functions[index] = parse_declared_type(space, index);
    } else if (space == Space::Table) {
      module_.tables[index].type = parse_table_type(parse_address_type(in_));
    } else if (space == Space::Memory) {
      module_.memories[index] = parse_memory_type(parse_address_type(in_));
    } else if (space == Space::Global) {
      module_.globals[index].type = parse_global_type(in_);
    } else {
      module_.tags[index] = parse_declared_type(space, index);
    }
  }

  void parse_export(Span opener) {
    const Span span = in_.peek().span;
    std::string name = in_.name("the name to export");
    const auto space = extern_space(in_);
    if (!space) return in_.expected(kExternKinds);
    const Span inner = in_.open();
    module_.exports.push_back({std::move(name), *space, in_.resolver().index(*space), span});
    in_.close(inner);
    in_.close(opener);
  }

  void parse_start(Span opener) {
    const Span span = in_.peek().span;
    const auto function = in_.index<ir::FuncIdx>();
    if (module_.start) {
      in_.reporter()
          .report(diag::kMultipleStarts, opener)
          .note(module_.start->span, "the first one is here");
    } else {
      module_.start = {function, span};
    }
    in_.close(opener);
  }

  /// A function, table, memory, global or tag, which may be exported and imported inline.
  void parse_entity(Space space, const Field& field, Span opener) {
    static constexpr std::array kInline{Keyword::Export, Keyword::Import};
    in_.naming(ir::noun(space));
    while (in_.group(kInline) == Keyword::Export) {
      const Span inner = in_.open();
      const Span span = in_.peek().span;
      module_.exports.push_back({in_.name("the name to export"), space, field.index, span});
      in_.close(inner);
    }
    if (in_.group() == Keyword::Import) {
      const Span inner = in_.open();
      ir::Import import = parse_import_names(inner);
      in_.close(inner);
      if (in_.group() == Keyword::Export)
        in_.skip_misplaced("every 'export' comes before the 'import'");
      add_import(std::move(import), space, field.index);
      return in_.close(opener);
    }
    if (!first_definition_) first_definition_ = opener;
    latest_definition_ = opener.begin;
    if (space == Space::Func) {
      parse_function(field);
    } else if (space == Space::Table) {
      parse_table({field.index}, opener);
    } else if (space == Space::Memory) {
      parse_memory({field.index}, opener);
    } else if (space == Space::Global) {
      module_.globals[field.index].type = parse_global_type(in_);
      code_.parse_expression(module_.globals[field.index].init, opener);
    } else {
      module_.tags[field.index] = parse_declared_type(space, field.index);
      in_.close(opener);
    }
  }

  /// Only the type matters now. The header is parsed in full with the body.
  void parse_function(const Field& field) {
    out_.bodies.push_back({field.index});
    if (in_.group() == Keyword::Type) {
      module_.functions[field.index] = parse_type_index(in_);
      return;
    }
    type_use_.parse(in_, TypeUse::Place::Function);
    module_.functions[field.index] =
        resolve_type_use(module_.definition(ir::FuncIdx{field.index}).head);
  }

  /// The type of an imported function or a tag.
  ir::Use<ir::TypeIdx> parse_declared_type(Space space, uint32_t index) {
    type_use_.parse(in_, TypeUse::Place::Declaration);
    NameTable params;
    for (uint32_t i = 0; i < type_use_.params.size(); ++i) {
      in_.resolver().bind(params, type_use_.params[i].naming.id, {Space::Local, index, i},
                          [&](uint32_t first) { return type_use_.params[first].naming.id.span; });
    }
    const Span head = module_.definitions(space)[index].head;
    return in_.at_close() ? resolve_type_use(head)
                          : ir::Use<ir::TypeIdx>{ir::TypeIdx::poison(), head};
  }

  ir::Use<ir::TypeIdx> resolve_type_use(Span head) {
    if (const auto& use = type_use_.index) {
      out_.used_type_early |= !use->index.poisoned() && use->index.value >= module_.types.size();
      return {type_use_.checked_index(in_), use->span};
    }
    // An empty span, since the `$name` at `head` is not the type's.
    const Span span = type_use_.span.empty() ? Span::at(head.begin) : type_use_.span;
    return {out_.signatures.find_or_add(type_use_.signature, span, module_), span};
  }

  ir::TableType parse_table_type(ir::ValType address) {
    const ir::Limits limits = parse_limits(in_, address);
    return {limits, parse_ref_type(in_)};
  }

  ir::MemoryType parse_memory_type(ir::ValType address) {
    const ir::Limits limits = parse_limits(in_, address);
    in_.keyword(std::array{Keyword::Shared});
    const bool shared = in_.take(Keyword::Shared);
    return {limits, shared, parse_page_size(in_)};
  }

  void parse_table(ir::TableIdx index, Span opener) {
    ir::Table& table = module_.tables[index.value];
    const ir::ValType address = parse_address_type(in_);
    if (!at_ref_type(in_)) {
      table.type = parse_table_type(address);
      return in_.at_close() ? in_.close(opener) : code_.parse_expression(table.init, opener);
    }
    table.type.element = parse_ref_type(in_);
    if (in_.group() != Keyword::Elem)
      return in_.expected("'(elem ...)', or a size before the type");
    const auto& elems = module_.definitions(Space::Elem);
    const auto slot =
        std::ranges::lower_bound(elems, in_.peek().span.begin, {},
                                 [](const ir::Definition& elem) { return elem.extent.begin; });
    if (slot == elems.end()) return;
    ir::ElemSegment& segment = module_.elems[static_cast<size_t>(slot - elems.begin())];
    segment = parse_inline_elem(in_, code_, index, table.type.element, address);
    table.type.limits = {address, segment.size(), segment.size(), slot->head};
    in_.close(opener);
  }

  void parse_memory(ir::MemIdx index, Span opener) {
    ir::MemoryType& memory = module_.memories[index.value];
    const ir::ValType address = parse_address_type(in_);
    memory.page_size_log2 = parse_page_size(in_);
    if (memory.page_size_log2 || in_.group() == Keyword::Data) {
      if (in_.group() != Keyword::Data)
        return in_.expected("'(data ...)', or a size before the page size");
      const Span data = in_.open();
      Bytes bytes;
      parse_data_strings(in_, bytes);
      const uint64_t size = bytes.size();
      in_.close(data);
      const unsigned shift = memory.page_size_log2.value_or(ir::MemoryType::kDefaultPageSizeLog2);
      const uint64_t pages = size == 0 ? 0 : ((size - 1) >> shift) + 1;
      memory.limits = {address, pages, pages, data};
    } else {
      memory = parse_memory_type(address);
    }
    in_.close(opener);
  }

  Context in_;
  CodeParser code_;
  TypeUse type_use_;
  Declarations& out_;
  ir::Module& module_;
  std::optional<Span> first_definition_;
  Offset latest_definition_ = 0;
};

}  // namespace

void parse_declarations(const Input& input, Declarations& declarations,
                        std::span<const SignatureUse> implicit_types, ParseOptions options,
                        Findings& findings) {
  ModuleParser(input, declarations, options, findings).parse(implicit_types);
}

}  // namespace watc::text
