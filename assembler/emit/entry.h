#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/rows.h"

// What the listings are made of, whether they are then written as text or as JSON.
namespace watc::emit {

using Words = std::vector<std::string>;

struct Attribute {
  template <class Value>
  Attribute(std::string_view name, Value content) : key(name), value(std::move(content)) {}

  std::string_view key;
  std::variant<bool, uint64_t, std::string, Words> value;
};

/// A token, a declaration, a local or an instruction.
struct Entry {
  std::string_view kind;
  Position position;
  /// Of an instruction, in order. Their keys may repeat.
  std::vector<Attribute> immediates;
  std::vector<Attribute> attributes;
  /// How many blocks are around an instruction.
  uint32_t depth = 0;
};

/// An entry and those that belong to it.
struct Field {
  Entry head;
  std::vector<Entry> locals;
  std::vector<Entry> code;
};

/// "call function=3", on one row that is safe for a terminal.
std::string to_text(const Entry& entry);

/// "12:5".
std::string to_text(Position position);

}  // namespace watc::emit
