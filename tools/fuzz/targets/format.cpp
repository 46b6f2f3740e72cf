// Formatting never changes the module, and formatted text stays as it is.

#include "assembler/format/format.h"

#include "assembler/assemble.h"
#include "tools/fuzz/targets/harness.h"

namespace watc::fuzz {

void check(std::string_view text) {
  const SourceBuffer before(text);
  const format::Formatted formatted = format::format(before.source());
  if (!formatted.ok()) return;
  const SourceBuffer after(formatted.text);
  require(format::format(after.source()).text == formatted.text, "formatting twice is as once");

  Options options;
  options.validate = false;
  options.debug_names = true;
  require(assemble(before.source(), options).binary.flatten() ==
              assemble(after.source(), options).binary.flatten(),
          "the module is the same");
}

}  // namespace watc::fuzz
