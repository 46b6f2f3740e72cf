#include "assembler/binary/source_positions.h"

#include "common/parallel.h"
#include "common/words.h"

namespace watc::binary {

RowIndex::RowIndex(Source source, Span extent) {
  const std::string_view text = source[extent];
  const auto add_row_after = [&](size_t end) {
    row_starts_.push_back(extent.begin + static_cast<Offset>(end) + 1);
  };
  row_starts_.push_back(extent.begin);
  for (size_t feed = text.find('\n'), back = text.find('\r'); feed != back;) {
    if (feed < back) {
      add_row_after(feed);
      feed = text.find('\n', feed + 1);
    } else {
      if (feed != back + 1) add_row_after(back);
      back = text.find('\r', back + 1);
    }
  }
  row_starts_.push_back(UINT32_MAX);

  constexpr uint64_t kHighBits = 0x8080'8080'8080'8080;
  for (Offset word = extent.begin; word < extent.end; word += sizeof(uint64_t)) {
    if ((load_word(source.data() + word) & kHighBits) == 0) continue;
    for (Offset at = word; at < word + sizeof(uint64_t); ++at) {
      if ((source[at] & 0xC0) == 0x80) continuations_.push_back(at);
    }
  }
}

void RowIndex::seek(Offset offset) {
  // An operator is seldom far from its operands, so the search widens from the current row.
  size_t low = row_;
  size_t high = row_ + 1;
  for (size_t step = 1; row_starts_[low] > offset; step *= 2) low -= std::min(step, low);
  for (size_t step = 1; row_starts_[high] <= offset; step *= 2)
    high = std::min(high + step, row_starts_.size() - 1);
  const Offset* const rows = row_starts_.begin();
  row_ = static_cast<uint32_t>(std::upper_bound(rows + low, rows + high, offset) - rows - 1);
}

uint32_t RowIndex::continuations_in(Span span) const {
  return static_cast<uint32_t>(std::ranges::lower_bound(continuations_, span.end) -
                               std::ranges::lower_bound(continuations_, span.begin));
}

void TracedModule::for_each_batch(const std::function<void(size_t, RowIndex&)>& work) const {
  // Each stretch ends with a batch, and starts where the one before it ends.
  std::vector<Offset> bounds{source.start()};
  for (const CodeMap& map : layout.code)
    bounds.push_back(module.definition(map.functions.back().index).extent.end);
  std::vector<RowIndex> indices(layout.code.size());
  parallel_for(indices.size(), threads,
               [&](size_t i) { indices[i] = RowIndex(source, {bounds[i], bounds[i + 1]}); });
  for (size_t i = 1; i < indices.size(); ++i) indices[i].start_at(indices[i - 1].locate(bounds[i]));
  parallel_for(indices.size(), threads, [&](size_t i) {
    RowIndex rows = std::move(indices[i]);
    work(i, rows);
  });
}

}  // namespace watc::binary
