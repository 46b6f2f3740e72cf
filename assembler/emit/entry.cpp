#include "assembler/emit/entry.h"

#include "assembler/report/printable.h"
#include "common/message.h"

namespace watc::emit {
namespace {

std::string spell(bool value) { return value ? "true" : "false"; }
std::string spell(uint64_t value) { return std::to_string(value); }

std::string spell(const std::string& text) {
  if (!text.empty() && text.find_first_of(" \t\r\n\"\\") == std::string::npos) return text;
  std::string out = "\"";
  for (const char c : text) {
    const size_t special = std::string_view("\t\r\n\"\\").find(c);
    if (special != std::string_view::npos) out += '\\';
    out += special != std::string_view::npos ? R"(trn"\)"[special] : c;
  }
  return out + '"';
}

std::string spell(const Words& words) {
  std::string out = "[";
  for (const std::string& word : words) out.append(out.size() > 1 ? " " : "").append(word);
  return out + ']';
}

}  // namespace

std::string to_text(const Entry& entry) {
  std::string text(entry.kind);
  for (const auto* list : {&entry.immediates, &entry.attributes}) {
    for (const auto& [key, value] : *list) {
      text.append(" ").append(key).append("=");
      text += std::visit([](const auto& each) { return spell(each); }, value);
    }
  }
  return report::printable(text);
}

std::string to_text(Position position) { return message("{}:{}", position.row, position.column); }

}  // namespace watc::emit
