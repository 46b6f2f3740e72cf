#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "assembler/ir/instruction.h"
#include "assembler/ir/types.h"
#include "common/buffer.h"

namespace watc::ir {

/// Where a member of an index space is defined. A type that an inline signature adds has the place
/// of that signature.
struct Definition {
  /// The whole form, parentheses included.
  Span extent;
  /// The `$name`, or the keyword if there is none.
  Span head;
};

using Definitions = Buffer<Definition, 8>;

struct Import {
  std::string module;
  std::string name;
  Space space = Space::Func;
  uint32_t index = 0;
  Span span;
};

struct Export {
  std::string name;
  Space space = Space::Func;
  uint32_t index = 0;
  /// The name's string.
  Span span;
};

struct Table {
  TableType type;
  /// Empty if the table starts as nulls.
  Code init;
};

struct Global {
  FieldType type;
  /// Empty if the global is imported.
  Code init;
};

/// An index, and where it is written.
template <class Idx>
struct Use {
  Idx index;
  Span span;
};

enum class SegmentMode : uint8_t { Active, Passive, Declarative };

struct ElemSegment {
  SegmentMode mode = SegmentMode::Passive;
  /// Empty if the text leaves table 0 unsaid, which has a shorter encoding.
  std::optional<TableIdx> table;
  Code offset;
  ValType type = ref(AbstractHeap::Func);
  /// The items are either function indices, or this many expressions in `expressions`.
  std::optional<uint32_t> expression_count;
  Buffer<Use<FuncIdx>, 4> functions;
  Code expressions;

  size_t size() const { return expression_count.value_or(functions.size()); }
};

struct DataSegment {
  SegmentMode mode = SegmentMode::Passive;
  MemIdx memory{0};
  Code offset;
  Bytes bytes;
};

struct Local {
  ValType type;
  /// The `$name`, or the type if there is none.
  Span span;
};

/// A function's locals and instructions. The assembler passes a long body through `code` in parts.
struct Body {
  FuncIdx function{0};
  /// Poison if the header has an error that leaves the signature in doubt.
  TypeIdx type{0};
  /// The parameters come first. If the text does not spell them out, they have empty spans.
  Buffer<Local, 16> locals;
  uint32_t param_count = 0;
  /// Where the text could be given a `(result ...)`, or zero if it names its type.
  Offset signature_end = 0;
  /// The `$name` of each block so far, or an empty span.
  Buffer<Span, 16> labels;
  Code code;
};

/// The sections in the order of the binary, between two that exist only to place custom ones.
enum class Section : uint8_t {
  First,
  Type,
  Import,
  Func,
  Table,
  Memory,
  Tag,
  Global,
  Export,
  Start,
  Elem,
  DataCount,
  Code,
  Data,
  Last,
};

enum class Side : uint8_t { Before, After };

struct CustomSection {
  std::string name;
  Side side = Side::After;
  Section anchor = Section::Last;
  Bytes payload;
};

/// The entries for the name section, with all their texts in one buffer.
class DebugNames {
 public:
  struct Entry {
    Symbol symbol;
    Slice text;
  };

  void add(Symbol symbol, std::string_view text) {
    Entry& entry = entries_.add();
    entry.symbol = symbol;
    entry.text = {static_cast<uint32_t>(texts_.size()), static_cast<uint32_t>(text.size())};
    texts_.append(text);
  }
  void add(const DebugNames& others) {
    for (const Entry& entry : others.entries()) add(entry.symbol, others.text(entry));
  }

  std::span<const Entry> entries() const { return entries_.view(); }
  std::string_view text(const Entry& entry) const {
    return {&texts_[entry.text.first], entry.text.count};
  }

 private:
  Buffer<Entry, 16> entries_;
  Buffer<char, 128> texts_;
};

/// A module's declarations: all that its function bodies and data segments are checked against.
/// Those two are the bulk of a text, and are handled one at a time as Body and DataSegment.
/// In each index space the imports come first.
struct Module {
  std::vector<SubType> types;
  Buffer<RecGroup, 8> rec_groups;
  std::vector<Import> imports;
  Buffer<Use<TypeIdx>, 16> functions;
  std::vector<Table> tables;
  Buffer<MemoryType, 1> memories;
  std::vector<Global> globals;
  Buffer<Use<TypeIdx>, 2> tags;
  std::vector<Export> exports;
  std::optional<Use<FuncIdx>> start;
  std::vector<ElemSegment> elems;
  std::vector<CustomSection> customs;

  std::optional<std::string> debug_name;
  /// Within each space, in order of owner and index.
  DebugNames debug_names;

  std::array<Definitions, kModuleSpaces> all_definitions;
  std::array<uint32_t, kModuleSpaces> import_counts{};

  Definitions& definitions(Space space) { return all_definitions[static_cast<size_t>(space)]; }
  const Definitions& definitions(Space space) const {
    return all_definitions[static_cast<size_t>(space)];
  }
  template <Space S>
  const Definition& definition(Index<S> index) const {
    return definitions(S)[index.value];
  }
  uint32_t count(Space space) const { return static_cast<uint32_t>(definitions(space).size()); }
  uint32_t import_count(Space space) const { return import_counts[static_cast<size_t>(space)]; }

  /// Null unless `index` is that of a function type.
  const Signature* signature(TypeIdx index) const {
    const bool found =
        index.value < types.size() && types[index.value].composite == Composite::Func;
    return found ? &types[index.value].signature : nullptr;
  }
};

}  // namespace watc::ir
