// `(func $f (export "f"))` and `(func $f) (export "f" (func $f))`.

#include <algorithm>

#include "common/message.h"
#include "common/rows.h"
#include "tools/lsp/refactorings/site.h"

namespace watc::lsp {
namespace {

using text::Keyword;

/// Adds an export to a definition, after its name and the exports that it has.
TextEdit insert_export(const Site& site, const text::Field& definition, std::string_view name) {
  const Form form = read_form(site.snapshot, definition.extent.begin);
  Offset end = form.head.span.end;
  for (const text::Token& item : form.items) {
    if (item.kind != text::TokenKind::Id && !is_group(item, Keyword::AtName) &&
        !is_group(item, Keyword::Export)) {
      break;
    }
    end = item.span.end;
  }
  return {Span::at(end), message(" (export {})", name)};
}

bool can_hold_exports(const text::Field& field) {
  using enum Keyword;
  return std::ranges::count(std::array{Func, Table, Memory, Global, Tag}, field.keyword) > 0;
}

/// The end of the field, or of a comment that ends its last row and so belongs to it.
Offset end_with_comment(const Site& site) {
  const Span rest{site.field.extent.end, row_end(site.source, site.field.extent.end)};
  const std::string_view text = site.source[rest];
  const bool has_comment =
      text.substr(std::min(text.find_first_not_of(" \t"), text.size())).starts_with(";;");
  return has_comment && indentation_before(site.source, site.field.extent.begin) ? rest.end
                                                                                 : rest.begin;
}

}  // namespace

Offer inline_export(const Site& site) {
  if (site.field.keyword != Keyword::Export) return {};
  const ir::Module& module = site.snapshot.module();
  const auto entry = std::ranges::find_if(module.exports, [&](const ir::Export& one) {
    return site.field.extent.contains(one.span.begin);
  });
  if (entry == module.exports.end()) return {};
  const auto head = site.snapshot.definition({entry->space, 0, entry->index});
  const text::Field* definition = head ? site.snapshot.field_from(head->begin) : nullptr;
  if (definition == nullptr || !can_hold_exports(*definition) ||
      !site.snapshot.is_sound(definition->extent)) {
    return {};
  }
  return {{"Move the export into the definition",
           Refactoring::Kind::Inline,
           {insert_export(site, *definition, site.source[entry->span]),
            removal(site.source, site.field.extent)}}};
}

Offer extract_export(const Site& site) {
  if (site.form.head.keyword != Keyword::Export || site.parent.span != site.field.extent ||
      site.form.items.empty() || !can_hold_exports(site.field)) {
    return {};
  }
  const std::string field = message(
      "{}(export {} ({} {}))", separator_like(site.source, site.field.extent.begin),
      site.source[site.form.items[0].span], text::spelling(site.field.keyword),
      site.snapshot.describe().name(text::space_of(site.field.keyword).value(), site.field.index));
  return {{"Move the export into a field of its own",
           Refactoring::Kind::Extract,
           {removal(site.source, site.form.span), {Span::at(end_with_comment(site)), field}}}};
}

Offer add_export(const Site& site) {
  if (!can_hold_exports(site.field)) return {};
  const ir::Symbol symbol{text::space_of(site.field.keyword).value(), 0, site.field.index};
  const std::string_view id = site.snapshot.name(symbol);
  // Any other name reads the same inside quotes.
  if (id.empty() || id.find_first_of("\"\\") != std::string_view::npos ||
      site.selection.begin > site.snapshot.definition(symbol).value().end) {
    return {};
  }
  const std::string_view name = id.substr(1);
  const auto is_in_the_way = [&](const ir::Export& one) {
    return one.name == name || (one.space == symbol.space && one.index == symbol.index);
  };
  if (std::ranges::any_of(site.snapshot.module().exports, is_in_the_way)) return {};
  const std::string string = message("\"{}\"", name);
  return {{"Export as " + string, {}, {insert_export(site, site.field, string)}}};
}

}  // namespace watc::lsp
