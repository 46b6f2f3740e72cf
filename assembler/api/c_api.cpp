#include "assembler/api/c_api.h"

#include <forward_list>
#include <new>

#include "assembler/api/watc.h"
#include "assembler/assemble.h"
#include "assembler/format/format.h"
#include "common/bytes.h"

namespace watc {
namespace {

/// A result that needs no memory, as there may be none.
template <watc_status kStatus>
constexpr watc_result kFailure{kStatus, {"", 0}, {"", 0}, nullptr, 0};

/// `text` is a whole string or literal, and so has its terminator.
watc_bytes c_view(std::string_view text) { return {text.data(), text.size()}; }

watc_place c_view(const Place& place) {
  return {{place.span.begin, place.begin.row, place.begin.column},
          {place.span.end, place.end.row, place.end.column}};
}

/// The C structures, with the strings and arrays that they point to.
class OwnedResult : public watc_result {
 public:
  /// `make` returns an Assembly, which is then built in place.
  template <class Make>
  OwnedResult(Source source, Make make) : watc_result{}, assembly_(make()) {
    status = assembly_.ok() ? WATC_OK : WATC_ERRORS;
    placed_ = place_diagnostics(source, std::move(assembly_.diagnostics));
    for (const PlacedDiagnostic& diagnostic : placed_) add(diagnostic);
    Bytes& bytes = assembly_.binary.join();
    *bytes.room(1) = 0;
    output = c_view(as_text(bytes.view()));
    source_map = c_view(assembly_.source_map);
    diagnostics = diagnostics_.data();
    diagnostic_count = diagnostics_.size();
  }

 private:
  void add(const PlacedDiagnostic& diagnostic) {
    std::vector<watc_note>& notes = notes_.emplace_front();
    for (const PlacedNote& note : diagnostic.notes)
      notes.push_back({c_view(note.place), c_view(note.message)});

    std::vector<watc_fix>& fixes = fixes_.emplace_front();
    for (const Fix& fix : diagnostic.fixes) {
      std::vector<watc_edit>& edits = edits_.emplace_front();
      for (const TextEdit& edit : fix.edits)
        edits.push_back({edit.span.begin, edit.span.end, c_view(edit.replacement)});
      fixes.push_back(
          {c_view(fix.title), fix.confidence == Confidence::Certain, edits.data(), edits.size()});
    }

    diagnostics_.push_back(
        {diagnostic.severity == Severity::Error ? WATC_SEVERITY_ERROR : WATC_SEVERITY_WARNING,
         c_view(diagnostic.code), c_view(diagnostic.place), c_view(diagnostic.message),
         notes.data(), notes.size(), fixes.data(), fixes.size()});
  }

  Assembly assembly_;
  std::vector<PlacedDiagnostic> placed_;
  std::vector<watc_diagnostic> diagnostics_;
  std::forward_list<std::vector<watc_note>> notes_;
  std::forward_list<std::vector<watc_fix>> fixes_;
  std::forward_list<std::vector<watc_edit>> edits_;
};

/// Returns whether `given` is valid.
bool read_options(const watc_options& given, Options& options) {
  uint32_t flags = given.flags;
  const auto take = [&](uint32_t flag) {
    return (std::exchange(flags, flags & ~flag) & flag) != 0;
  };
  options.validate = !take(WATC_NO_VALIDATE);
  options.encode = !take(WATC_NO_ENCODE);
  options.warnings = take(WATC_WARNINGS);
  options.debug_names = take(WATC_DEBUG_NAMES);
  options.dwarf = take(WATC_DWARF);
  options.relocatable = take(WATC_RELOCATABLE);
  if (given.features != nullptr) {
    const auto features = ir::FeatureSet::preset(given.features);
    if (!features) return false;
    options.features = *features;
  }
  options.threads = given.threads;
  if (given.source_path != nullptr) options.source_path = given.source_path;
  if (given.source_map_url != nullptr) options.source_map_url = given.source_map_url;
  return flags == 0;
}

/// The formatted text takes the place of the binary.
Assembly formatted(Source source) {
  format::Formatted formatted = format::format(source);
  Assembly assembly;
  assembly.binary.tail().append(as_bytes(formatted.text));
  assembly.diagnostics = std::move(formatted.diagnostics);
  return assembly;
}

/// Calls `work` with the text, and turns any exception into a status.
template <class Work>
const watc_result* guarded(const char* text, size_t size, Work work) noexcept {
  if (text == nullptr && size != 0) return &kFailure<WATC_INVALID_ARGUMENT>;
  try {
    return work(std::string_view(text, size));
  } catch (const std::bad_alloc&) {
    return &kFailure<WATC_OUT_OF_MEMORY>;
  } catch (...) {
    return &kFailure<WATC_INTERNAL_ERROR>;
  }
}

}  // namespace
}  // namespace watc

const watc_result* watc_assemble(const char* text, size_t size, const watc_options* options) {
  return watc::guarded(text, size, [&](std::string_view view) -> const watc_result* {
    watc::Options chosen;
    if (options != nullptr && !watc::read_options(*options, chosen))
      return &watc::kFailure<WATC_INVALID_ARGUMENT>;
    const watc::SourceBuffer buffer(view);
    return new watc::OwnedResult(buffer.source(),
                                 [&] { return watc::assemble(buffer.source(), chosen); });
  });
}

const watc_result* watc_format(const char* text, size_t size) {
  return watc::guarded(text, size, [](std::string_view view) -> const watc_result* {
    const watc::SourceBuffer buffer(view);
    return new watc::OwnedResult(buffer.source(), [&] { return watc::formatted(buffer.source()); });
  });
}

void watc_free(const watc_result* result) {
  if (result != nullptr && (result->status == WATC_OK || result->status == WATC_ERRORS))
    delete static_cast<const watc::OwnedResult*>(result);
}

const char* watc_version() { return WATC_VERSION; }
