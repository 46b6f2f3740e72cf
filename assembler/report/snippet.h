#pragma once

#include <string>

#include "common/source.h"

namespace watc::report {

/// The row on which a span starts, made printable and clipped round that place if it is long.
struct Snippet {
  std::string text;
  /// The cells before the span, and the cells of it that are shown: at least one.
  size_t indent = 0;
  size_t width = 1;
};

/// Takes the same time however long the row is.
Snippet make_snippet(Source source, Span span);

}  // namespace watc::report
