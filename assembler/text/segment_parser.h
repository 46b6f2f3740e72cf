#pragma once

#include "assembler/text/code_parser.h"

// The text format of element and data segments.
namespace watc::text {

/// Parses what follows `(elem`.
ir::ElemSegment parse_elem_segment(Context& in, CodeParser& code, Span opener);

/// Parses the `(elem ...)` inside a table.
ir::ElemSegment parse_inline_elem(Context& in, CodeParser& code, ir::TableIdx table,
                                  ir::ValType element, ir::ValType address);

/// Finds and parses a data segment into `segment`, whose memory it reuses.
void parse_data_segment(Context& in, CodeParser& code, ir::DataIdx index, ir::DataSegment& segment);

/// Replaces `bytes` by those of the strings that come next.
void parse_data_strings(Parser& in, Bytes& bytes);

}  // namespace watc::text
