"""Names, DWARF and source maps, judged by the tools that read them. See docs/debugging.md."""

import json
import os
import re
import subprocess

import pytest

FLAT = """\
(module
  (func $divide (param i32) (result i32)
    i32.const 1
    local.get 0
    (; ÷ 🙂 ;) i32.div_u)
  (func (export "main")
    i32.const 0
    call $divide
    drop))
"""
FOLDED = """\
(module
  (func $divide (param i32) (result i32)
    (i32.div_u
      (i32.const 1)
      (local.get 0)))
  (func (export "main")
    (drop (call $divide
      (i32.const 0)))))
"""
# Enough for several batches and threads, with the two functions in different ones.
FILLER = ("  (func" + "    (drop (i32.const 100000))\n" * 200 + ")\n") * 120
LARGE = FOLDED.replace("  (func", FILLER + "  (func")
TEXTS = {
    "flat": FLAT,
    "folded": FOLDED,
    "crlf": FOLDED.replace("\n", "\r\n"),
    "cr": FOLDED.replace("\n", "\r"),
    "large": LARGE,
    "one-row": LARGE.replace("\n", " "),
}


def place(text, word):
    rows = re.split("\r\n|\r|\n", text[: text.index(word)])
    return len(rows), len(rows[-1]) + 1


def output(folder, *command):
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout


@pytest.fixture(params=TEXTS)
def text(request, tmp_path):
    (tmp_path / "trap.wat").write_bytes(TEXTS[request.param].encode())
    return TEXTS[request.param]


def test_wasmtime_shows_each_frame_in_the_text(watc, tool, tmp_path, text):
    output(tmp_path, watc, "-g", "trap.wat", "-o", "trap.wasm")
    run = subprocess.run(
        [tool("wasmtime"), "run", "-C", "cache=n", "--invoke", "main", "trap.wasm"],
        cwd=tmp_path,
        env={**os.environ, "WASMTIME_BACKTRACE_DETAILS": "1"},
        capture_output=True,
        text=True,
    )
    frames = re.findall(r"- (\S+)\s+at (\S+):(\d+):(\d+)", run.stderr)
    path = str(tmp_path / "trap.wat")
    assert [(name, file, (int(row), int(column))) for name, file, row, column in frames] == [
        ("divide", path, place(text, "i32.div_u")),
        ("main", path, place(text, "call")),
    ], run.stderr
    assert "No errors" in output(tmp_path, tool("llvm-dwarfdump-19"), "--verify", "trap.wasm")


RESOLVE_TRAP = """
const fs = require("fs");
const { SourceMapConsumer } = require("source-map");
const compiled = new WebAssembly.Module(fs.readFileSync("trap.wasm"));
const [section] = WebAssembly.Module.customSections(compiled, "sourceMappingURL");
const map = fs.readFileSync(Buffer.from(section, 1).toString(), "utf8");
try {
  new WebAssembly.Instance(compiled).exports.main();
} catch (trap) {
  const offsets = [...trap.stack.matchAll(/wasm-function\\[\\d+\\]:(0x\\w+)/g)];
  SourceMapConsumer.with(map, null, (consumer) => console.log(JSON.stringify(
    offsets.map((found) => consumer.originalPositionFor({ line: 1, column: Number(found[1]) })))));
}
"""


def test_a_trap_in_node_resolves_through_the_source_map(watc, tool, npm_file, tmp_path, text):
    npm_file("source-map")
    output(tmp_path, watc, "trap.wat", "-o", "trap.wasm", "--source-map")
    frames = json.loads(output(tmp_path, tool("node"), "-e", RESOLVE_TRAP))
    assert [(frame["source"], (frame["line"], frame["column"] + 1)) for frame in frames] == [
        ("trap.wat", place(text, "i32.div_u")),
        ("trap.wat", place(text, "call")),
    ]


def test_dwarf_does_not_depend_on_the_threads(watc, tmp_path):
    (tmp_path / "in.wat").write_text(LARGE)
    for jobs in "14":
        output(tmp_path, watc, "-g", "-j", jobs, "in.wat", "-o", jobs)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "4").read_bytes()


def test_dwarf_replaces_what_a_disassembly_carries(assemble_all):
    text = '(func) (@custom ".debug_line" "stale") (@custom "other" "kept")'
    (plain,), _ = assemble_all([text])
    (binary,), _ = assemble_all([text], "-g")
    assert b"stale" in plain
    assert (binary.count(b".debug_line"), b"stale" in binary, b"kept" in binary) == (1, False, True)


EVERY_NAME = """
(module $module
  (type $point (struct (field $x i32) (field i32) (field $z i32)))
  (type $signature (func (param $of_type i32)))
  (import "a" "f" (func $imported (param $of_import i32)))
  (import "a" "t" (tag $imported_tag (param $of_imported_tag i32)))
  (table $table 1 funcref)
  (memory $memory 1)
  (global $global i32 (i32.const 0))
  (tag $tag (param $of_tag i32))
  (elem $elem func)
  (data $data "")
  (func $"with space" (param $first i32) (param i32) (local $local i64)
    (block (loop $loop)) (if $if (block $condition (result i32) (i32.const 0)) (then)))
  (func $id (@name "annotated")))
"""


def test_names_are_those_of_wasm_tools(assemble_all, tool, tmp_path):
    (tmp_path / "in.wat").write_text(EVERY_NAME)
    output(tmp_path, tool("wasm-tools"), "parse", "in.wat", "-o", "theirs.wasm")
    (ours,), _ = assemble_all([EVERY_NAME], "--debug-names")
    assert ours == (tmp_path / "theirs.wasm").read_bytes()
