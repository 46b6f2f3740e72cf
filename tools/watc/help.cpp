#include "tools/watc/help.h"

#include "assembler/report/explain.h"
#include "common/message.h"

namespace watc::cli {
namespace {

std::string feature_flags() {
  std::string names;
  for (const std::string_view name : ir::FeatureSet::disable_names()) {
    names += message("{}{}", names.empty() ? "" : ", ", name);
  }
  return message(
      "Features:\n"
      "  All are on unless --features says otherwise. Then --enable-all, --enable-NAME\n"
      "  and --disable-NAME apply in their order, where NAME is one of:\n{}\n",
      report::wrapped(names, "    "));
}

std::string command_list() {
  std::string text = "Commands:\n";
  for (const CommandHelp& help : kCommands) {
    if (!help.word.empty()) text += message("  watc {:<10} {}\n", help.word, help.summary);
  }
  return text + "\n";
}

}  // namespace

std::string help_footer(const CommandHelp& help, bool with_features) {
  return message("{}{}Examples:{}", with_features ? feature_flags() : "",
                 help.command == Command::Assemble ? command_list() : "", help.examples);
}

}  // namespace watc::cli
