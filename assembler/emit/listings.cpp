#include "assembler/emit/listings.h"

#include "assembler/emit/json.h"
#include "assembler/emit/module_entries.h"

namespace watc::emit {
namespace {

using ir::Space;
using text::TokenKind;

/// Text has a row for each entry. JSON is an array with a row for each field.
class ListingWriter {
 public:
  explicit ListingWriter(ListingFormat format) : format_(format) {}

  void add(Entry entry) { add(Field{std::move(entry), {}, {}}); }

  void add(const Field& field) {
    if (format_ == ListingFormat::Json) {
      out_.append(out_.empty() ? "[\n" : ",\n").append(to_json(field));
      return;
    }
    add_row(field.head, 0);
    for (const Entry& local : field.locals) add_row(local, 1);
    for (const Entry& instr : field.code) add_row(instr, 1 + instr.depth);
  }

  std::string finish() && {
    if (format_ == ListingFormat::Json) out_ += out_.empty() ? "[]\n" : "\n]\n";
    return std::move(out_);
  }

 private:
  void add_row(const Entry& entry, size_t depth) {
    constexpr size_t kPositionWidth = 8;
    constexpr size_t kDeepest = 32;
    const std::string position = to_text(entry.position);
    const size_t gap = kPositionWidth - std::min(position.size(), kPositionWidth - 1);
    out_.append(position).append(gap + 2 * std::min(depth, kDeepest), ' ');
    out_.append(to_text(entry)).append("\n");
  }

  ListingFormat format_;
  std::string out_;
};

std::string_view word_for(TokenKind kind) {
  switch (kind) {
    case TokenKind::LParen: return "lparen";
    case TokenKind::RParen: return "rparen";
    case TokenKind::Keyword: return "keyword";
    case TokenKind::Id: return "id";
    case TokenKind::Number: return "number";
    case TokenKind::String: return "string";
    case TokenKind::Annotation: return "annotation";
    case TokenKind::Comment: return "comment";
    case TokenKind::End: break;
  }
  return "end";
}

}  // namespace

std::string list_tokens(Source source, ListingFormat format) {
  ListingWriter out(format);
  if (source.text().size() > Source::kMaxSize) return std::move(out).finish();
  Locator locator(source);
  Reporter reported_by_the_analysis;
  text::Tokenizer tokens({source}, reported_by_the_analysis, text::Trivia::Keep);
  for (text::Token token = tokens.next(); token.kind != TokenKind::End; token = tokens.next()) {
    Entry entry{word_for(token.kind), locator.locate(token.span.begin), {}, {}};
    entry.attributes = {{"offset", token.span.begin}, {"text", std::string(source[token.span])}};
    if (token.broken) entry.attributes.emplace_back("broken", true);
    out.add(std::move(entry));
  }
  return std::move(out).finish();
}

std::string list_ir(const Analysis& analysis, ListingFormat format) {
  const ir::Module& module = analysis.declarations().module;
  ModuleEntries entries(analysis);
  ListingWriter out(format);
  for (const ir::RecGroup& group : module.rec_groups) {
    if (group.is_explicit) out.add(entries.rec_entry(group));
    for (uint32_t i = 0; i < group.count; ++i)
      out.add(entries.member(Space::Type, group.first + i));
  }
  for (const ir::Import& import : module.imports) out.add(entries.import_entry(import));
  for (const Space space : {Space::Table, Space::Memory, Space::Tag, Space::Global, Space::Func,
                            Space::Elem, Space::Data}) {
    for (uint32_t i = 0; i < module.count(space); ++i) {
      const bool has_body = space == Space::Func && i >= module.import_count(space);
      out.add(has_body ? entries.function({i}) : entries.member(space, i));
    }
  }
  for (const ir::Export& exported : module.exports) out.add(entries.export_entry(exported));
  if (module.start) out.add(entries.start_entry(*module.start));
  return std::move(out).finish();
}

}  // namespace watc::emit
