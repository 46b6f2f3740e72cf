#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "assembler/binary/module_encoder.h"

namespace watc::binary {

/// What a global holds the address of.
struct Address {
  /// Data or Func.
  ir::Space space;
  /// Empty for data that is defined elsewhere, under `name`.
  std::optional<uint32_t> index;
  std::string name;
};

/// A function that is not in the text, for the linked module to run before all else.
struct Constructor {
  ir::FuncIdx index;
  std::string name;
  /// The lowest runs first.
  uint32_t priority;
  /// Whether it is an error to link two objects that have it.
  bool is_exclusive = false;
};

/// What the linker must be told besides the module's own names.
struct Object {
  std::vector<DataExtent> data;
  /// By global.
  std::map<uint32_t, Address> addresses;
  std::vector<Constructor> constructors;
  /// The bodies of the added functions, which EncodedParts points to.
  std::deque<EncodedCode> code;
  /// Whether a constructor does what each instance needs, and so each thread.
  bool sets_up_instance = false;
};

/// Rewrites a module in the terms that a linker keeps. It drops element segments and the start
/// function, moves data, and does not renumber in constant expressions, so the work of
/// instantiation goes to constructors.
Object lower_to_object(ir::Module& module, EncodedParts& parts, const Encoding& encoding);

}  // namespace watc::binary
