// Finds lost and extra parentheses and `end`s. The text near each error is cut into fields by its
// layout, which a slip does not disturb, and each field must then balance by itself.

#include <algorithm>

#include "assembler/diagnostics/catalog.h"
#include "assembler/text/outline.h"
#include "assembler/text/repair/edit_search.h"
#include "assembler/text/repair/repairs.h"
#include "assembler/text/tokenizer.h"
#include "common/rows.h"

namespace watc::text {
namespace {

/// Reads items, a segment at a time.
class SegmentReader {
 public:
  SegmentReader(const Input& input, Reporter& reporter, Offset start, bool has_module)
      : tokens_(input, reporter, start),
        has_module_(has_module),
        at_file_start_(start == input.source.start()) {
    advance();
  }

  bool done() const { return !next_; }
  Offset position() const { return next_ ? next_->span.begin : tokens_.source().size(); }

  Segment read() {
    Segment segment;
    segment.starts_in_module = has_module_ && !std::exchange(at_file_start_, false);
    head_ = next_.value();
    depth_ = 0;
    doubtful_starts_ = 0;
    do {
      depth_ += next_->kind == Item::Kind::Open ? 1 : next_->kind == Item::Kind::Close ? -1 : 0;
      segment.items.push_back(*next_);
      advance();
    } while (next_ && !starts_field(*next_));
    segment.ends_in_module = has_module_ && next_;
    return segment;
  }

 private:
  bool starts_field(const Item& item) {
    if (item.keyword <= Keyword::Unknown || !is_field(item.keyword)) return false;
    if (!is_field(head_.keyword)) return item.kind == Item::Kind::Open || item.starts_row;
    // A field on the module's own row is followed by others that are indented further.
    const uint32_t indent = head_.indent + (head_.starts_row ? 0 : 4);
    if (!item.starts_row || item.indent > indent) return false;
    // Some write an import's `(func` or a function's `(export` without indenting it.
    constexpr int kMostUnindentedParts = 3;
    return depth_ <= 0 || !may_nest(head_.keyword, item.keyword) ||
           ++doubtful_starts_ > kMostUnindentedParts;
  }

  void advance() {
    if (tokens_.peek().kind == TokenKind::End) return next_.reset();
    const Token token = tokens_.next();
    // What an earlier repair inserted shares its place with a real token.
    const auto indent =
        token.span.empty() ? std::nullopt : indentation_before(tokens_.source(), token.span.begin);
    indent_ = indent.value_or(indent_);
    Item item{token.span, indent_, token.keyword, Item::Kind::Atom, indent.has_value()};
    if (token.kind == TokenKind::Keyword) item.kind = Item::Kind::Word;
    if (token.kind == TokenKind::String) item.kind = Item::Kind::String;
    if (token.kind == TokenKind::RParen) item.kind = Item::Kind::Close;
    if (token.opens()) item.kind = Item::Kind::Open;
    if (token.kind == TokenKind::LParen && tokens_.peek().kind == TokenKind::Keyword) {
      item.keyword = tokens_.peek().keyword;
      item.span.end = tokens_.next().span.end;
    }
    next_ = item;
  }

  Tokenizer tokens_;
  bool has_module_;
  bool at_file_start_;
  uint32_t indent_ = 0;
  std::optional<Item> next_;
  Item head_;
  int64_t depth_ = 0;
  int doubtful_starts_ = 0;
};

/// The opener with the name that follows it, as in `(func $main`.
std::string describe_opener(Source source, Span opener) {
  if (opener.empty()) return "the module";
  if (source.from(opener.end).starts_with(" $")) opener.end = word_end(source, opener.end + 1);
  return quoted(source[opener]);
}

void note_opener(Report& report, Span opener, std::string text) {
  if (!opener.empty()) report.note(opener, std::move(text));
}

void add_patch(const Edit& edit, Source source, Repairs& repairs) {
  using Reading = Patch::Reading;
  const std::string opener = describe_opener(source, edit.opener);
  const auto patch = [&](Reading reading, const auto& kind, std::string text,
                         const auto&... arguments) -> Report& {
    const std::string title =
        text.empty() ? "remove it" : "insert " + quoted(text.substr(text.find_first_not_of(' ')));
    return repairs.add({edit.span, reading})
        .report(kind, edit.span, arguments...)
        .fix(title, Confidence::Guess, {{edit.span, std::move(text)}});
  };
  switch (edit.kind) {
    case Edit::Kind::InsertClose:
      note_opener(patch(Reading::RParen, diag::kMissingParen, ")", ")", "to close " + opener),
                  edit.opener, "opened here");
      break;
    case Edit::Kind::DeleteClose:
      note_opener(patch(Reading::Nothing, diag::kExtraParen, "", ")", ""), edit.opener,
                  "it would close this too early");
      break;
    case Edit::Kind::InsertOpen:
      patch(Reading::LParen, diag::kMissingParen, "(", "(", "before " + opener);
      break;
    case Edit::Kind::DeleteOpen:
      patch(Reading::Nothing, diag::kExtraParen, "", "(", ", which nothing closes");
      break;
    case Edit::Kind::InsertEnd:
      note_opener(patch(Reading::End, diag::kMissingEnd, " end", opener), edit.opener,
                  "the block starts here");
      return;
    case Edit::Kind::DeleteEnd:
      note_opener(patch(Reading::Nothing, diag::kUnmatchedKeyword, "", "'end'",
                        "has no open block to close"),
                  edit.opener, "the innermost open form is this");
      return;
    case Edit::Kind::InsertBlock:
      // The parser reports it, as it knows whose labels are then in doubt.
      repairs.add({edit.span, Reading::If});
      return;
  }
  repairs.doubt_rows(source, {std::min(edit.statement_start, edit.span.begin), edit.span.begin});
}

/// A text that stops in the middle of a form, or with many open, has lost its end.
void check_for_cut(std::span<const Edit> edits, const Item& last, Source source, Repairs& repairs) {
  Repairs::Cut cut{row_start(source, last.span.begin), {}};
  for (const Edit& edit : edits) {
    const bool closes = edit.kind == Edit::Kind::InsertClose || edit.kind == Edit::Kind::InsertEnd;
    if (closes && edit.span.begin == last.span.end) cut.openers.push_back(edit.opener);
  }
  if (cut.openers.size() >= (last.kind == Item::Kind::Close ? 3 : 2))
    repairs.cut_off(std::move(cut));
}

bool starts_with_module(const Input& input) {
  Reporter ignored;
  const Tokenizer tokens(input, ignored);
  const auto is_module = [&](size_t ahead) {
    return tokens.text(tokens.peek(ahead)).starts_with("modu");
  };
  return is_module(0) || is_module(1) || is_module(2);
}

/// Where to start reading for an error in `fields[index]`: a slip at the end of the field before
/// shows only here, and what the outline took for a field may be part of one.
Offset safe_start(Source source, std::span<const Field> fields, size_t index, Offset floor) {
  const auto indent = [&](size_t i) { return indentation_before(source, fields[i].extent.begin); };
  const auto outermost = fields.empty() ? std::nullopt : indent(0);
  while (index > 1 && fields[index - 1].extent.begin > floor) {
    const auto own = indent(--index);
    if (own && *own <= outermost.value_or(*own)) return fields[index].extent.begin;
  }
  return floor;
}

/// The quick search for a group's end does not know other languages' comments, so it must meet a
/// patch there and give way to the tokenizer.
void patch_foreign_comments(const Reporter& lexical, Span region, Source source, Repairs& repairs) {
  for (const Report& report : lexical.reports()) {
    const Span marker = report.diagnostic.span;
    if (report.diagnostic.code != diag::kForeignComment.code || !region.contains(marker.begin))
      continue;
    const bool is_block = source[marker] == "/*";
    if (is_block || source[{marker.begin, row_end(source, marker.begin)}].find_first_of("()\"") !=
                        std::string_view::npos) {
      repairs.add({Span::at(marker.begin), Patch::Reading::Nothing});
    }
  }
}

}  // namespace

void balance_brackets(const Input& input, std::span<const Field> fields,
                      std::span<const Offset> suspects, Repairs& repairs) {
  const Source source = input.source;
  const bool has_module = starts_with_module(input);
  // Enough for hundreds of slips, and linear in the text.
  int64_t budget = 20'000'000 + int64_t{source.size()};
  Offset done = source.start();
  for (const Offset suspect : suspects) {
    const auto after = std::ranges::upper_bound(
        fields, suspect, {}, [](const Field& field) { return field.extent.begin; });
    const auto count = static_cast<size_t>(after - fields.begin());
    const Offset until = std::max(suspect + 1, count > 0 ? fields[count - 1].extent.end : 0);
    if (until <= done || done == source.size()) continue;

    const Offset start = safe_start(source, fields, count > 0 ? count - 1 : 0, done);
    Reporter lexical;
    SegmentReader reader(input, lexical, start, has_module);
    while (!reader.done() && reader.position() < until) {
      Segment segment = reader.read();
      const Item last = segment.items.back();
      const std::vector<Edit> edits = find_edits(std::move(segment), budget);
      for (const Edit& edit : edits) add_patch(edit, source, repairs);
      if (reader.done()) check_for_cut(edits, last, source, repairs);
    }
    done = reader.position();
    patch_foreign_comments(lexical, {start, done}, source, repairs);
  }
}

}  // namespace watc::text
