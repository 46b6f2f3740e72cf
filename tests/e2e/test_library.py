"""The examples, and the C API as Python sees it."""

import json
import os
import runpy
import subprocess
import sys
from types import SimpleNamespace

import pytest
import wasmtime

TEXT = '(module (func $answer (export "answer") (result i32) (i32.const 42)))'
MISTAKE = "(module\n  (func (param $count i32) (drop (local.get $cuont))))"


@pytest.fixture(scope="module")
def library_path(build):
    if os.environ.get("WATC_SANITIZED"):
        pytest.skip("Python cannot load a sanitized library")
    return str(build / "libwatc_c.so")


@pytest.fixture(scope="module")
def example(root):
    return root / "tools/examples/assemble.py"


@pytest.fixture(scope="module")
def api(example):
    return SimpleNamespace(**runpy.run_path(str(example)))


@pytest.fixture(scope="module")
def library(api, library_path):
    return api.load(library_path)


@pytest.fixture
def call(library):
    """Calls a function of the API, and frees its result after the test."""
    pointers = []

    def call(function, text, *more):
        pointers.append(getattr(library, function)(text.encode(), len(text.encode()), *more))
        return pointers[-1].contents

    yield call
    for pointer in pointers:
        library.watc_free(pointer)


@pytest.fixture(params=["assemble_c", "assemble_cpp", "assemble.py"])
def run_example(request, build, example):
    command = [build / "tools/examples" / request.param]
    if request.param == example.name:
        request.getfixturevalue("library_path")
        command = [sys.executable, example]
    env = os.environ | {"LD_LIBRARY_PATH": str(build)}
    return lambda text: subprocess.run([*command, text], capture_output=True, env=env)


def test_an_example_gives_a_module_that_runs(run_example):
    done = run_example(TEXT)
    assert (done.returncode, done.stderr) == (0, b"")
    store = wasmtime.Store()
    instance = wasmtime.Instance(store, wasmtime.Module(store.engine, done.stdout), [])
    assert instance.exports(store)["answer"](store) == 42


def test_an_example_shows_a_mistake(run_example):
    done = run_example(MISTAKE)
    assert (done.returncode, done.stdout) == (1, b"")
    assert done.stderr.startswith(b"2:45: ")
    assert done.stderr.endswith(b" [unknown-local]\n")


def test_the_example_of_the_ir(build):
    text = "(func $a (call $b (i32.const 1))) (func $b (param i32))"
    listing = subprocess.check_output([build / "tools/examples/list_instructions", text], text=True)
    assert listing == "function 0\n  i32.const\n  call 1\n  end\nfunction 1\n  end\n"


def test_only_the_api_is_exported(tool, library_path):
    command = [tool("nm"), "--dynamic", "--defined-only", "--just-symbols", library_path]
    symbols = subprocess.check_output(command, text=True).split()
    assert symbols == ["watc_assemble", "watc_format", "watc_free", "watc_version"]


def test_the_version_is_the_programs(library, watc):
    assert library.watc_version() in subprocess.check_output([watc, "--version"]).split()


def test_a_diagnostic_has_notes_and_fixes(api, call):
    text = MISTAKE + "\n"
    result = call("watc_assemble", text.replace("))))", "))) (func $f) (func $f))"), None)
    assert (result.status, bytes(result.output)) == (api.ERRORS, b"")
    unknown, duplicate = result.diagnostics[: result.diagnostic_count]
    (fix,) = unknown.fixes[: unknown.fix_count]
    (edit,) = fix.edits[: fix.edit_count]
    assert (text[edit.begin : edit.end], str(edit.replacement)) == ("$cuont", "$count")
    (note,) = duplicate.notes[: duplicate.note_count]
    assert note.place.begin.column == duplicate.place.begin.column - len(" (func $f)")
    assert note.place.end.offset - note.place.begin.offset == len("$f")


@pytest.mark.parametrize(
    ("flag", "section"),
    [("DEBUG_NAMES", b"\x04name"), ("DWARF", b".debug_line"), ("RELOCATABLE", b"linking")],
)
def test_a_flag_adds_its_section(api, library, flag, section):
    assert section not in api.assemble(library, TEXT.encode())
    assert section in api.assemble(library, TEXT.encode(), api.Options(getattr(api, flag)))


def test_the_other_options(api, call):
    def assemble(text, **options):
        return call("watc_assemble", text, api.Options(**options))

    assert assemble("(func drop)").status == api.ERRORS
    assert assemble("(func drop)", flags=api.NO_VALIDATE).status == api.OK
    assert assemble(TEXT, flags=api.NO_ENCODE).output.size == 0
    assert assemble("(func (param v128))", features=b"wasm1").status == api.ERRORS
    warned = assemble("(func (local $unused i32))", flags=api.WARNINGS)
    assert (warned.status, warned.diagnostics[0].severity) == (api.OK, 1)
    mapped = assemble(TEXT, source_path=b"a.wat", source_map_url=b"a.map")
    assert json.loads(bytes(mapped.source_map))["sources"] == ["a.wat"]
    assert bytes(mapped.output).endswith(b"a.map")


def test_format(api, call):
    assert str(call("watc_format", "( module(func ) )").output) == "(module\n  (func))\n"
    broken = call("watc_format", "(module\n  (func)")
    assert (broken.status, str(broken.diagnostics[0].code)) == (api.ERRORS, "missing-paren")


def test_bad_arguments_give_a_status(api, library, call):
    for options in (api.Options(flags=1 << 31), api.Options(features=b"wasm0")):
        assert call("watc_assemble", TEXT, options).status == api.INVALID_ARGUMENT
    assert library.watc_format(None, 1).contents.status == api.INVALID_ARGUMENT
    assert api.assemble(library, b"") == b"\0asm\1\0\0\0"
    assert call("watc_assemble", "(module)\0(func)", None).status == api.ERRORS
    library.watc_free(None)


def test_running_out_of_memory_gives_a_status(api, example, library_path):
    script = """
import resource, runpy, sys
library = runpy.run_path(sys.argv[1])["load"](sys.argv[2])
text = b" " * (64 << 20)
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + (16 << 20),) * 2)
for size in (len(text), 1):
    result = library.watc_assemble(text, size, None)
    print(result.contents.status)
    library.watc_free(result)
"""
    statuses = subprocess.check_output([sys.executable, "-c", script, example, library_path])
    assert [int(status) for status in statuses.split()] == [api.OUT_OF_MEMORY, api.OK]
