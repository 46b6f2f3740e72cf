#include "tools/watc/arguments.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "tools/watc/failure.h"

namespace watc::cli {

Arguments parse_arguments(std::span<const char* const> words) {
  Arguments arguments;
  if (words.size() > 1 && std::string_view(words[1]) == "check") {
    arguments.command = Command::Check;
    words = words.subspan(1);
  }
  CLI::App app("Assemble WebAssembly text into binary modules.", "watc");
  app.set_version_flag("--version", "watc " WATC_VERSION);
  app.add_option("FILE", arguments.inputs, "Text to read; - is standard input")->required();
  app.add_option("-o,--output", arguments.output, "File to write; - is standard output");
  app.add_option("-j,--jobs", arguments.options.threads, "Threads to use");
  app.add_flag("-v,--verbose", arguments.verbose, "Log the phases and their times");
  app.add_flag("--debug-names", arguments.options.debug_names, "Write the name section");
  app.add_flag("--no-check{false}", arguments.options.validate, "Do not validate");
  app.add_flag("--portable", arguments.options.portable)->group("");
  app.footer("Examples:\n  watc hello.wat -o hello.wasm\n  watc check *.wat");
  try {
    app.parse(static_cast<int>(words.size()), words.data());
  } catch (const CLI::CallForHelp&) {
    arguments.command = Command::Print;
    arguments.text = app.help();
  } catch (const CLI::CallForVersion&) {
    arguments.command = Command::Print;
    arguments.text = app.version() + "\n";
  } catch (const CLI::ParseError& error) {
    throw Failure(error.what());
  }
  return arguments;
}

}  // namespace watc::cli
