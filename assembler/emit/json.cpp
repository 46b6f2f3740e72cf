#include "assembler/emit/json.h"

#include <nlohmann/json.hpp>

namespace watc::emit {
namespace {

using Json = nlohmann::ordered_json;

std::string dump(const Json& json) {
  return json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

Json value_of(const Attribute& attribute) {
  return std::visit([](const auto& value) { return Json(value); }, attribute.value);
}

Json object_for(const Entry& entry) {
  Json json{{"kind", entry.kind}, {"row", entry.position.row}, {"column", entry.position.column}};
  for (const Attribute& immediate : entry.immediates)
    json["immediates"].push_back({{"kind", immediate.key}, {"value", value_of(immediate)}});
  for (const Attribute& attribute : entry.attributes)
    json[std::string(attribute.key)] = value_of(attribute);
  return json;
}

}  // namespace

std::string to_json(const Field& field) {
  Json json = object_for(field.head);
  for (const Entry& local : field.locals) json["locals"].push_back(object_for(local));
  for (const Entry& instr : field.code)
    json["code"].emplace_back(object_for(instr))["depth"] = instr.depth;
  return dump(json);
}

std::string source_map_json(std::string_view source, std::string mappings) {
  Json json{{"version", 3}, {"sources", Json::array({source})}, {"names", Json::array()}};
  json["mappings"] = std::move(mappings);
  return dump(json) + '\n';
}

}  // namespace watc::emit
