#pragma once

#include <array>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "tools/lsp/client.h"
#include "tools/lsp/features/shortlist.h"
#include "tools/lsp/snapshot.h"

/// The editor features, one source file each. They speak in offsets and know no JSON.
namespace watc::lsp {

// completion.cpp

Completions complete(const Snapshot& snapshot, Offset cursor);

// hover.cpp

struct Hover {
  Span span;
  /// Each is some lines of code, and may quote the source.
  std::vector<std::string> paragraphs;
};

std::optional<Hover> hover(const Snapshot& snapshot, Offset cursor);

// signature_help.cpp

struct SignatureHelp {
  std::string label;
  /// Parts of the label.
  std::vector<Span> parameters;
  uint32_t active = 0;
};

std::optional<SignatureHelp> signature_help(const Snapshot& snapshot, Offset cursor);

// rename.cpp

/// Why a rename cannot be done.
class Refusal : public std::runtime_error {
  using runtime_error::runtime_error;
};

/// What is under the cursor. Throws a Refusal unless it can be given a name.
text::Occurrence rename_target(const Snapshot& snapshot, Offset cursor);
/// The `$` of `name` may be left out. Throws a Refusal if the module's meaning could change.
std::vector<TextEdit> rename(const Snapshot& snapshot, Offset cursor, std::string_view name);

// highlights.cpp

struct Highlight {
  /// The values are the protocol's.
  enum class Kind : uint8_t { Text = 1, Read, Write };

  Span span;
  Kind kind = Kind::Text;
};

/// The instructions that set a local, a global or a field, in source order.
std::vector<Span> writes_to(const Snapshot& snapshot, ir::Symbol variable);
std::vector<Highlight> highlights(const Snapshot& snapshot, ir::Symbol symbol);

// hierarchies.cpp

struct Calls {
  ir::FuncIdx function{0};
  /// The call instructions, in the caller.
  std::vector<Span> sites;
};

std::vector<Calls> callers(const Snapshot& snapshot, ir::FuncIdx callee);
std::vector<Calls> callees(const Snapshot& snapshot, ir::FuncIdx caller);
std::vector<ir::TypeIdx> supertypes(const Snapshot& snapshot, ir::TypeIdx type);
std::vector<ir::TypeIdx> subtypes(const Snapshot& snapshot, ir::TypeIdx type);
/// The defined type of a function or a tag, or the one that a variable refers to.
std::optional<ir::Symbol> defined_type_of(const Snapshot& snapshot, ir::Symbol symbol);

// code_lenses.cpp

struct Lens {
  Span head;
  std::string title;
};

/// How often each of the module's definitions is referred to.
std::vector<Lens> code_lenses(const Snapshot& snapshot);

// outline.cpp

struct OutlineEntry {
  ir::Space space = ir::Space::Func;
  std::string name;
  std::string detail;
  Span extent;
  Span head;
  /// Named locals or fields.
  std::vector<OutlineEntry> children;
};

/// For a member of one of the module's spaces, without children.
OutlineEntry outline_entry(const Snapshot& snapshot, ir::Symbol symbol);
std::vector<OutlineEntry> outline(const Snapshot& snapshot);

// ranges.cpp

struct Fold {
  uint32_t first_line;
  uint32_t last_line;
  bool is_comment;
};

std::vector<Fold> folds(const Snapshot& snapshot, const EditableText& text);
/// Ever larger spans around the cursor, up to the whole text.
std::vector<Span> selections(const Snapshot& snapshot, Offset cursor);

// semantic_tokens.cpp

inline constexpr std::array kTokenTypes{"function", "variable", "parameter", "property", "type",
                                        "event",    "label",    "keyword",   "operator"};
inline constexpr std::array kTokenModifiers{"declaration", "readonly"};

/// In the protocol's encoding, five numbers a token.
std::vector<uint32_t> semantic_tokens(const Snapshot& snapshot, const EditableText& text,
                                      Span span);

// inlay_hints.cpp

struct Hint {
  Offset offset = 0;
  std::string label;
  bool is_type = false;
};

std::vector<Hint> inlay_hints(const Snapshot& snapshot, Span span, HintSettings settings);

// formatting.cpp. A text with syntax errors gets no edits.

std::vector<TextEdit> format_all(Source source);
std::vector<TextEdit> format_part(Source source, Span span);

}  // namespace watc::lsp
