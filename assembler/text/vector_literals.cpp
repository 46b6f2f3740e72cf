#include "assembler/text/vector_literals.h"

#include <algorithm>
#include <cstring>

#include "assembler/diagnostics/catalog.h"

namespace watc::text {
namespace {

/// `inf`, `nan` and malformed numbers are words.
bool at_lane_value(const Parser& in) {
  if (in.at(TokenKind::Number)) return true;
  if (!Parser::is_unknown_word(in.peek())) return false;
  const std::string_view word = in.text(in.peek());
  return parse_float(word, 64).ok() ||
         (in.on_same_row() && word.find('.') == std::string_view::npos);
}

template <class ParseLane>
Lanes parse_lanes(Parser& in, size_t lane_size, ParseLane parse_lane) {
  const Span head = in.previous().span;
  Lanes bytes{};
  const size_t wanted = bytes.size() / lane_size;
  size_t count = 0;
  for (; at_lane_value(in); ++count) {
    const Offset before = in.peek().span.begin;
    const uint64_t bits = parse_lane();
    if (in.peek().span.begin == before) break;
    if (count < wanted) std::memcpy(&bytes[count * lane_size], &bits, lane_size);
  }
  if (count != wanted) {
    in.reporter().report(diag::kLaneCount, in.since(head.begin), in.quote(head),
                         counted(wanted, "number"), count);
  }
  return bytes;
}

}  // namespace

Lanes parse_vector(Parser& in) {
  static constexpr std::array kShapes{Keyword::I8x16, Keyword::I16x8, Keyword::I32x4,
                                      Keyword::I64x2, Keyword::F32x4, Keyword::F64x2};
  static constexpr std::array<unsigned, kShapes.size()> kWidths{8, 16, 32, 64, 32, 64};
  const auto* shape = std::ranges::find(kShapes, in.keyword(kShapes, "shape"));
  if (shape == kShapes.end()) {
    in.expected("a shape: i8x16, i16x8, i32x4, i64x2, f32x4 or f64x2");
    if (type_of(in.peek().keyword)) in.advance();
    while (at_lane_value(in)) in.advance();
    return {};
  }
  in.advance();
  const unsigned width = kWidths[static_cast<size_t>(shape - kShapes.begin())];
  const bool is_float = *shape == Keyword::F32x4 || *shape == Keyword::F64x2;
  return parse_lanes(in, width / 8,
                     [&] { return is_float ? in.floating(width) : in.integer(width); });
}

Lanes parse_shuffle(Parser& in) {
  return parse_lanes(in, 1, [&] { return parse_lane(in); });
}

uint8_t parse_lane(Parser& in) {
  return static_cast<uint8_t>(in.unsigned_number(8, "a lane index"));
}

}  // namespace watc::text
