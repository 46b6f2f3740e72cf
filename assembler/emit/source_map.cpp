#include "assembler/emit/source_map.h"

#include "assembler/emit/json.h"

namespace watc::emit {
namespace {

struct Mapping {
  size_t offset = 0;
  Position position;
};

/// Each segment is relative to the one before, so the first of a batch waits for the join.
struct BatchMappings {
  Mapping first;
  std::string rest;
  Mapping last;
};

/// Five bits to a digit, the lowest first, with the sign in the lowest bit.
void put_difference(std::string& out, uint64_t from, uint64_t to) {
  constexpr std::string_view kBase64 =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  constexpr uint64_t kMore = 32;
  uint64_t bits = to >= from ? (to - from) << 1 : (from - to) << 1 | 1;
  for (; bits >= kMore; bits /= kMore) out += kBase64[kMore + bits % kMore];
  out += kBase64[bits];
}

void put_segment(std::string& out, Mapping previous, Mapping next) {
  put_difference(out, previous.offset, next.offset);
  put_difference(out, 0, 0);  // There is one source.
  put_difference(out, previous.position.row, next.position.row);
  put_difference(out, previous.position.column, next.position.column);
}

BatchMappings map_batch(const binary::TracedModule& traced, const binary::CodeMap& map,
                        binary::RowIndex& rows) {
  BatchMappings batch;
  const auto add = [&](size_t offset, Offset source) {
    const Mapping next{offset, rows.locate(source)};
    if (batch.last.offset == 0) {
      batch.first = next;
    } else {
      put_segment(batch.rest += ',', batch.last, next);
    }
    batch.last = next;
  };
  for (const binary::PlacedFunction& function : map.functions) {
    const size_t start = traced.layout.code_offset + map.address(function);
    add(start, traced.module.definition(function.index).head.begin);
    for (const binary::Place place : function.places.of(map.places))
      add(start + place.offset, place.source);
  }
  return batch;
}

}  // namespace

std::string source_map(const binary::TracedModule& traced, std::string_view source) {
  std::vector<BatchMappings> batches(traced.layout.code.size());
  traced.for_each_batch([&](size_t i, binary::RowIndex& rows) {
    batches[i] = map_batch(traced, traced.layout.code[i], rows);
  });
  std::string mappings;
  // The map counts rows and columns from 0, so its origin is the first Position.
  Mapping previous;
  for (const BatchMappings& batch : batches) {
    if (!mappings.empty()) mappings += ',';
    put_segment(mappings, std::exchange(previous, batch.last), batch.first);
    mappings += batch.rest;
  }
  return source_map_json(source, std::move(mappings));
}

}  // namespace watc::emit
