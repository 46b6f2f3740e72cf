// Fixing ends, leaves a valid text alone, and leaves nothing for a second run to do.

#include "assembler/report/fix.h"

#include "assembler/assemble.h"
#include "assembler/report/diff.h"
#include "tools/fuzz/targets/harness.h"

namespace watc::fuzz {

void check(std::string_view text) {
  const SourceBuffer buffer(text);
  const report::Fixed fixed = report::fix(buffer.source());
  const Source result = fixed.text.source();
  const bool unchanged = result.text() == text;
  require(unchanged == (fixed.edit_count == 0), "the edits are counted");
  require(unchanged == report::unified_diff("a.wat", text, result.text()).empty(),
          "the diff shows a change");
  if (unchanged) return;
  require(!assemble(buffer.source()).ok(), "a valid text is left alone");
  require(report::fix(result).edit_count == 0, "one run applies every certain fix");
}

}  // namespace watc::fuzz
