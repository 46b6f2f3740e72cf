#include "tests/support/assembled.h"

#include <array>

#include "assembler/assemble.h"
#include "common/bytes.h"
#include "common/message.h"

namespace watc::support {
namespace {

struct Section {
  std::string name;
  std::span<const uint8_t> contents;
};

/// Takes a LEB128 size from the front of `bytes`, then that many bytes.
std::span<const uint8_t> take_sized(std::span<const uint8_t>& bytes) {
  size_t size = 0;
  size_t length = 0;
  do {
    size |= size_t{bytes[length] & 0x7FU} << (7 * length);
  } while (bytes[length++] >= 0x80);
  const std::span<const uint8_t> taken = bytes.subspan(length, size);
  bytes = bytes.subspan(length + size);
  return taken;
}

std::vector<Section> sections_of(std::span<const uint8_t> binary) {
  constexpr size_t kPreamble = 8;
  static constexpr std::array kNames{"custom:", "type",   "import",    "func",  "table",
                                     "memory",  "global", "export",    "start", "elem",
                                     "code",    "data",   "datacount", "tag"};
  std::vector<Section> sections;
  for (binary = binary.subspan(std::min(kPreamble, binary.size())); !binary.empty();) {
    const uint8_t id = binary.front();
    binary = binary.subspan(1);
    Section section{kNames.at(id), take_sized(binary)};
    if (id == 0) section.name += as_text(take_sized(section.contents));
    sections.push_back(std::move(section));
  }
  return sections;
}

void add_word(std::string& list, std::string_view word) {
  list.append(list.empty() ? "" : " ").append(word);
}

}  // namespace

Assembled::Assembled(std::string_view text, const Options& options) {
  const SourceBuffer buffer(text);
  Assembly assembly = assemble(buffer.source(), options);
  binary = assembly.binary.flatten();
  diagnostics = std::move(assembly.diagnostics);
}

std::string Assembled::codes() const { return codes_of(diagnostics); }

std::string Assembled::section_order() const {
  std::string order;
  for (const Section& section : sections_of(binary)) add_word(order, section.name);
  return order;
}

std::string Assembled::section(std::string_view name) const {
  for (const Section& section : sections_of(binary)) {
    if (section.name == name) return hex(section.contents);
  }
  return {};
}

std::string hex(std::span<const uint8_t> bytes) {
  std::string text;
  for (const uint8_t byte : bytes) add_word(text, hexadecimal(byte, 2));
  return text;
}

std::string codes_of(std::span<const Diagnostic> diagnostics) {
  std::string codes;
  for (const Diagnostic& diagnostic : diagnostics) add_word(codes, diagnostic.code);
  return codes;
}

std::string repeated(std::string_view text, size_t count) {
  std::string result;
  for (size_t i = 0; i < count; ++i) result += text;
  return result;
}

}  // namespace watc::support
