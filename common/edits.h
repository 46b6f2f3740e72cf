#pragma once

#include <string>
#include <vector>

#include "common/diagnostic.h"
#include "common/source.h"

/// Edits that keep tokens apart and leave the layout around them tidy.
namespace watc {

/// That of the last row, so that formatted text ends with it too.
std::string_view line_ending(Source source);

/// What goes between the item at `offset` and a new one after it: a line ending and the same
/// indentation if the item starts its row, or else a space.
std::string separator_like(Source source, Offset offset);

/// Adds spaces where `text` would otherwise run into its neighbours.
TextEdit replacement(Source source, Span span, std::string_view text);
/// Also takes the space that would be left over, or the row if that would be left empty.
TextEdit removal(Source source, Span span);
/// Takes the start of a group, up to the first thing after its head on that row.
TextEdit removal_of_head(Source source, Span group, Offset head_end);
/// Leaves what a group holds after its head.
std::vector<TextEdit> unwrapping(Source source, Span group, Offset head_end);

}  // namespace watc
