#include "tools/lsp/snapshot.h"

#include <algorithm>

#include "common/message.h"

namespace watc::lsp {
namespace {

using text::Occurrence;

Options checking() {
  Options options;
  options.encode = false;
  options.warnings = true;
  return options;
}

Options indexing() {
  Options options;
  options.encode = false;
  options.validate = false;
  options.occurrences = true;
  return options;
}

/// The definition of `symbol`, which is at or just after `offset`.
std::optional<Span> find_definition(std::span<const Occurrence> all, ir::Symbol symbol,
                                    Offset offset) {
  const auto found = std::find_if(
      std::ranges::lower_bound(all, Span::at(offset), {}, &Occurrence::span), all.end(),
      [&](const Occurrence& occurrence) {
        return occurrence.symbol == symbol && occurrence.role == Occurrence::Role::Definition;
      });
  return found != all.end() ? std::optional(found->span) : std::nullopt;
}

}  // namespace

Snapshot::Snapshot(Source source)
    : analysis_(source, checking()), diagnostics_(analysis_.take_diagnostics()) {}

bool Snapshot::is_sound(Span span) const {
  const auto is_inside = [&](const auto& other) {
    return other.span.begin <= span.end && span.begin <= other.span.end;
  };
  // The later uses of one unknown name are notes.
  return std::ranges::none_of(analysis_.input().patches, is_inside) &&
         std::ranges::none_of(diagnostics_, [&](const Diagnostic& found) {
           return found.severity == Severity::Error &&
                  (is_inside(found) || std::ranges::any_of(found.notes, is_inside));
         });
}

const text::Field* Snapshot::field_from(Offset offset) const {
  const auto& fields = declarations().fields;
  const auto next = std::ranges::partition_point(
      fields, [&](const text::Field& field) { return field.extent.begin <= offset; });
  return next != fields.begin() ? &next[-1] : nullptr;
}

Offset Snapshot::token_boundary(Offset offset) const {
  const text::Field* field = field_from(offset);
  return field != nullptr ? field->extent.begin : source().start();
}

std::optional<ir::FuncIdx> Snapshot::function_at(Offset offset) const {
  const text::Field* field = field_from(offset);
  if (field == nullptr || field->keyword != text::Keyword::Func ||
      !touches(field->extent, offset)) {
    return std::nullopt;
  }
  const ir::FuncIdx index{field->index};
  const bool has_body =
      std::ranges::binary_search(declarations().bodies, index.value, {}, &ir::FuncIdx::value);
  return has_body ? std::optional(index) : std::nullopt;
}

const FunctionView& Snapshot::function(ir::FuncIdx index) const {
  if (!latest_function_ || latest_function_->body().function != index)
    latest_function_.emplace(analysis_, index);
  return *latest_function_;
}

void Snapshot::prepare_for(Offset offset) const {
  constexpr uint32_t kLongest = 64 * 1024;
  const auto index = function_at(offset);
  if (index && module().definition(*index).extent.size() <= kLongest) function(*index);
}

std::span<const Occurrence> Snapshot::occurrences() const {
  if (!occurrences_) occurrences_ = Analysis(source(), indexing()).occurrences();
  return *occurrences_;
}

std::span<const Occurrence> Snapshot::occurrences_around(Span span) const {
  const auto index = function_at(span.begin);
  return index && index == function_at(span.end) ? function(*index).occurrences() : occurrences();
}

std::optional<Occurrence> Snapshot::occurrence_at(Offset offset) const {
  const auto all = occurrences_around(Span::at(offset));
  auto next = std::ranges::partition_point(
      all, [&](const Occurrence& occurrence) { return occurrence.span.begin <= offset; });
  // The type of an unnamed local stands for it, and may itself hold an index.
  for (; next != all.begin() && touches(next[-1].span, offset); --next) {
    const Occurrence found = next[-1];
    if (!found.span.empty() && definition(found.symbol)) return found;
  }
  return std::nullopt;
}

std::vector<Occurrence> Snapshot::occurrences_of(ir::Symbol symbol) const {
  std::vector<Occurrence> found;
  std::ranges::copy_if(
      is_in_function(symbol.space) ? function({symbol.owner}).occurrences() : occurrences(),
      std::back_inserter(found),
      [&](const Occurrence& occurrence) { return occurrence.symbol == symbol; });
  return found;
}

std::vector<ir::FuncIdx> Snapshot::users_of(ir::Symbol symbol) const {
  std::vector<ir::FuncIdx> users;
  for (const Occurrence& occurrence : occurrences_of(symbol)) {
    const auto user = function_at(occurrence.span.begin);
    if (user && (users.empty() || users.back() != user)) users.push_back(*user);
  }
  return users;
}

std::optional<Span> Snapshot::definition(ir::Symbol symbol) const {
  if (is_in_module(symbol.space)) {
    if (symbol.index >= module().count(symbol.space)) return std::nullopt;
    return module().definitions(symbol.space)[symbol.index].head;
  }
  if (symbol.space == ir::Space::Field) {
    const std::vector<ir::SubType>& types = module().types;
    if (symbol.owner >= types.size() || symbol.index >= types[symbol.owner].fields.size())
      return std::nullopt;
    const Offset after = symbol.index > 0
                             ? types[symbol.owner].fields[symbol.index - 1].span.begin
                             : module().definition(ir::TypeIdx{symbol.owner}).extent.begin;
    return find_definition(occurrences(), symbol, after);
  }
  // A constant expression has no locals or labels that could be found again.
  const auto& bodies = declarations().bodies;
  if (!std::ranges::binary_search(bodies, symbol.owner, {}, &ir::FuncIdx::value))
    return std::nullopt;
  const FunctionView& view = function({symbol.owner});
  if (symbol.space == ir::Space::Label) {
    if (symbol.index >= view.blocks().size()) return std::nullopt;
    return find_definition(view.occurrences(), symbol,
                           view.blocks()[symbol.index].opener.span.begin);
  }
  if (symbol.index >= view.body().locals.size()) return std::nullopt;
  const Span span = view.body().locals[symbol.index].span;
  // A parameter that only `(type ...)` gives is defined there.
  return span.empty() ? module().functions[symbol.owner].span : span;
}

std::string_view Snapshot::name(ir::Symbol symbol) const {
  const auto span = definition(symbol);
  // An implicit type has the place of whatever first needed it.
  const bool is_implicit =
      symbol.space == ir::Space::Type && declarations().signatures.is_implicit({symbol.index});
  if (!span || is_implicit) return {};
  const bool is_type_use =
      symbol.space == ir::Space::Local && span == module().functions[symbol.owner].span;
  return is_type_use ? std::string_view() : name_in(*span);
}

std::string_view Snapshot::external_name(ir::Symbol symbol) const {
  if (external_names_.empty()) {
    for (const ir::Import& entry : module().imports)
      external_names_.try_emplace({entry.space, 0, entry.index}, quoted(entry.name));
    for (const ir::Export& entry : module().exports)
      external_names_.try_emplace({entry.space, 0, entry.index}, quoted(entry.name));
  }
  const auto found = external_names_.find(symbol);
  return found != external_names_.end() ? std::string_view(found->second) : std::string_view();
}

}  // namespace watc::lsp
