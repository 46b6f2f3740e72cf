#include "assembler/analysis.h"

#include <algorithm>

#include "assembler/binary/tool_sections.h"
#include "assembler/diagnostics/catalog.h"
#include "assembler/text/file_kind.h"
#include "assembler/text/module_parser.h"
#include "assembler/text/outline.h"
#include "assembler/validate/features.h"
#include "assembler/validate/lints/engine_limits.h"
#include "assembler/validate/module_validator.h"
#include "assembler/validate/relocatable.h"
#include "common/parallel.h"

namespace watc {
namespace {

/// Below this, starting a thread takes longer than it saves.
constexpr size_t kBytesForThreads = size_t{512} * 1024;

unsigned threads_for(Source source, const Options& options) {
  if (source.size() < kBytesForThreads) return 1;
  const unsigned wanted = options.threads != 0 ? options.threads : available_threads();
  return std::min(wanted, static_cast<unsigned>(2 * (source.size() / kBytesForThreads)));
}

}  // namespace

Analysis::Analysis(Source source, const Options& options)
    : options_(options),
      threads_(threads_for(source, options_)),
      input_{source, options_.portable ? &text::portable_scanner() : &text::best_scanner()} {
  if (!text::check_is_text(source, findings_.reporter)) {
    validation_.emplace(source, declarations_.module);
    return;
  }
  text::list_tokens_if_short(input_, tokens_);
  input_.tokens = tokens_;
  if (threads_ > 1) groups_ = text::GroupIndex(input_, threads_);
  end_phase("scan");
  read_outline();
  // Closing a comment brings more text to light, which may need a repair of its own.
  for (int round = 0; round < 2 && repair(); ++round) {
    forget_round();
    read_outline();
  }
  read_declarations();
  run_all_batches();
  if (const size_t old_patches = repairs_.patches().size(); repair())
    rerun_after_repair(old_patches);
  if (settle_implicit_types()) run_round();
  join();
  if (options_.relocatable) {
    validate::RelocatableChecker(validation(), options_.features, findings_.reporter)
        .check_declarations();
  }
  if (usage_) finish_warnings();
}

void Analysis::end_phase(std::string_view name) const {
  if (options_.on_phase) options_.on_phase(name);
}

void Analysis::forget_round() {
  findings_ = {};
  results_.clear();
  declarations_ = {};
}

void Analysis::read_outline() {
  text::parse_outline(input_, groups_, declarations_, parse_options(options_), findings_);
  end_phase("outline");
}

void Analysis::read_declarations() {
  text::parse_declarations(input_, declarations_, implicit_types_, parse_options(options_),
                           findings_);
  validation_.emplace(input_.source, declarations_.module);
  if (options_.validate) validate::validate_declarations(*validation_, findings_.reporter);
  if (options_.warnings) usage_.emplace(declarations_.module);
  validate::FeatureChecker features(validation(), options_.features, options_.relocatable,
                                    findings_.reporter);
  if (features.has_work()) features.check_declarations();
  if (options_.relocatable && (options_.dwarf || options_.source_map_url)) {
    findings_.reporter.report(diag::kNotRelocatable, {}, "DWARF or a source map",
                              "linking would change the addresses in it");
  }
  end_phase("declarations");
}

void Analysis::run_all_batches() {
  batches_ = divide_into_batches(declarations_);
  results_.resize(batches_.size());
  Buffer<size_t, 2> all;
  for (size_t i = 0; i < batches_.size(); ++i) all.push_back(i);
  // The longest go first, so that no thread is left alone with one at the end.
  if (threads_ > 1) {
    std::ranges::stable_sort(all, std::greater(),
                             [&](size_t i) { return batches_[i].extent.size(); });
  }
  run_batches(all);
}

void Analysis::run_batches(std::span<const size_t> which) {
  const BatchContext context{input_, declarations_, validation(), options_,
                             usage_ ? &*usage_ : nullptr};
  parallel_for(which.size(), threads_,
               [&](size_t i) { run_batch(context, batches_[which[i]], results_[which[i]]); });
  end_phase("bodies");
}

void Analysis::run_round() {
  forget_round();
  read_outline();
  read_declarations();
  run_all_batches();
}

/// Returns whether the errors so far led to new patches.
bool Analysis::repair() {
  const auto has_errors = [](const BatchResult& result) {
    return result.findings.reporter.has_errors();
  };
  if (!findings_.reporter.has_errors() && std::ranges::none_of(results_, has_errors)) return false;
  text::Suspects suspects;
  suspects.add_from(findings_.reporter);
  for (const BatchResult& result : results_) suspects.add_from(result.findings.reporter);
  if (suspects.empty()) return false;
  const bool changed = repairs_.extend(input_, declarations_.fields, std::move(suspects));
  input_.patches = repairs_.patches();
  end_phase("repair");
  return changed;
}

/// A lost or extra `end` changes nothing outside its function, so most batches can stand.
void Analysis::rerun_after_repair(size_t old_patches) {
  if (!repairs_.only_ends_changed()) return run_round();
  std::vector<size_t> touched;
  size_t covered = 0;
  for (size_t i = 0; i < batches_.size(); ++i) {
    size_t inside = 0;
    for (const ir::FuncIdx function : batches_[i].functions.of(declarations_.bodies)) {
      const Span extent = declarations_.module.definition(function).extent;
      inside += input_.patches_from(extent.begin).size() - input_.patches_from(extent.end).size();
    }
    if (inside == 0) continue;
    touched.push_back(i);
    results_[i] = {};
    covered += inside;
  }
  old_patches == 0 && covered == input_.patches.size() ? run_batches(touched) : run_round();
}

/// Implicit types are numbered in order of appearance, but the round has seen those in declarations
/// before any in code. Returns whether that made a difference.
bool Analysis::settle_implicit_types() {
  std::vector<text::SignatureUse> uses = std::exchange(findings_.new_signatures, {});
  for (BatchResult& result : results_)
    std::ranges::move(std::exchange(result.findings.new_signatures, {}), std::back_inserter(uses));
  if (uses.empty() && !declarations_.used_type_early) return false;
  const ir::Module& module = declarations_.module;
  for (ir::TypeIdx type{declarations_.signatures.explicit_count()};
       type.value < module.types.size(); ++type.value) {
    const Span span = module.definition(type).extent;
    uses.push_back({module.types[type.value].signature, span, span.begin});
  }
  std::ranges::stable_sort(uses, {}, &text::SignatureUse::order);
  implicit_types_ = std::move(uses);
  return !implicit_types_.empty();
}

void Analysis::join() {
  for (BatchResult& result : results_) findings_.absorb(std::move(result.findings));
  if (!findings_.debug_names.entries().empty())
    declarations_.module.debug_names = std::move(findings_.debug_names);
  // A function's header is parsed twice.
  std::vector<text::Occurrence>& occurrences = findings_.occurrences;
  std::ranges::stable_sort(occurrences, {}, &text::Occurrence::span);
  occurrences.erase(std::ranges::unique(occurrences).begin(), occurrences.end());
}

void Analysis::finish_warnings() {
  Reporter& reporter = findings_.reporter;
  validate::check_engine_limits(declarations_.module, reporter);
  size_t size = 0;
  for (const BatchResult& result : results_) size += result.code.bytes.size() + result.data.size();
  validate::kModuleSizeLimit.check(size, {}, reporter);
  // The names of an object are for other objects too.
  if (!options_.relocatable) usage_->report_unused(validation(), reporter);
  // Next to an error, a name is more often misspelt or out of reach than unused.
  if (reporter.has_errors() || !repairs_.patches().empty()) {
    reporter.discard_if([](const Diagnostic& found) {
      return found.code == diag::kUnusedName.code || found.code == diag::kUnreadLocal.code ||
             found.code == diag::kNeedlessMut.code;
    });
  }
}

std::vector<Diagnostic> Analysis::take_diagnostics() {
  if (findings_.reporter.reports().empty() && repairs_.patches().empty()) return {};
  return repairs_.merge_into(std::move(findings_.reporter), input_.source).finish();
}

void Analysis::take_binary(Rope& out) {
  binary::EncodedParts parts;
  for (size_t i = 0; i < results_.size(); ++i) {
    if (batches_[i].functions.count > 0) parts.code.push_back(&results_[i].code);
    if (batches_[i].data.count > 0) parts.data.push_back(&results_[i].data);
    std::ranges::copy(results_[i].data_extents, std::back_inserter(parts.data_extents));
  }
  binary::encode_module(input_.source, declarations_.module, parts, options_, threads_, layout_,
                        out);
  end_phase("encode");
}

}  // namespace watc
