// The requests for help while typing.

#include <algorithm>
#include "tools/lsp/describe.h"
#include "tools/lsp/features/features.h"
#include "tools/lsp/handlers.h"

namespace watc::lsp {
namespace {

constexpr int kOperator = 24;

/// The fence is longer than any run of backticks in the code, which therefore cannot end it.
std::string fenced(std::string_view code) {
  size_t longest = 2;
  size_t run = 0;
  for (const char c : code) longest = std::max(longest, run = c == '`' ? run + 1 : 0);
  const std::string fence(longest + 1, '`');
  return (fence + "wat\n").append(code).append("\n").append(fence);
}

/// `word` is the range to replace, or null if the item need not say it.
JsonText item_text(const Completion& completion, const Json& word) {
  constexpr int kKeyword = 14;
  Json item;
  item["label"] = completion.label;
  item["kind"] = completion.space ? kinds_for(*completion.space).completion
                 : completion.instruction != ir::Op::Poison ? kOperator
                                                            : kKeyword;
  if (!completion.detail.empty()) item["detail"] = completion.detail;
  if (!word.is_null()) {
    item["textEdit"]["range"] = word;
    item["textEdit"]["newText"] = completion.label;
  }
  return written(item);
}

/// Hundreds of these come in one list, and they never change.
const JsonText& bare_instruction_text(const Completion& completion) {
  static std::array<JsonText, ir::kOpCount> cache;
  JsonText& item = cache.at(static_cast<size_t>(completion.instruction));
  if (item.text.empty()) item = item_text(completion, nullptr);
  return item;
}

}  // namespace

JsonText on_completion(const Request& r) {
  const Completions found = complete(r.snapshot, cursor(r));
  // Editors disagree on where a word with `$` or `.` starts, so they are told.
  Json word;
  Json head;
  head["isIncomplete"] = found.is_incomplete;
  if (r.client.default_edit_range) {
    head["itemDefaults"]["editRange"] = range(r.document, found.word);
  } else if (!found.word.empty()) {
    word = range(r.document, found.word);
  }
  const auto item = [&](const Completion& completion) {
    const bool is_bare =
        completion.instruction != ir::Op::Poison && completion.detail.empty() && word.is_null();
    return is_bare ? bare_instruction_text(completion) : item_text(completion, word);
  };
  return written_with(head, "items", written_list(found.items, item));
}

Json on_hover(const Request& r) {
  const auto found = hover(r.snapshot, cursor(r));
  if (!found) return nullptr;
  std::string text;
  for (const std::string& paragraph : found->paragraphs)
    text += (text.empty() ? "" : "\n\n") + (r.client.markdown ? fenced(paragraph) : paragraph);
  Json json;
  json["range"] = range(r.document, found->span);
  json["contents"]["kind"] = r.client.markdown ? "markdown" : "plaintext";
  json["contents"]["value"] = std::move(text);
  return json;
}

Json on_signature_help(const Request& r) {
  const auto help = signature_help(r.snapshot, cursor(r));
  if (!help) return nullptr;
  const std::string_view label = help->label;
  // The protocol counts these offsets in UTF-16, as it would columns of a one-line text.
  EditableText line(Encoding::Utf16);
  line.replace({}, label);
  const Json parameters = list(help->parameters, [&](Span part) {
    const Json offsets{line.point(part.begin).character, line.point(part.end).character};
    return Json{{"label", r.client.label_offsets ? offsets : Json(line.source()[part])}};
  });
  return {{"signatures", Json::array({{{"label", label}, {"parameters", parameters}}})},
          {"activeSignature", 0},
          {"activeParameter", help->active}};
}

Json on_inlay_hint(const Request& r) {
  return list(inlay_hints(r.snapshot, selection(r), r.client.hints), [&](const Hint& hint) {
    constexpr int kType = 1;
    Json json{{"position", position(r.document, hint.offset)},
              {"label", hint.label},
              {"paddingLeft", true}};
    if (hint.is_type) json["kind"] = kType;
    return json;
  });
}

Json resolve_completion(const Json& item) {
  const ir::Op op = text::op_of(text::keyword_named(item.at("label").get<std::string>()));
  if (!is_shallow(item))
    throw ProtocolError(ErrorCode::InvalidParams, "the item is nested too deep");
  Json json = item;
  if (member(item, {"kind"}) == kOperator && op != ir::Op::Poison)
    json["detail"] = effect(op).text();
  return json;
}

}  // namespace watc::lsp
