#include "common/message.h"
#include "tools/lsp/describe.h"

namespace watc::lsp {
namespace {

using ir::Space;

/// Joins the parts that are not empty with spaces.
std::string words(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts) {
    if (!part.empty()) text.append(text.empty() ? "" : " ").append(part);
  }
  return text;
}

std::string group(const Snapshot& snapshot, std::string_view keyword, ir::Types types) {
  std::string text;
  for (const ir::ValType type : types) text += " " + snapshot.describe().type(type);
  return types.empty() ? "" : message("({}{})", keyword, text);
}

/// With the names of the parameters, if it has any.
std::string function_type_text(const Snapshot& snapshot, ir::FuncIdx function) {
  const FunctionView header(snapshot.analysis(), function, FunctionView::Depth::Header);
  const ir::Body& body = header.body();
  const ir::Signature* signature = snapshot.module().signature(body.type);
  std::string params;
  for (const ir::Local& param : std::span(body.locals).first(body.param_count)) {
    const std::string type = snapshot.describe().type(param.type);
    params += message("{}(param {})", params.empty() ? "" : " ",
                      words({snapshot.name_in(param.span), type}));
  }
  if (signature == nullptr) return params;
  if (params.find("(param $") == std::string::npos) return signature_text(snapshot, body.type);
  return words({params, group(snapshot, "result", signature->results())});
}

std::string defined_type_text(const Snapshot& snapshot, ir::TypeIdx index) {
  const ir::SubType& type = snapshot.module().types[index.value];
  std::string text;
  switch (type.composite) {
    case ir::Composite::Poison: return "";
    case ir::Composite::Func: text = words({"func", signature_text(snapshot, index)}); break;
    case ir::Composite::Array:
      text = words({"array", snapshot.describe().type(type.fields.front())});
      break;
    case ir::Composite::Struct:
      text = "struct";
      for (uint32_t i = 0; i < type.fields.size(); ++i)
        text += " " + declaration(snapshot, {Space::Field, index.value, i});
  }
  text = message("({})", text);
  if (type.is_final && type.supertypes.empty()) return text;
  const std::string parent = type.supertypes.empty()
                                 ? ""
                                 : snapshot.describe().name(Space::Type, type.supertypes[0].value);
  return message("({})", words({"sub", type.is_final ? "final" : "", parent, text}));
}

std::string limits_text(const ir::Limits& limits) {
  return words({limits.address == ir::kI64 ? "i64" : "", std::to_string(limits.min),
                limits.max ? std::to_string(*limits.max) : ""});
}

std::string memory_type_text(const ir::MemoryType& type) {
  return words(
      {limits_text(type.limits), type.shared ? "shared" : "",
       type.page_size_log2 ? message("(pagesize {})", uint64_t{1} << *type.page_size_log2) : ""});
}

const ir::Instr& opener_of(const Snapshot& snapshot, ir::Symbol label) {
  return snapshot.function({label.owner}).blocks()[label.index].opener;
}

std::string block_type_text(const Snapshot& snapshot, const ir::BlockType& type) {
  switch (type.form) {
    case ir::BlockType::Form::Empty: break;
    case ir::BlockType::Form::Value: return group(snapshot, "result", {&type.value, 1});
    case ir::BlockType::Form::Index: return signature_text(snapshot, type.index);
  }
  return "";
}

std::string_view keyword_for(const Snapshot& snapshot, ir::Symbol symbol) {
  switch (symbol.space) {
    case Space::Func: return "func";
    case Space::Elem: return "elem";
    case Space::Data: return "data";
    case Space::Label: return ir::info(opener_of(snapshot, symbol).op).name;
    case Space::Local:
      return symbol.index < snapshot.function({symbol.owner}).body().param_count ? "param"
                                                                                 : "local";
    default: return ir::noun(symbol.space);
  }
}

}  // namespace

std::string_view known_name(const Snapshot& snapshot, ir::Symbol symbol) {
  const std::string_view name = snapshot.name(symbol);
  return name.empty() ? snapshot.external_name(symbol) : name;
}

std::string title(const Snapshot& snapshot, ir::Symbol symbol) {
  const std::string_view name = known_name(snapshot, symbol);
  return name.empty() ? message("{} {}", ir::noun(symbol.space), symbol.index) : std::string(name);
}

ir::ValType value_type(const Snapshot& snapshot, ir::Symbol symbol) {
  const ir::Module& module = snapshot.module();
  switch (symbol.space) {
    case Space::Table: return module.tables[symbol.index].type.element;
    case Space::Elem: return module.elems[symbol.index].type;
    case Space::Global: return module.globals[symbol.index].type.type;
    case Space::Local: return snapshot.function({symbol.owner}).body().locals[symbol.index].type;
    case Space::Field: return module.types[symbol.owner].fields[symbol.index].type;
    default: return ir::kPoison;
  }
}

std::string signature_text(const Snapshot& snapshot, ir::TypeIdx type) {
  const ir::Signature* signature = snapshot.module().signature(type);
  if (signature == nullptr) return "";
  return words({group(snapshot, "param", signature->params()),
                group(snapshot, "result", signature->results())});
}

std::string type_text(const Snapshot& snapshot, ir::Symbol symbol) {
  const ir::Module& module = snapshot.module();
  const ir::Describer& describe = snapshot.describe();
  const uint32_t index = symbol.index;
  switch (symbol.space) {
    case Space::Func: return function_type_text(snapshot, {index});
    case Space::Table:
      return words({limits_text(module.tables[index].type.limits),
                    describe.type(value_type(snapshot, symbol))});
    case Space::Memory: return memory_type_text(module.memories[index]);
    case Space::Global: return describe.type(module.globals[index].type);
    case Space::Tag: return signature_text(snapshot, module.tags[index].index);
    case Space::Type: return defined_type_text(snapshot, {index});
    case Space::Elem:
    case Space::Local: return describe.type(value_type(snapshot, symbol));
    case Space::Label: return block_type_text(snapshot, opener_of(snapshot, symbol).block.type);
    case Space::Field: return describe.type(module.types[symbol.owner].fields[index]);
    case Space::Data: break;
  }
  return "";
}

std::string declaration(const Snapshot& snapshot, ir::Symbol symbol) {
  const std::string_view name = snapshot.name(symbol);
  const bool is_numbered = name.empty() && symbol.space != Space::Label;
  return message("({})", words({keyword_for(snapshot, symbol),
                                is_numbered ? message("(;{};)", symbol.index) : std::string(name),
                                type_text(snapshot, symbol)}));
}

}  // namespace watc::lsp
