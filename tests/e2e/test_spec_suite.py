"""The spec suite in ../shared: verdicts, reasons, bytes and behaviour. See docs/conformance.md."""

import re
import subprocess

import pytest
import wast
from sections import without_names
from spec_reasons import codes_for

# The threads proposal is older than Wasm 3.0, which allows several memories and tables.
VALID_SINCE_WASM_3 = {
    *(f"proposals/threads/imports.wast:{row}" for row in (309, 313, 317, 404, 408, 412)),
    *(f"proposals/threads/memory.wast:{row}" for row in (14, 15)),
}

# An inline signature means the first final function type that is alone in its group. In these
# modules wasm-tools picks another type, so it is told the one that the spec means.
IMPLICIT_TYPES = {
    "type-rec.wast:45": b"$ft",
    "type-rec.wast:185": b"$f2",
    "type-rec.wast:197": b"$t",
    "type-subtyping.wast:344": b"$t2",
    "type-subtyping.wast:373": b"$t4",
}


def escape_bidirectional_controls(text):
    """wasm-tools and wasmtime refuse these characters, which the spec allows in strings."""
    controls = "[\u202a-\u202e\u2066-\u2069\u206c]"
    return re.sub(controls, lambda found: f"\\u{{{ord(found[0]):x}}}", text.decode()).encode()


def unfold_try(text, group):
    """The text of `group` with each folded legacy `try` made flat, as wasm-tools needs it."""
    pieces, at = [], group.start
    for item in group.items:
        if isinstance(item, wast.Group):
            inner = unfold_try(text, item)
            if group.head == b"try" and item.head in (b"do", b"catch", b"catch_all", b"delegate"):
                inner = inner[1:-1].removeprefix(b"do")
            pieces += [text[at : item.start], inner]
            at = item.end
    result = b"".join(pieces) + text[at : group.end]
    if group.head != b"try":
        return result
    return b" " + result[1:-1] + (b" " if group.items[-1].head == b"delegate" else b" end ")


def spelt_out(module):
    """The same module, in a form that wasm-tools reads as the spec does."""
    text = module.text
    if type_name := IMPLICIT_TYPES.get(module.place):
        return re.sub(rb'\(func (\$f\b|\(export "\w+"\))', rb"\g<0> (type %s)" % type_name, text)
    if module.place.startswith("legacy/"):
        return unfold_try(text, wast.parse(text)[0])
    return escape_bidirectional_controls(text)


class Outcome:
    """What one run of watc makes of many modules."""

    def __init__(self, assemble_all, modules, *flags):
        binaries, errors = assemble_all([module.text for module in modules], *flags)
        self.binaries = {
            module.place: binary for module, binary in zip(modules, binaries, strict=True) if binary
        }
        self.codes = {}
        for number, code in re.findall(r"^(\d+)\.wat:.*: error: .*\[(\S+)\]$", errors, re.M):
            self.codes.setdefault(modules[int(number)].place, set()).add(code)


@pytest.fixture(scope="module")
def scripts(shared):
    folder = shared / "spec-testsuite"
    return [
        wast.read_script(str(path.relative_to(folder)), path.read_bytes())
        for path in sorted(folder.rglob("*.wast"))
    ]


@pytest.fixture(scope="module")
def modules(scripts, shared):
    found = [module for script in scripts for module in script.modules]
    # One script is a module's fields and nothing else.
    whole = [shared / "spec-testsuite/inline-module.wast", *sorted(shared.glob("cases/valid/*"))]
    found += [wast.Module(str(p.relative_to(shared)), p.read_bytes(), None, None) for p in whole]
    assert len({module.place for module in found}) == len(found)
    return found


@pytest.fixture(scope="module")
def valid(modules):
    return [module for module in modules if module.reason is None]


@pytest.fixture(scope="module")
def outcome(assemble_all, modules):
    return Outcome(assemble_all, modules)


@pytest.fixture(scope="module")
def reference(tool, valid):
    """The bytes that wasm-tools gives for each valid module."""
    command = [tool("wasm-tools"), "parse"]
    return {
        module.place: subprocess.check_output(command, input=spelt_out(module)) for module in valid
    }


def test_all_modules_are_found(scripts):
    top = [module for script in scripts if "/" not in script.name for module in script.modules]
    # ../shared/README.md has three fewer, as many as start `((@a) module` in annotations.wast.
    assert len(top) == 6340 + 3
    assert sum(module.reason is None for module in top) == 2410 + 3
    assert sum(len(script.modules) for script in scripts) == 6742


def test_verdicts(modules, outcome):
    accepted = {module.place for module in modules if module.reason is None} | VALID_SINCE_WASM_3
    assert set(outcome.binaries) == accepted
    assert set(outcome.codes) == {module.place for module in modules} - accepted


def test_a_long_text_fares_as_a_short_one(assemble_all, modules, outcome):
    """Past 64 KiB, each pass reads the text itself instead of one list of its tokens."""
    some = modules[::7]
    padded = [wast.Module(module.place, module.text + b" " * 65536, None, None) for module in some]
    long = Outcome(assemble_all, padded)
    for module in some:
        assert long.binaries.get(module.place) == outcome.binaries.get(module.place)
        assert long.codes.get(module.place) == outcome.codes.get(module.place)


def test_refusals_are_for_the_named_reason(modules, outcome):
    unfit = [
        (module.place, module.reason, outcome.codes[module.place])
        for module in modules
        if module.reason is not None
        and module.place not in VALID_SINCE_WASM_3
        and not codes_for(module.reason) & outcome.codes[module.place]
    ]
    assert unfit == []


def test_bytes_are_those_of_wasm_tools(outcome, reference):
    differing = [
        place
        for place, expected in reference.items()
        if without_names(outcome.binaries[place]) != without_names(expected)
    ]
    assert differing == []


def test_name_sections_are_those_of_wasm_tools(assemble_all, valid, reference):
    binaries = Outcome(assemble_all, valid, "--debug-names").binaries
    assert [place for place, expected in reference.items() if binaries[place] != expected] == []


def test_only_the_listed_modules_are_spelt_out(tool, valid, reference):
    respelt = [module for module in valid if spelt_out(module) != module.text]
    assert len(respelt) == 11
    for module in respelt:
        run = subprocess.run([tool("wasm-tools"), "parse"], input=module.text, capture_output=True)
        assert run.stdout != reference[module.place], f"{module.place} needs no help"


def failing_scripts(scripts, binaries, folder, commands):
    """Runs each script, with watc's binaries in it, as `script.wast`."""
    scripts = [script for script in scripts if any(m.reason is None for m in script.modules)]
    assert scripts
    failures = {}
    for script in scripts:
        text = escape_bidirectional_controls(script.with_binaries(binaries))
        (folder / "script.wast").write_bytes(text)
        for command in commands:
            run = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
            if run.returncode != 0:
                failures[script.name] = (run.stdout + run.stderr)[-600:]
    return failures


def wasmtime_wast(tool):
    features = "gc,exceptions,threads,shared-memory,wide-arithmetic,custom-page-sizes"
    return [tool("wasmtime"), "wast", "-W", features, "-O", "opt-level=0", "script.wast"]


def test_assertions_hold_under_wasmtime(tool, scripts, outcome, tmp_path):
    command = wasmtime_wast(tool)
    runnable = [script for script in scripts if not script.name.startswith("legacy/")]
    assert failing_scripts(runnable, outcome.binaries, tmp_path, [command]) == {}


def test_a_wrong_opcode_would_break_an_assertion(tool, scripts, outcome, tmp_path):
    (script,) = [script for script in scripts if script.name == "i32.wast"]
    place = script.modules[0].place
    add, subtract = b"\x20\x01\x6a", b"\x20\x01\x6b"
    binaries = {place: outcome.binaries[place].replace(add, subtract)}
    failures = failing_scripts([script], binaries, tmp_path, [wasmtime_wast(tool)])
    assert "expected" in failures["i32.wast"]


def test_legacy_assertions_hold_under_wabt(tool, scripts, outcome, tmp_path):
    features = ["--enable-exceptions", "--enable-tail-call"]
    commands = [
        [tool("wast2json"), *features, "script.wast"],
        [tool("spectest-interp"), *features, "script.json"],
    ]
    legacy = [script for script in scripts if script.name.startswith("legacy/")]
    assert failing_scripts(legacy, outcome.binaries, tmp_path, commands) == {}


def test_wabt_accepts_every_binary_whose_features_it_knows(tool, valid, outcome, tmp_path):
    """It knows a module's features if it can make a valid binary from the text by itself."""
    validate = [tool("wasm-validate"), "--enable-all", "-"]
    assemble = [tool("wat2wasm"), "--enable-all", "-", "-o", tmp_path / "own.wasm"]

    def succeeds(command, data):
        return subprocess.run(command, input=data, capture_output=True, timeout=20).returncode == 0

    # Debian 12's version parses typed references, but gives them the bytes of an early draft.
    if subprocess.check_output([validate[0], "--version"]).strip() == b"1.0.32":
        valid = [module for module in valid if b"(ref " not in module.text]
    refused = [module for module in valid if not succeeds(validate, outcome.binaries[module.place])]
    assert [module.place for module in refused if succeeds(assemble, module.text)] == []
    assert len(refused) < len(valid) / 4
