#include "assembler/text/annotations.h"

#include <algorithm>
#include <array>

#include "assembler/ir/symbols.h"
#include "assembler/text/segment_parser.h"
#include "common/bytes.h"

namespace watc::text {
namespace {

/// Takes the next word if it is one of `words`, and returns its position there.
std::optional<size_t> take_one_of(Parser& in, std::span<const std::string_view> words) {
  const auto found = std::ranges::find(words, in.text(in.peek()));
  if (!in.at(TokenKind::Keyword) || found == words.end()) return std::nullopt;
  in.advance();
  return static_cast<size_t>(found - words.begin());
}

/// Calls `parse_rest` with the position in `heads` of the first word of each group that comes next.
template <class ParseRest>
void parse_groups(Parser& in, std::span<const std::string_view> heads, ParseRest parse_rest) {
  while (in.at(TokenKind::LParen)) {
    const Span opener = in.upcoming();
    in.advance();
    if (const auto head = take_one_of(in, heads)) {
      parse_rest(*head);
    } else {
      std::string choices;
      for (const std::string_view word : heads)
        choices += (choices.empty() ? "" : " or ") + quoted(word);
      in.expected(choices);
    }
    in.close(opener);
  }
}

/// The entries of a vector, and how many there are.
struct Entries {
  uint32_t count = 0;
  Bytes bytes;

  void put_into(Bytes& out) const {
    put_unsigned(out, count);
    out.append(bytes.view());
  }
};

ir::CustomSection parse_custom(Parser& in) {
  static constexpr auto kSides = std::to_array<std::string_view>({"before", "after"});
  // In the order of ir::Section.
  static constexpr auto kSections = std::to_array<std::string_view>(
      {"first", "type", "import", "func", "table", "memory", "tag", "global", "export", "start",
       "elem", "datacount", "code", "data", "last"});
  ir::CustomSection section;
  section.name = in.name("the name of the section");
  bool placed = false;
  parse_groups(in, kSides, [&](size_t side) {
    section.side = static_cast<ir::Side>(side);
    // Nothing comes after `first` or before `last`.
    const size_t skipped = section.side == ir::Side::After ? 1 : 0;
    const auto anchor =
        std::exchange(placed, true)
            ? std::nullopt
            : take_one_of(in, std::span(kSections).subspan(skipped, kSections.size() - 1));
    if (!anchor) in.expected("one placement, with a section such as 'func' or 'data'");
    section.anchor = static_cast<ir::Section>(anchor.value_or(0) + skipped);
  });
  parse_data_strings(in, section.payload);
  return section;
}

ir::CustomSection parse_producers(Parser& in) {
  static constexpr auto kFields =
      std::to_array<std::string_view>({"language", "sdk", "processed-by"});
  std::array<Entries, kFields.size()> values;
  parse_groups(in, kFields, [&](size_t field) {
    ++values[field].count;
    put_name(values[field].bytes, in.name("a name"));
    put_name(values[field].bytes, in.name("a version"));
  });
  Entries fields;
  for (size_t field = 0; field < kFields.size(); ++field) {
    if (values[field].count == 0) continue;
    ++fields.count;
    put_name(fields.bytes, kFields[field]);
    values[field].put_into(fields.bytes);
  }
  ir::CustomSection section{"producers", ir::Side::After, ir::Section::Last, {}};
  fields.put_into(section.payload);
  return section;
}

using ir::Dylink;

uint64_t parse_symbol_flags(Parser& in) {
  uint64_t flags = 0;
  for (;;) {
    if (in.at(TokenKind::Number)) {
      flags |= in.unsigned_number(32, "symbol flags");
    } else if (const auto bit = take_one_of(in, ir::kSymbolFlagNames)) {
      flags |= uint64_t{1} << *bit;
    } else {
      return flags;
    }
  }
}

void parse_mem_info(Parser& in, Bytes& out) {
  static constexpr auto kParts = std::to_array<std::string_view>({"memory", "table"});
  std::array<uint64_t, 4> numbers{};
  parse_groups(in, kParts, [&](size_t part) {
    numbers[part * 2] = in.unsigned_number(32, "a size");
    numbers[part * 2 + 1] = in.unsigned_number(32, "an alignment");
  });
  for (const uint64_t number : numbers) put_unsigned(out, number);
}

ir::CustomSection parse_dylink(Parser& in) {
  std::vector<std::pair<Dylink, Entries>> subsections;
  parse_groups(in, ir::kDylinkNames, [&](size_t head) {
    const auto kind = static_cast<Dylink>(head + 1);
    const bool is_symbol = kind == Dylink::ExportInfo || kind == Dylink::ImportInfo;
    // The text has a group for each symbol, and neighbours share a subsection.
    if (!is_symbol || subsections.empty() || subsections.back().first != kind)
      subsections.emplace_back(kind, Entries());
    Entries& entries = subsections.back().second;
    if (kind == Dylink::MemInfo) {
      parse_mem_info(in, entries.bytes);
    } else if (is_symbol) {
      ++entries.count;
      if (kind == Dylink::ImportInfo) put_name(entries.bytes, in.name("the name of a module"));
      put_name(entries.bytes, in.name("the name of a symbol"));
      put_unsigned(entries.bytes, parse_symbol_flags(in));
    } else {
      for (; in.at(TokenKind::String); ++entries.count) put_name(entries.bytes, in.name("a path"));
    }
  });

  ir::CustomSection section{"dylink.0", ir::Side::Before, ir::Section::First, {}};
  for (const auto& [kind, entries] : subsections) {
    Bytes payload;
    kind == Dylink::MemInfo ? payload.append(entries.bytes.view()) : entries.put_into(payload);
    section.payload.push_back(static_cast<uint8_t>(kind));
    put_sized(section.payload, payload.view());
  }
  return section;
}

}  // namespace

ir::CustomSection parse_custom_section(Parser& in) {
  const Token opener = in.next();
  ir::CustomSection section = opener.keyword == Keyword::AtCustom      ? parse_custom(in)
                              : opener.keyword == Keyword::AtProducers ? parse_producers(in)
                                                                       : parse_dylink(in);
  in.close(opener.span);
  return section;
}

}  // namespace watc::text
