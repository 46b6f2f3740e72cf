#include "assembler/text/group_index.h"

#include "common/parallel.h"

namespace watc::text {
namespace {

std::vector<Span> find_groups(const Input& input, Span part) {
  const char* text = input.source.data();
  std::vector<Span> groups;
  for (Offset at = part.begin;
       (at = input.scanner->guess_field_start(text, at, part.end)) < part.end;) {
    const auto [closed, end] = input.scanner->find_group_end(text, at, input.source.size());
    if (closed) groups.push_back({at, end});
    // Only an unclosed comment stops at a `(;`, after a search to the end that must not repeat.
    if (!closed && text[end] == ';' && text[end - 1] == '(') break;
    at = end;
  }
  return groups;
}

}  // namespace

GroupIndex::GroupIndex(const Input& input, unsigned threads) {
  if (threads < 2) return;
  const size_t size = input.source.size();
  std::vector<std::vector<Span>> parts(size_t{threads} * 8);
  const auto boundary = [&](size_t part) {
    return static_cast<Offset>(size * part / parts.size());
  };
  parallel_for(parts.size(), threads, [&](size_t part) {
    parts[part] = find_groups(input, {boundary(part), boundary(part + 1)});
  });
  for (const std::vector<Span>& part : parts)
    groups_.insert(groups_.end(), part.begin(), part.end());
}

Scanner::Group GroupIndex::find_close(const Input& input, Offset open) {
  const auto patches = input.patches_from(open);
  const Offset limit = patches.empty() ? input.source.size() : patches.front().span.begin;
  if (cursor_ > 0 && groups_[cursor_ - 1].begin >= open) cursor_ = 0;
  while (cursor_ < groups_.size() && groups_[cursor_].begin < open) ++cursor_;
  if (cursor_ < groups_.size() && groups_[cursor_].begin == open) {
    return {groups_[cursor_].end < limit, groups_[cursor_].end};
  }
  return input.scanner->find_group_end(input.source.data(), open, limit);
}

}  // namespace watc::text
