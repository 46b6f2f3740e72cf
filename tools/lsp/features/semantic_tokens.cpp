// Only what takes a parser or the keyword table to tell. Comments, strings and numbers are left to
// the editor's own highlighting.

#include <algorithm>

#include "assembler/text/tokenizer.h"
#include "common/rows.h"
#include "tools/lsp/features/features.h"

namespace watc::lsp {
namespace {

using ir::Space;
using text::Occurrence;
using text::TokenKind;

consteval uint32_t type_named(std::string_view name) {
  return static_cast<uint32_t>(std::ranges::find(kTokenTypes, name) - kTokenTypes.begin());
}

/// The bits follow kTokenModifiers.
constexpr uint32_t kDeclaration = 1;
constexpr uint32_t kReadonly = 2;

uint32_t type_for(const ir::Module& module, ir::Symbol symbol) {
  switch (symbol.space) {
    case Space::Func: return type_named("function");
    case Space::Type: return type_named("type");
    case Space::Tag: return type_named("event");
    case Space::Label: return type_named("label");
    case Space::Field: return type_named("property");
    case Space::Local: {
      const ir::Signature* signature = symbol.owner < module.functions.size()
                                           ? module.signature(module.functions[symbol.owner].index)
                                           : nullptr;
      if (signature != nullptr && symbol.index < signature->param_count)
        return type_named("parameter");
      break;
    }
    case Space::Table:
    case Space::Memory:
    case Space::Global:
    case Space::Elem:
    case Space::Data: break;
  }
  return type_named("variable");
}

uint32_t modifiers_for(const ir::Module& module, const Occurrence& occurrence) {
  const ir::Symbol symbol = occurrence.symbol;
  const bool is_constant = symbol.space == Space::Global && symbol.index < module.globals.size() &&
                           !module.globals[symbol.index].type.is_mutable;
  return (occurrence.role == Occurrence::Role::Definition ? kDeclaration : 0) |
         (is_constant ? kReadonly : 0);
}

uint32_t type_for(text::Keyword keyword) {
  if (text::is_instruction(keyword)) return type_named("operator");
  return text::type_of(keyword) ? type_named("type") : type_named("keyword");
}

}  // namespace

std::vector<uint32_t> semantic_tokens(const Snapshot& snapshot, const EditableText& text,
                                      Span span) {
  std::vector<uint32_t> data;
  Point previous;
  const auto add = [&](Span token, uint32_t type, uint32_t modifiers) {
    if (row_end(snapshot.source(), token.begin, token.size()) != token.end) return;
    const Point start = text.point(token.begin);
    data.insert(data.end(),
                {start.line - previous.line,
                 start.character - (start.line == previous.line ? previous.character : 0),
                 text.units(token), type, modifiers});
    previous = start;
  };

  const auto occurrences = snapshot.occurrences_around(span);
  auto next = occurrences.begin();
  Reporter unheard;
  text::Tokenizer in(snapshot.analysis().input(), unheard, snapshot.token_boundary(span.begin));
  for (; in.peek().kind != TokenKind::End && in.peek().span.begin < span.end; in.advance()) {
    const text::Token& token = in.peek();
    if (token.span.empty() || token.span.end <= span.begin) continue;
    while (next != occurrences.end() && next->span < token.span) ++next;
    if (token.kind == TokenKind::Keyword) {
      if (token.keyword != text::Keyword::Unknown) add(token.span, type_for(token.keyword), 0);
    } else if (next != occurrences.end() && next->span == token.span) {
      add(token.span, type_for(snapshot.module(), next->symbol),
          modifiers_for(snapshot.module(), *next));
    }
  }
  return data;
}

}  // namespace watc::lsp
