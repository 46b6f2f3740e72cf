#include "assembler/text/outline.h"

#include "assembler/diagnostics/catalog.h"
#include "assembler/text/context.h"
#include "common/rows.h"

namespace watc::text {
namespace {

using ir::Space;

class Outliner {
 public:
  Outliner(const Input& input, GroupIndex& groups, Declarations& out, ParseOptions options,
           Findings& findings)
      : in_(input, out, options, findings, out.names.arena, input.source.start()),
        groups_(groups),
        out_(out) {}

  void parse() {
    if (in_.at(TokenKind::End) && !in_.reporter().has_errors())
      in_.reporter().report(diag::kEmptyText, {});
    if (in_.group(std::array{Keyword::Module}) != Keyword::Module) {
      parse_fields();
    } else {
      parse_module();
    }
    while (!in_.at(TokenKind::End)) {
      in_.reporter().report(diag::kExtraParen, in_.next().span, ")", "");
      parse_fields();
    }
  }

 private:
  void parse_module() {
    const Span opener = in_.open();
    out_.module.debug_name = in_.debug_name(in_.naming("module"));
    parse_fields();
    const Span paren = in_.peek().span;
    in_.close(opener);
    if (in_.at_close()) return;
    if (is_field(in_.group())) {
      in_.reporter()
          .report(diag::kMisplaced, in_.upcoming(), in_.quote(in_.upcoming()),
                  "the module has ended")
          .note(paren, "the module ends here");
    } else if (!is_script_command()) {
      in_.expected("the end of the file after the module");
    }
    parse_fields();
  }

  void parse_fields() {
    while (!in_.at_close()) {
      const Keyword keyword =
          is_script_command() ? Keyword::Unknown : in_.group(kFieldKeywords, "module field");
      if (is_field(keyword)) {
        parse_field(keyword);
      } else if (in_.at(Keyword::AtCustom) || in_.at(Keyword::AtProducers) ||
                 in_.at(Keyword::AtDylink)) {
        const Token opener = in_.peek();
        in_.skip();
        out_.fields.push_back({opener.keyword, in_.since(opener.span.begin), 0});
      } else {
        skip_stray();
      }
    }
  }

  /// Whether what comes next shows that the text is a test script or a component.
  bool is_script_command() const {
    if (is_field(in_.group())) return false;
    const std::string_view word = in_.text(in_.peek(in_.at(TokenKind::LParen) ? 1 : 0));
    if (!in_.at(TokenKind::LParen)) {
      return (word == "binary" || word == "quote") && in_.peek(1).kind == TokenKind::String;
    }
    return word.starts_with("assert_") || word == "invoke" || word == "register" ||
           word == "module" || word == "component";
  }

  void skip_stray() {
    if (in_.skip_dash_comment()) return;
    if (is_script_command()) {
      const bool is_component = in_.text(in_.peek(1)) == "component";
      in_.reporter()
          .report(
              diag::kNotAModule, in_.upcoming(),
              is_component
                  ? "this is a component, and watc assembles core modules"
                  : message("{} belongs to a .wast script; watc assembles a file with one module",
                            in_.quote(in_.upcoming())))
          .caused_by("script");
      while (!in_.at_close()) in_.skip();
      return;
    }
    if (is_instruction(in_.group()) || is_instruction(in_.peek().keyword)) {
      in_.skip_misplaced("instructions belong in a function");
    } else {
      in_.expected("a module field such as '(func', '(memory' or '(export'");
      in_.skip();
    }
    // What follows is likely the rest of the same mistake.
    while (!in_.at_close() && !is_field(in_.group()) && !in_.at(TokenKind::Annotation)) in_.skip();
  }

  void parse_field(Keyword keyword) {
    const Offset begin = in_.peek().span.begin;
    Field& field = out_.fields.add();
    field.keyword = keyword;
    field.extent = Span::at(begin);
    const auto space = space_of(keyword);
    const Span opener = space ? define(*space) : in_.open();
    field.index = space ? out_.module.count(*space) - 1 : 0;
    if (keyword == Keyword::Data) out_.inline_data.push_back(std::nullopt);
    if (keyword == Keyword::Rec) field.index = out_.module.count(Space::Type);

    const bool is_bulky =
        keyword == Keyword::Func || keyword == Keyword::Data || keyword == Keyword::Elem;
    const auto [is_found, close] =
        is_bulky ? groups_.find_close(in_.input(), begin) : Scanner::Group{};
    if (is_found) {
      in_.seek(close);
      in_.advance();
    } else {
      walk(field, opener);
    }
    field.extent = in_.since(begin);
    if (space) out_.module.definitions(*space)[field.index].extent = field.extent;
  }

  /// Takes a `(`, its keyword and its name, as a new member of `space`.
  Span define(Space space) {
    const Span keyword = in_.peek(1).span;
    const Span opener = in_.open();
    const Naming naming = in_.naming(ir::noun(space));
    ir::Definitions& definitions = out_.module.definitions(space);
    const auto index = static_cast<uint32_t>(definitions.size());
    ir::Definition& definition = definitions.add();
    definition.extent = opener;
    definition.head = naming.id ? naming.id.span : keyword;
    in_.define({space, 0, index}, naming, keyword);
    in_.resolver().bind(out_.names.of(space), naming.id, {space, 0, index},
                        [&](uint32_t first) { return definitions[first].head; });
    return opener;
  }

  /// The space that the group which comes next adds to, if it is such a child of `field`.
  std::optional<Space> nested_definition(const Field& field, bool is_first) {
    switch (field.keyword) {
      case Keyword::Import: return is_first ? extern_space(in_) : std::nullopt;
      case Keyword::Rec:
        return in_.group(std::array{Keyword::Type}) == Keyword::Type ? space_of(Keyword::Type)
                                                                     : std::nullopt;
      case Keyword::Table:
        return is_first && in_.group() == Keyword::Elem ? space_of(Keyword::Elem) : std::nullopt;
      case Keyword::Memory:
        return is_first && in_.group() == Keyword::Data ? space_of(Keyword::Data) : std::nullopt;
      default: return std::nullopt;
    }
  }

  /// Reads to the end of a field token by token. If its `)` is missing, stops at the next field.
  void walk(Field& field, Span opener) {
    bool is_first = true;
    while (!in_.at(TokenKind::RParen)) {
      const Offset begin = in_.peek().span.begin;
      const auto space = nested_definition(field, is_first);
      if (space == Space::Elem || space == Space::Data) {
        out_.module.definitions(*space).push_back({in_.upcoming(), in_.peek(1).span});
        if (space == Space::Data) out_.inline_data.push_back(ir::MemIdx{field.index});
        in_.open();
      } else if (space) {
        if (field.keyword == Keyword::Import) field.index = out_.module.count(*space);
        define(*space);
      }
      is_first = is_first && !space;
      if (!skip_within(field, space ? 1 : 0)) {
        in_.reporter()
            .report(diag::kMissingParen, Span::at(in_.previous().span.end), ")",
                    "to close " + in_.quote(opener))
            .note(opener, "opened here");
        in_.excuse_next();
        return;
      }
      if (space) out_.module.definitions(*space).back().extent = in_.since(begin);
    }
    in_.advance();
  }

  /// Whether what comes next cannot be in `field`, and is laid out as the field after it.
  bool at_next_field(const Field& field) const {
    if (may_nest(field.keyword, in_.group())) return false;
    const auto indent = indentation_before(in_.source(), in_.peek().span.begin);
    return indent &&
           *indent <= indentation_before(in_.source(), field.extent.begin).value_or(*indent);
  }

  /// Skips one item, or the rest of `depth` groups. Returns false if `field` is over without a `)`.
  bool skip_within(const Field& field, int64_t depth) {
    do {
      if (in_.at(TokenKind::End) || at_next_field(field)) return false;
      depth += in_.next().nesting();
      in_.advance_while([&](const Token& token, const Token& after) {
        if (depth <= 0 || token.kind == TokenKind::End || is_field(after.keyword)) return false;
        depth += token.nesting();
        return true;
      });
    } while (depth > 0);
    return true;
  }

  Context in_;
  GroupIndex& groups_;
  Declarations& out_;
};

}  // namespace

bool may_nest(Keyword field, Keyword inner) {
  if (inner <= Keyword::Unknown || !is_field(inner)) return true;
  const bool is_external =
      field != Keyword::Type && field != Keyword::Elem && field != Keyword::Data && space_of(field);
  switch (inner) {
    case Keyword::Type:
      return field != Keyword::Type && field != Keyword::Export && field != Keyword::Start;
    case Keyword::Export:
    case Keyword::Import: return is_external;
    case Keyword::Elem: return field == Keyword::Table;
    case Keyword::Data: return field == Keyword::Memory;
    case Keyword::Start:
    case Keyword::Rec: return false;
    default:
      return field == Keyword::Import || field == Keyword::Export ||
             (inner == Keyword::Func && (field == Keyword::Type || field == Keyword::Rec)) ||
             (inner == Keyword::Table && field == Keyword::Elem) ||
             (inner == Keyword::Memory && field == Keyword::Data);
  }
}

std::optional<Space> extern_space(Parser& in) {
  static constexpr std::array kKinds{Keyword::Func, Keyword::Table, Keyword::Memory,
                                     Keyword::Global, Keyword::Tag};
  const Keyword kind = in.group(kKinds);
  return std::ranges::find(kKinds, kind) != kKinds.end() ? space_of(kind) : std::nullopt;
}

void parse_outline(const Input& input, GroupIndex& groups, Declarations& declarations,
                   ParseOptions options, Findings& findings) {
  Outliner(input, groups, declarations, options, findings).parse();
}

}  // namespace watc::text
