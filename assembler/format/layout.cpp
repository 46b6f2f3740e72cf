// One pass over the tokens, with a frame for each open form. A compact form stays on its row. In
// any other, the contents say which items must start a row, and the rest start one where the author
// had them do so. Every choice is thus made again from the output, so formatting is idempotent.

#include "assembler/format/layout.h"

#include <algorithm>

#include "assembler/format/row_reader.h"
#include "common/edits.h"
#include "common/rows.h"

namespace watc::format {
namespace {

using text::Keyword;
using text::TokenKind;

constexpr size_t kIndentWidth = 2;
/// Without a limit, the output would grow with the square of the nesting.
constexpr uint32_t kDeepestIndent = 50;

/// What a form holds, which decides the items in it that start a row.
enum class Contents : uint8_t { Fields, StructFields, Instructions, Operands, Arms, Other };

Contents contents_of(Keyword head) {
  switch (head) {
    case Keyword::Module:
    case Keyword::Rec: return Contents::Fields;
    case Keyword::Struct: return Contents::StructFields;
    case Keyword::Func:
    case Keyword::Then:
    case Keyword::Do: return Contents::Instructions;
    default: break;
  }
  const ir::Op op = text::op_of(head);
  if (op == ir::Op::If || op == ir::Op::Try) return Contents::Arms;
  if (ir::opens_block(op) || ir::divides_block(op)) return Contents::Instructions;
  return text::is_instruction(head) ? Contents::Operands : Contents::Other;
}

/// In a `try_table`, the keywords that divide a block start clauses of its header instead.
bool is_arm(Keyword head) {
  const ir::Op op = text::op_of(head);
  return head == Keyword::Then || head == Keyword::Do || ir::divides_block(op) ||
         ir::closes_block(op);
}

bool is_section_annotation(Keyword head) {
  return head == Keyword::AtCustom || head == Keyword::AtProducers || head == Keyword::AtDylink;
}

struct Frame {
  Contents contents = Contents::Fields;
  /// Of the row that the form starts on.
  uint32_t outer_indent = 0;
  /// Of the rows inside, which flat blocks add to.
  uint32_t indent = 0;
  bool has_locals = false;
  /// Whether the row so far is of compact forms, the first of which the author put at its start.
  bool is_grouping = false;
  /// Whether the latest instruction is flat and opens no block, so that its immediates hang.
  bool hangs = false;

  /// Whether the form that `opener` opens in this one must start a row.
  bool sets_apart(const Item& opener) const {
    const Keyword head = opener.head;
    const bool is_code = text::is_instruction(head) || head == Keyword::AtBranchHint;
    switch (contents) {
      case Contents::Fields: return text::is_field(head) || is_section_annotation(head);
      case Contents::StructFields: return head == Keyword::Field;
      case Contents::Instructions:
        return head == Keyword::Local ? !has_locals : is_code && !is_arm(head);
      case Contents::Operands: return is_code && !(is_grouping && opener.is_compact);
      case Contents::Arms: return is_arm(head) || (is_code && !opener.is_compact);
      case Contents::Other: break;
    }
    return false;
  }
};

class Layout {
 public:
  explicit Layout(Source source) : source_(source), line_ending_(line_ending(source)) {
    out_.reserve(size_t{source.size()} + source.size() / 8);
    out_ += source[Span{0, source.start()}];
    frames_.push_back({});
  }

  void add(const Item& item) {
    switch (item.token.kind) {
      case TokenKind::LParen:
      case TokenKind::Annotation: open(item); break;
      case TokenKind::RParen: close(item); break;
      case TokenKind::Comment: comment(item); break;
      default: word(item); break;
    }
  }

  std::string finish() && {
    if (previous_.kind != TokenKind::End) out_ += line_ending_;
    return std::move(out_);
  }

 private:
  void open(const Item& item) {
    Frame& parent = frames_.back();
    const bool apart = parent.sets_apart(item);
    parent.hangs &= !apart;
    parent.is_grouping = item.is_compact && (item.gap != Gap::SameRow || parent.is_grouping);
    parent.has_locals |= item.head == Keyword::Local;
    place(item, parent.indent + (parent.hangs ? 1 : 0), apart);
    write(item.token);
    awaits_head_ = item.token.kind == TokenKind::LParen;
    if (compact_depth_ > 0 || (item.is_compact && item.head != Keyword::Module)) ++compact_depth_;
    frames_.push_back({contents_of(item.head), row_indent_, row_indent_ + 1});
  }

  void close(const Item& item) {
    if (is_line_comment(previous_)) start_row(Gap::NewRow, frames_.back().outer_indent);
    write(item.token);
    if (compact_depth_ > 0) --compact_depth_;
    if (frames_.size() > 1) frames_.pop_back();
  }

  void word(const Item& item) {
    Frame& frame = frames_.back();
    if (std::exchange(awaits_head_, false)) {
      if (previous_.kind != TokenKind::LParen) place(item, frame.indent, false);
    } else if (text::is_instruction(item.token.keyword)) {
      flat_instruction(item, frame);
    } else {
      place(item, frame.indent + (frame.hangs ? 1 : 0), false);
    }
    write(item.token);
  }

  void flat_instruction(const Item& item, Frame& frame) {
    const ir::Op op = text::op_of(item.token.keyword);
    const bool indents = ir::opens_block(op) || ir::divides_block(op);
    if ((ir::closes_block(op) || ir::divides_block(op)) && frame.indent > 0) --frame.indent;
    const bool in_body = frame.contents == Contents::Instructions;
    place(item, frame.indent, in_body);
    frame.indent += indents ? 1 : 0;
    frame.hangs = in_body && !indents;
  }

  void comment(const Item& item) {
    text::Token token = item.token;
    if (is_line_comment(token) && item.gap == Gap::SameRow && previous_.kind != TokenKind::End) {
      // The author may have lined it up with others.
      const std::string_view blanks = source_[{previous_.span.end, token.span.begin}];
      out_ += blanks.empty() ? " " : blanks;
    } else {
      place(item, frames_.back().indent, false);
    }
    while (is_blank(source_[token.span.end - 1])) --token.span.end;
    write(token);
  }

  /// Writes the space before an item.
  void place(const Item& item, uint32_t indent, bool apart) {
    if (previous_.kind == TokenKind::End) return;
    if (item.gap != Gap::SameRow || (apart && row_has_code_ && compact_depth_ == 0)) {
      start_row(item.gap, indent);
    } else if (previous_.kind != TokenKind::LParen) {
      out_ += ' ';
    }
  }

  void start_row(Gap gap, uint32_t indent) {
    if (gap == Gap::BlankRow) out_ += line_ending_;
    out_ += line_ending_;
    out_.append(std::min(indent, kDeepestIndent) * kIndentWidth, ' ');
    row_indent_ = indent;
    row_has_code_ = false;
  }

  void write(const text::Token& token) {
    out_ += source_[token.span];
    row_has_code_ |= token.kind != TokenKind::Comment;
    previous_ = token;
  }

  bool is_line_comment(const text::Token& token) const {
    return token.kind == TokenKind::Comment && source_[token.span.begin] == ';';
  }

  Source source_;
  std::string_view line_ending_;
  std::string out_;
  Buffer<Frame> frames_;
  /// Its kind is End until something is written.
  text::Token previous_{{}, Keyword::Unknown, TokenKind::End, false};
  /// How many of the open forms are compact.
  uint32_t compact_depth_ = 0;
  uint32_t row_indent_ = 0;
  /// A comment that starts a row belongs to what follows it there.
  bool row_has_code_ = false;
  bool awaits_head_ = false;
};

}  // namespace

std::string lay_out(Source source) {
  RowReader reader(source);
  Layout layout(source);
  for (auto row = reader.next_row(); !row.empty(); row = reader.next_row()) {
    for (const Item& item : row) layout.add(item);
  }
  return std::move(layout).finish();
}

}  // namespace watc::format
