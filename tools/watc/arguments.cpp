#include "tools/watc/arguments.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "tools/watc/codes.h"
#include "tools/watc/failure.h"
#include "tools/watc/help.h"
#include "tools/watc/words.h"

namespace watc::cli {
namespace {

constexpr const char* kHidden = "";
constexpr const char* kBesideOutput = "OUTPUT.map";
constexpr std::string_view kEnable = "--enable-";
constexpr std::string_view kDisable = "--disable-";

using TextUse = std::function<void(const std::string&)>;

template <class Value>
using Choices = std::vector<std::pair<std::string, Value>>;

/// Shows only the value after an option, and not its relations with the others.
class PlainFormatter : public CLI::Formatter {
 public:
  std::string make_option_name(const CLI::Option* option, bool is_positional) const override {
    if (option->check_lname("source-map")) return "--source-map[=FILE]";
    return Formatter::make_option_name(option, is_positional);
  }

  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_expected_max() == 0 ? "" : " " + option->get_type_name();
  }
};

/// Declares the options of one command, and reads them into Arguments.
class CommandLine {
 public:
  /// `words` are those after the program's name and the command's word.
  CommandLine(const CommandHelp& help, std::span<const char* const> words)
      : help_(help), words_(words), app_(std::string(help.summary)) {
    arguments_.command = help.command;
  }

  Arguments parse() && {
    declare();
    // `explain` takes a code in square brackets, and no file.
    std::vector<std::string> words = help_.command == Command::Explain
                                         ? std::vector<std::string>(words_.begin(), words_.end())
                                         : spelt_out(words_, known_flags());
    if (has_features()) declare_feature_flags(words);
    std::ranges::reverse(words);
    try {
      app_.parse(words);
    } catch (const CLI::CallForHelp&) {
      app_.name(name());
      app_.formatter(std::make_shared<PlainFormatter>());
      app_.footer(help_footer(help_, has_features()));
      return printing(app_.help());
    } catch (const CLI::CallForVersion&) {
      return printing(app_.version() + "\n");
    } catch (const CLI::ParseError& error) {
      throw Failure(message("{}; see '{} --help'", error.what(), name()));
    }
    for (const auto& [option, use] : text_uses_) {
      if (!option->empty()) use(option->results().back());
    }
    apply_feature_flags();
    return std::move(arguments_);
  }

 private:
  static Arguments printing(std::string text) {
    Arguments arguments;
    arguments.command = Command::Print;
    arguments.text = std::move(text);
    return arguments;
  }

  std::string name() const { return help_.word.empty() ? "watc" : message("watc {}", help_.word); }

  bool has_features() const {
    return help_.command == Command::Assemble || help_.command == Command::Check;
  }

  void declare() {
    app_.option_defaults()->take_last();
    switch (help_.command) {
      case Command::Assemble: return declare_assemble();
      case Command::Check: return declare_check();
      case Command::Fix: return declare_rewrite("--dry-run", "Show the diff and change nothing");
      case Command::Format:
        return declare_rewrite("--check", "Only name the files that would change");
      case Command::Explain: return declare_explain();
      case Command::Lsp: return declare_lsp();
      case Command::Print: return;
    }
  }

  /// Declaring an option takes as long as assembling a function, so a command line that has no flag
  /// but -o goes without the rest.
  bool has_other_flags() const {
    return std::ranges::any_of(words_, [](std::string_view word) {
      return word.size() > 1 && word[0] == '-' && word != "-o";
    });
  }

  void declare_assemble() {
    declare_inputs();
    add_text("-o,--output", "Where to write, - for standard output", [this](const auto& path) {
      if (path.empty()) throw Failure("the name after -o is empty");
      arguments_.output = path;
    })->type_name("FILE");
    if (!has_other_flags()) return;
    app_.set_version_flag("--version", "watc " WATC_VERSION, "Print the version and exit");
    declare_work();
    declare_features();
    declare_binary();
    declare_diagnostics();
    declare_warning_levels();
  }

  void declare_check() {
    arguments_.options.encode = false;
    arguments_.options.warnings = true;
    declare_inputs();
    if (!has_other_flags()) return;
    declare_work();
    declare_features();
    declare_diagnostics();
    declare_warning_levels();
  }

  void declare_rewrite(const char* dry_run_flag, const char* description) {
    declare_inputs();
    if (!has_other_flags()) return;
    app_.add_flag(dry_run_flag, arguments_.dry_run, description);
    declare_work();
    declare_diagnostics();
  }

  void declare_explain() {
    CLI::Option* code =
        app_.add_option("CODE", arguments_.code, "As in a message; without one, list all codes");
    code->type_name("");
    app_.add_flag("--markdown", arguments_.markdown, "Print the reference page of all codes")
        ->excludes(code);
  }

  /// Language clients pass this flag.
  void declare_lsp() {
    app_.add_flag("--stdio")->description("The only transport, and the default");
  }

  void declare_inputs() {
    app_.add_option("FILE", arguments_.inputs, "Text to read, - for standard input")
        ->type_name("")
        ->take_all()
        ->required();
  }

  void declare_work() {
    app_.add_option("-j,--jobs", arguments_.options.threads,
                    "Threads to use (default: one for each processor)")
        ->type_name("N");
    app_.add_flag("-v,--verbose", arguments_.verbose, "Log the phases and their times");
    app_.add_flag("--portable", arguments_.options.portable)->group(kHidden);
  }

  void declare_binary() {
    Options& options = arguments_.options;
    app_.option_defaults()->group("Output");
    app_.add_flag("--debug-names", options.debug_names, "Write the name section");
    CLI::Option* dwarf = app_.add_flag("-g", options.dwarf, "Write DWARF and the name section");
    CLI::Option* map = app_.add_flag(message("--source-map{{{}}}", kBesideOutput))
                           ->description(message("Write a source map (default: {})", kBesideOutput))
                           ->each([this](const std::string& path) {
                             arguments_.source_map = path == kBesideOutput ? "" : path;
                           });
    add_text("--source-map-url", "Where the module says that its map is",
             [&](const std::string& url) { options.source_map_url = url; })
        ->type_name("URL")
        ->needs(map);
    app_.add_flag("-r,--relocatable", options.relocatable, "Write an object for wasm-ld")
        ->excludes(dwarf)
        ->excludes(map);
    app_.add_flag("--no-canonicalize-leb128s", options.padded_sizes, "Write sizes in five bytes");
    app_.add_flag_callback(
        "--no-check", [&] { options.validate = false; }, "Write the module even if it is invalid");
    CLI::Option* dump = app_.add_flag_callback(
        "-d,--dump-module", [&] { options.listing = Listing::HexDump; },
        "Print the module's bytes with their meaning");
    add_choice<std::pair<Listing, ListingFormat>>(
        "--emit", "Print a listing instead of a module",
        {{"tokens", {Listing::Tokens, ListingFormat::Text}},
         {"tokens-json", {Listing::Tokens, ListingFormat::Json}},
         {"ir", {Listing::Ir, ListingFormat::Text}},
         {"ir-json", {Listing::Ir, ListingFormat::Json}}},
        [&](auto choice) {
          std::tie(options.listing, options.listing_format) = choice;
          options.encode = false;
        })
        ->excludes(dump)
        ->excludes(map);
    // wat2wasm accepts this.
    app_.add_flag("--debug-parser")->group(kHidden);
  }

  void declare_features() {
    Choices<ir::FeatureSet> presets;
    for (const char* name : {"wasm1", "wasm2", "wasm3", "all"}) {
      presets.emplace_back(name, *ir::FeatureSet::preset(name));
    }
    add_choice<ir::FeatureSet>("--features", "Hold the module to a version of the standard",
                               std::move(presets),
                               [this](auto set) { arguments_.options.features = set; });
  }

  /// Of the dozens of flags for single features, only those that are used are declared.
  void declare_feature_flags(std::span<const std::string> words) {
    for (const std::string& word : words) {
      if (ir::FeatureSet trial;
          apply_feature_flag(word, trial) && !app_.get_option_no_throw(word)) {
        app_.add_flag(word)->group(kHidden);
      }
    }
  }

  std::vector<Flag> known_flags() const {
    std::vector<Flag> flags;
    for (const CLI::Option* option : app_.get_options()) {
      const bool takes_value = option->get_expected_max() > 0;
      for (const std::string& name : option->get_snames())
        flags.push_back({"-" + name, takes_value});
      for (const std::string& name : option->get_lnames())
        flags.push_back({"--" + name, takes_value});
    }
    if (!has_features() || !has_other_flags()) return flags;
    for (const std::string_view name : ir::FeatureSet::enable_names())
      flags.push_back({std::string(kEnable).append(name)});
    for (const std::string_view name : ir::FeatureSet::disable_names())
      flags.push_back({std::string(kDisable).append(name)});
    return flags;
  }

  static bool apply_feature_flag(std::string_view flag, ir::FeatureSet& features) {
    if (flag.starts_with(kEnable)) return features.enable(flag.substr(kEnable.size()));
    return flag.starts_with(kDisable) && features.disable(flag.substr(kDisable.size()));
  }

  void apply_feature_flags() {
    for (const CLI::Option* option : app_.parse_order()) {
      for (const std::string& name : option->get_lnames()) {
        apply_feature_flag("--" + name, arguments_.options.features);
      }
    }
  }

  void declare_diagnostics() {
    using enum report::Format;
    using report::Editor;
    app_.option_defaults()->group("Diagnostics");
    add_choice<report::Format>("--diagnostics", "How to show them (default: pretty)",
                               {{"pretty", Pretty},
                                {"short", Short},
                                {"json", Json},
                                {"sarif", Sarif},
                                {"github", Github}},
                               [this](auto format) { arguments_.format = format; });
    add_choice<std::optional<bool>>("--color", "Default: only on a terminal, without NO_COLOR",
                                    {{"auto", {}}, {"always", true}, {"never", false}},
                                    [this](auto color) { arguments_.color = color; });
    add_choice<std::optional<Editor>>(
        "--editor", "Whose columns to count (default: who runs watc)",
        {{"auto", {}}, {"none", Editor::None}, {"vim", Editor::Vim}, {"emacs", Editor::Emacs}},
        [this](auto editor) { arguments_.editor = editor; });
    app_.add_option("--max-errors", arguments_.max_errors,
                    message("The most for a file, 0 for all (default: {})", arguments_.max_errors))
        ->type_name("N");
  }

  void declare_warning_levels() {
    add_codes("-A,--allow", "Turn off a warning, or all with 'warnings'", arguments_.allowed);
    add_codes("-D,--deny", "Make a warning an error, or all with 'warnings'", arguments_.denied)
        ->each([this](const std::string&) { arguments_.options.warnings = true; });
  }

  CLI::Option* add_codes(const char* flag, const char* description,
                         std::vector<std::string>& codes) {
    return app_.add_option(flag, codes, description)
        ->type_name("CODE")
        ->take_all()
        ->allow_extra_args(false)
        ->delimiter(',')
        ->transform([](const std::string& code) {
          if (code == kAllWarnings) return code;
          const DiagnosticKind& kind = kind_with_code(code);
          if (kind.severity == Severity::Warning) return std::string(kind.code);
          throw Failure(message("'{}' is an error, not a warning", kind.code));
        });
  }

  /// `use` gets the option's last value, once the whole command line has been parsed.
  CLI::Option* add_text(const char* flag, const char* description, TextUse use) {
    CLI::Option* option = app_.add_option(flag)->description(description);
    text_uses_.emplace_back(option, std::move(use));
    return option;
  }

  template <class Value>
  CLI::Option* add_choice(const char* flag, const char* description, Choices<Value> choices,
                          std::function<void(Value)> use) {
    std::string words;
    for (const auto& choice : choices) words.append(words.empty() ? "" : "|").append(choice.first);
    const auto choose = [=, choices = std::move(choices),
                         use = std::move(use)](const std::string& word) {
      const auto choice = std::ranges::find(choices, word, &Choices<Value>::value_type::first);
      if (choice != choices.end()) return use(choice->second);
      throw Failure(message("{} takes {}, not '{}'", flag, words, word));
    };
    return add_text(flag, description, choose)->type_name(words);
  }

  const CommandHelp& help_;
  std::span<const char* const> words_;
  Arguments arguments_;
  CLI::App app_;
  std::vector<std::pair<const CLI::Option*, TextUse>> text_uses_;
};

}  // namespace

Arguments parse_arguments(std::span<const char* const> words) {
  const std::string_view first = words.size() > 1 ? words[1] : "";
  const auto* named = std::ranges::find(kCommands, first, &CommandHelp::word);
  if (first.empty() || named == kCommands.end())
    return CommandLine(kCommands[0], words.subspan(words.empty() ? 0 : 1)).parse();
  return CommandLine(*named, words.subspan(2)).parse();
}

}  // namespace watc::cli
