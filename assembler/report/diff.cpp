#include "assembler/report/diff.h"

#include <algorithm>
#include <span>
#include <vector>

#include "assembler/report/printable.h"
#include "common/message.h"

namespace watc::report {
namespace {

constexpr size_t kContextRows = 3;

using Rows = std::vector<std::string_view>;

/// Each with its line end.
Rows rows_of(std::string_view text) {
  Rows rows;
  while (!text.empty()) {
    const size_t end = std::min(text.find_first_of("\r\n"), text.size() - 1);
    rows.push_back(text.substr(0, end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
    text.remove_prefix(rows.back().size());
  }
  return rows;
}

struct Line {
  /// ' ', '-' or '+'.
  char mark;
  std::string_view row;
  /// The rows of each text that come before this line.
  size_t old_rows;
  size_t new_rows;
};

/// Every row of both texts, and then one line that marks the end. Rows are compared by number.
std::vector<Line> compare(const Rows& before, const Rows& after) {
  const size_t count = std::max(before.size(), after.size());
  const auto differs = [&](size_t row) {
    return row >= before.size() || row >= after.size() || before[row] != after[row];
  };
  std::vector<Line> lines;
  size_t old_rows = 0;
  size_t new_rows = 0;
  for (size_t row = 0; row < count;) {
    if (!differs(row)) {
      lines.push_back({' ', before[row++], old_rows++, new_rows++});
      continue;
    }
    while (row < count && differs(row)) ++row;
    for (; old_rows < std::min(row, before.size()); ++old_rows) {
      lines.push_back({'-', before[old_rows], old_rows, new_rows});
    }
    for (; new_rows < std::min(row, after.size()); ++new_rows) {
      lines.push_back({'+', after[new_rows], old_rows, new_rows});
    }
  }
  lines.push_back({' ', {}, old_rows, new_rows});
  return lines;
}

/// An empty range is named after the row before it.
std::string range(size_t begin, size_t end) {
  return message("{},{}", begin == end ? begin : begin + 1, end - begin);
}

std::string shown(const Line& line) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::string_view row = line.row;
  std::string text(1, line.mark);
  if (row.starts_with(kByteOrderMark)) {
    text += kByteOrderMark;
    row.remove_prefix(kByteOrderMark.size());
  }
  if (row.ends_with('\r')) return text + printable_rows(row.substr(0, row.size() - 1)) + "\n";
  return text + printable_rows(row) +
         (row.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
}

std::string hunk(std::span<const Line> lines, const Line& next) {
  std::string text = message("@@ -{} +{} @@\n", range(lines[0].old_rows, next.old_rows),
                             range(lines[0].new_rows, next.new_rows));
  for (const Line& line : lines) text += shown(line);
  return text;
}

}  // namespace

std::string unified_diff(std::string_view name, std::string_view before, std::string_view after) {
  if (before == after) return {};
  const std::vector<Line> lines = compare(rows_of(before), rows_of(after));
  const size_t count = lines.size() - 1;
  // The tab tells `patch` where a name with spaces ends.
  std::string text = message("--- {0}\t\n+++ {0}\t\n", printable(name));
  for (size_t at = 0; at < count; ++at) {
    if (lines[at].mark == ' ') continue;
    const size_t begin = at - std::min(at, kContextRows);
    for (size_t ahead = at; ahead < count && ahead <= at + 2 * kContextRows + 1; ++ahead) {
      if (lines[ahead].mark != ' ') at = ahead;
    }
    const size_t end = std::min(at + 1 + kContextRows, count);
    text += hunk(std::span(lines).subspan(begin, end - begin), lines[end]);
  }
  return text;
}

}  // namespace watc::report
