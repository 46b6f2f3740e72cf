#pragma once

#include <optional>
#include <string>

#include "tools/lsp/editable_text.h"
#include "tools/lsp/snapshot.h"

namespace watc::lsp {

/// A file that the editor has open.
class Document {
 public:
  Document(std::string uri, Encoding encoding) : uri_(std::move(uri)), text_(encoding) {}
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document() = default;

  const std::string& uri() const { return uri_; }
  const EditableText& text() const { return text_; }

  const Snapshot& snapshot() const {
    if (!snapshot_) snapshot_.emplace(text_.source()).prepare_for(latest_change_);
    return *snapshot_;
  }

  void replace(Span span, std::string_view text) {
    snapshot_.reset();
    text_.replace(span, text);
    latest_change_ = span.begin;
  }
  void replace_all(std::string_view text) {
    replace(text_.source().span(), text);
    missed_a_change_ = false;
  }

  /// After a change that could not be read, edits made for our text could destroy the editor's.
  void miss_a_change() { missed_a_change_ = true; }
  bool missed_a_change() const { return missed_a_change_; }

 private:
  std::string uri_;
  EditableText text_;
  Offset latest_change_ = 0;
  bool missed_a_change_ = false;
  mutable std::optional<Snapshot> snapshot_;
};

}  // namespace watc::lsp
