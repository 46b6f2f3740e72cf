"""Which of watc's codes fit each reason that the spec suite gives for refusing a module."""

# By how the reason starts. The longest start that matches counts.
CODES = {
    "@custom annotation: malformed UTF-8": "invalid-name",
    "@custom annotation: malformed placement": "expected-token missing-paren",
    "@custom annotation": "expected-token",
    "@metadata.code.branch_hint annotation": "misplaced-annotation",
    "@name annotation": "misplaced-annotation",
    "alignment must not be larger than natural": "invalid-alignment",
    "alignment": "not-power-of-two",
    "array type is not numeric or vector": "incompatible-types",
    "array types do not match": "incompatible-types",
    "constant expression required": "not-constant",
    "constant out of range": "out-of-range",
    "duplicate export name": "duplicate-export",
    "duplicate": "duplicate-name",
    "empty annotation id": "invalid-annotation",
    # To the reference lexer, `$` before a malformed string is an empty identifier.
    "empty identifier": "invalid-identifier unclosed-string control-character",
    # The threads proposal is older than 64-bit limits, which made this a rule of validation.
    "i32 constant out of range": "invalid-limits",
    "i64 constant out of range": "out-of-range",
    # Also said of lane indices such as -1 and 15.0.
    "i8 constant out of range": "out-of-range invalid-number",
    "illegal character": "stray-character",
    "immutable": "immutable",
    "import after": "import-order",
    "inline function type": "signature-mismatch",
    "invalid custom page size": "invalid-page-size not-power-of-two",
    "invalid lane index": "invalid-lane",
    "invalid lane length": "lane-count",
    "invalid result arity": "invalid-select",
    "invalid rethrow label": "invalid-rethrow",
    "malformed UTF-8": "invalid-utf8 invalid-name",
    "memory size": "invalid-limits",
    "mismatching label": "label-mismatch",
    "misplaced": "misplaced-annotation",
    "multiple start sections": "multiple-starts",
    "non-empty tag result type": "invalid-tag",
    "offset out of range": "invalid-offset",
    "shared memory must have maximum": "invalid-limits",
    "size minimum must not be greater than maximum": "invalid-limits",
    "start function": "invalid-start",
    "sub type": "invalid-subtype",
    "table size": "invalid-limits",
    "type mismatch": "type-mismatch missing-operand missing-result leftover-value operand-count"
    " incompatible-types invalid-select not-defaultable",
    "unclosed annotation": "invalid-annotation",
    "unclosed string": "unclosed-string",
    "undeclared function reference": "undeclared-reference",
    "unexpected token": "expected-token extra-paren misplaced invalid-number unmatched-keyword",
    "uninitialized local": "uninitialized-local",
    "unknown data segment": "unknown-data",
    "unknown elem segment": "unknown-elem",
    "unknown function": "unknown-function",
    "unknown global": "unknown-global",
    "unknown label": "unknown-label",
    "unknown local": "unknown-local",
    "unknown memory": "unknown-memory",
    # The reference lexer says this of any word that is no token, wherever it stands.
    "unknown operator": "unknown-instruction obsolete-name invalid-number missing-space"
    " expected-token",
    "unknown table": "unknown-table",
    "unknown tag": "unknown-tag",
    "unknown type": "unknown-type",
    "wrong number of lane literals": "lane-count",
}


def codes_for(reason):
    start = max((start for start in CODES if reason.startswith(start)), key=len)
    return set(CODES[start].split())
