"""-d. See docs/debugging.md."""

import re
import subprocess

import pytest
import wast

ROW = re.compile(r"(?:([0-9A-F]{7}):((?: [0-9A-F]{2})+))? +; +(\S.*)")


def fields_of(dump):
    """The bytes and the meaning of each row that has bytes, which must follow on without a gap."""
    fields, size = [], 0
    for row in filter(None, dump.split("\n")):
        offset, digits, meaning = ROW.fullmatch(row).groups()
        if offset:
            assert int(offset, 16) == size
            fields.append((bytes.fromhex(digits), meaning))
            size += len(fields[-1][0])
    return fields


@pytest.fixture
def dump_all(watc, tmp_path):
    """Gives the fields of each text that assembles, having checked that they are its binary."""

    def dump_all(texts, *flags):
        paths = [tmp_path / f"{number}.wat" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text)
        command = [watc, "-d", "--diagnostics=short", *flags, *(path.name for path in paths)]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
        assert run.returncode in (0, 1), run.stderr[-2000:]
        dumps = [fields_of(dump) for dump in re.split("(?m)^(?=0000000:)", run.stdout)[1:]]
        outputs = [path.with_suffix(".wasm") for path in paths]
        binaries = [output.read_bytes() for output in outputs if output.exists()]
        assert [b"".join(data for data, _ in fields) for fields in dumps] == binaries
        return dumps

    return dump_all


@pytest.fixture
def meanings(dump_all):
    """The meanings of a text's fields on one row, without places."""

    def meanings(text, *flags):
        (fields,) = dump_all([text.encode()], "--no-check", *flags)
        return "; ".join(re.sub(r" at \d+:\d+$", "", meaning) for _, meaning in fields)

    return meanings


@pytest.fixture(scope="module")
def spec_modules(shared):
    paths = sorted((shared / "spec-testsuite").rglob("*.wast"))
    return [m for path in paths for m in wast.read_script(path.name, path.read_bytes()).modules]


# The fields that are neither one byte, nor one LEB128 number, nor characters.
FIXED_SIZE = re.compile(
    r"version|value|i32x4 lane|form: with|\(continued|DW_AT_|end of attributes|"
    r"(unit|header) length|address|offset of abbreviations"
)


@pytest.mark.parametrize(
    "flags", [("-g", "--source-map"), ("-r", "--debug-names", "--no-canonicalize-leb128s")]
)
def test_every_byte_of_the_spec_suite_is_explained(dump_all, spec_modules, flags):
    dumps = dump_all([module.text for module in spec_modules], "--no-check", *flags)
    assert len(dumps) > 4000
    fields = {field for fields in dumps for field in fields}
    assert {meaning for _, meaning in fields if meaning.startswith("malformed")} == set()
    spelt_out = sum(b"@custom" in module.text for module in spec_modules)
    assert sum(any(m.startswith("contents") for _, m in fields) for fields in dumps) <= spelt_out
    for data, meaning in fields:
        is_number = all(byte >= 0x80 for byte in data[:-1])
        assert is_number or meaning.endswith("|") or FIXED_SIZE.match(meaning), meaning


INSTRUCTIONS = {
    "i32.const -300": "opcode: i32.const; value: -300",
    "i64.const -0x8000000000000000": "value: -9223372036854775808; (continued)",
    "f32.const -nan:0x1 f64.const 0.1": "value: -nan:0x1; opcode: f64.const; value: 0.1",
    "v128.const i32x4 1 2 3 0xABC": "prefix: 0xFD; opcode: v128.const; i32x4 lane 0: 0x00000001",
    "i8x16.shuffle" + " 31" * 15 + " 7": "source of lane 14: 31; source of lane 15: 7",
    "i64.load offset=300 align=2": "opcode: i64.load; alignment: 2; offset: 300",
    "v128.load8_lane 1 offset=2 3": "1, names its memory; memory index: 1; offset: 2; lane: 3",
    "block end": "opcode: block; block type: empty; opcode: end",
    "loop (result (ref 70)) end": "opcode: loop; block type: ref; heap type index: 70",
    "if (type 100) end": "opcode: if; block type index: 100",
    "try_table (catch_ref 1 2) (catch_all 3) end": "count of clauses: 2; clause: catch_ref; "
    "tag index: 1; label index: 2; clause: catch_all; label index: 3",
    "br_table 1 2": "count of labels: 1; label index: 1; default label index: 2",
    "call $f": "opcode: call; function index: 0 $f",
    "call_indirect 1 (type 2)": "type index: 2; table index: 1",
    "select select (result exnref)": "opcode: select; opcode: select with types; "
    "count of results: 1; result type: exnref",
    "ref.test (ref i31) ref.cast anyref": "opcode: ref.test; heap type: i31; opcode prefix: 0xFB; "
    "opcode: ref.cast null; heap type: any",
    "br_on_cast 1 eqref (ref 2)": "cast flags: source is nullable; label index: 1; "
    "source heap type: eq; target heap type index: 2",
    "struct.get 1 2": "type index: 1; field index: 2",
    "array.new_fixed 1 2": "type index: 1; length: 2",
    "array.new_data 1 2": "type index: 1; data segment index: 2",
    "array.init_elem 1 2": "type index: 1; element segment index: 2",
    "array.copy 1 2": "destination type index: 1; source type index: 2",
    "memory.init 1 2": "data segment index: 2; memory index: 1",
    "memory.copy 1 2": "destination memory index: 1; source memory index: 2",
    "table.init 1 2": "element segment index: 2; table index: 1",
    "table.copy 1 2": "destination table index: 1; source table index: 2",
    "atomic.fence": "opcode: atomic.fence; reserved: 0",
    "(local i64 i64 f32)": "count of runs of locals: 2; count of locals: 2; local type: i64",
}
DECLARATIONS = {
    "(rec (type (sub (struct (field (mut i8))))) (type (sub final 0 (array f32))))": "form: rec; "
    "count of types: 2; form: sub; count of supertypes: 0; form: struct; count of fields: 1; "
    "field type: i8; mutability: mut; form: sub final; count of supertypes: 1; type index: 0; "
    "form: array; element type: f32; mutability: const",
    '(import "a" "bc" (tag))': "length of module name: 1; module name: |a|; length of name: 2; "
    "name: |bc|; kind: tag; attribute: exception; type index: 0",
    "(memory i64 1 2 shared (pagesize 1))": "limits flags: has maximum, shared, 64-bit, "
    "has page size; minimum: 1; maximum: 2; log2 of page size: 0",
    "(table 3 funcref (ref.null func))": "form: with an initial value; element type: funcref; "
    "limits flags: none; minimum: 3; opcode: ref.null; heap type: func; opcode: end",
    "(elem (table 1) (i32.const 2) func 3)": "segment flags: active, names its table; "
    "table index: 1; opcode: i32.const; value: 2; opcode: end; element kind: func; "
    "count of elements: 1; function index: 3",
    "(elem declare externref)": "declarative, holds expressions; element type: externref",
    '(data "hi")': "segment flags: passive; length of data: 2; data: |hi|",
    "(start 4)": "section id: start; section size: 1; function index: 4",
    '(func (@metadata.code.branch_hint "\\01") br_if 0)': "count of hints: 1; "
    "offset in the body: 1; hint size: 1; hint: likely",
    '(func (local (@name "x") i32))': "subsection id: local names; subsection size: 6; "
    "count of functions: 1; function index: 0; count of names: 1; local index: 0",
    '(@producers (sdk "a" "1"))': "name: |a|; length of version: 1; version: |1|",
    '(@dylink.0 (mem-info (memory 1 2)) (export-info "a" tls))': "memory size: 1; "
    "log2 of memory alignment: 2; table size: 0; log2 of table alignment: 0; subsection id: "
    "export-info; subsection size: 5; count of symbols: 1; length of name: 1; name: |a|; "
    "symbol flags: tls",
    '(@custom "note" "\\1B[2J")': "section name: |note|; contents: |.[2J|",
    '(@custom "name" "\\01\\02\\7Fa")': "subsection size: 2; malformed: |.a|",
    '(@custom "producers" "\\FF\\FF\\FF\\FF\\0F")': "malformed: |.....|",
}


@pytest.mark.parametrize("code", INSTRUCTIONS)
def test_each_immediate_is_named(meanings, code):
    assert INSTRUCTIONS[code] in meanings(f"(func $f {code})")


@pytest.mark.parametrize("text", DECLARATIONS)
def test_each_field_of_a_declaration_is_named(meanings, text):
    assert DECLARATIONS[text] in meanings(text)


def test_the_sections_of_an_object_are_named(meanings):
    shown = meanings('(memory 1) (data $d "abc") (func $f (call $f)) (start $f)', "-r")
    assert "name: |d|; data segment index: 0 $d; offset in the segment: 0; size: 3" in shown
    assert "count of functions: 1; priority: 65535; symbol index: 0" in shown
    assert "R_WASM_FUNCTION_INDEX_LEB; offset in the section: 4; symbol index: 1" in shown


def test_the_example_in_the_docs_is_what_watc_prints(watc, root, tmp_path):
    page = (root / "docs/debugging.md").read_text()
    (tmp_path / "f.wat").write_text(re.search(r"For `(\(func .*\))`", page)[1])
    dump = subprocess.check_output([watc, "-d", "f.wat"], cwd=tmp_path, text=True)
    assert re.search(r"```text\n(0000014:.*?)```", page, re.S)[1] in dump
