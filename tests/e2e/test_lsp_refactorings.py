"""The refactorings: on examples, and at every place where they are offered in many modules.

WATC_SPEC_STRIDE=1 takes every short module of the spec suite.
"""

import os
import re
import subprocess
from collections import Counter

import pytest
import wast
from lsp_session import URI, Session

TOKEN = re.compile(
    r'\(;.*?;\)|;;[^\r\n]*|\$?"(?:[^"\\]|\\.)*"|\(@[\w.]+|[()]|[^\s()";]+', re.DOTALL
)
REMARK = re.compile(r"\(;\d+;\)|;;\d+")
SAME_BYTES = ("Replace", "Split", "Join", "Write", "Shorten")

EXAMPLES = [
    ("(func (¦param i32 (ref any)))", "Split", "(func (param i32) (param (ref any)))"),
    (
        "(func (¦local i32 ;; a\n  i64))",
        "Split",
        "(func (local i32) ;; a\n  (local i64))",
    ),
    (
        "(func (param f32) (param $a i32) (param i32) (¦param i64)(param f64))",
        "Join",
        "(func (param f32) (param $a i32) (param i32 i64 f64))",
    ),
    (
        "(type (struct (¦field i8) ;; a\n  (field (mut i8))))",
        "Join",
        "(type (struct (field i8 ;; a\n  (mut i8))))",
    ),
    ("(func $f call ¦0)", "Replace", "(func $f call $f)"),
    ("(func (block $a (loop (br ¦$a))))", "Replace", "(func (block $a (loop (br 1))))"),
    (
        "(func (block $a (try_table (catch_all ¦0))))",
        "Replace",
        "(func (block $a (try_table (catch_all $a))))",
    ),
    (
        '(module\r\n  (func $f)\r\n  (¦export "é" (func 0))\r\n  (func))',
        "Move",
        '(module\r\n  (func $f (export "é"))\r\n  (func))',
    ),
    (
        '(module\n  (memory 1)\n  (export "m" ¦(memory 0)))',
        "Move",
        '(module\n  (memory (export "m") 1))',
    ),
    (
        '(module\r\n\t(tag (¦export "t")) ;; Own.\r\n)',
        "Move",
        '(module\r\n\t(tag) ;; Own.\r\n\t(export "t" (tag 0))\r\n)',
    ),
    ("(table ¦$t 1 funcref)", "Export", '(table $t (export "t") 1 funcref)'),
    (
        "(func (param i32)\n  local.get 0\n  ¦br_if 0)",
        "Turn",
        "(func (param i32)\n  local.get 0\n  if\n    br 1\n  end)",
    ),
    ("(func unreachable\r\t¦br_if 0)", "Turn", "(func unreachable\r\tif\r\t\tbr 1\r\tend)"),
    (
        "(func (loop $l (result i32)\n  ¦(br_if $l (i32.const 0))\n  br 0) drop)",
        "Turn",
        "(func (loop $l (result i32)\n  (if (i32.const 0)\n    (then (br $l)))\n  br 0) drop)",
    ),
    ("(func i32.const 0 ¦if $x br 1 end $x nop)", "Turn", "(func i32.const 0 br_if 0 nop)"),
    (
        "(func (block $b (¦if (i32.const 0)\n  (then (br $b)))))",
        "Turn",
        "(func (block $b (br_if $b (i32.const 0))))",
    ),
    ("(func $f\n  ¦call $f\n  return)", "Turn", "(func $f\n  return_call $f)"),
    (
        "(type (func)) (func (¦return (call_ref 0 (ref.null 0))))",
        "Turn",
        "(type (func)) (func (return_call_ref 0 (ref.null 0)))",
    ),
    (
        "(type (func (param i32))) (func (¦type 0))",
        "Write",
        "(type (func (param i32))) (func (type 0) (param i32))",
    ),
    ("(func (param(¦ref null any)i32))", "Shorten", "(func (param anyref i32))"),
    ("(global (¦mut i32) (i32.const 0))", "Remove", "(global i32 (i32.const 0))"),
]


@pytest.fixture(scope="module")
def session(watc):
    with Session(watc) as running:
        yield running


def actions(session, begin, end=None):
    params = {"textDocument": {"uri": URI}, "range": session.range(begin, end or begin)}
    return session.request("textDocument/codeAction", params | {"context": {"only": ["refactor"]}})


def results(session, text, verb):
    session.load(text)
    found = actions(session, session.cursor)
    return [session.applied(one["edit"]) for one in found if one["title"].startswith(verb)]


@pytest.mark.parametrize(("text", "verb", "expected"), EXAMPLES)
def test_an_example(session, text, verb, expected):
    assert results(session, text, verb) == [expected]


@pytest.mark.parametrize(
    ("text", "verb"),
    [
        ("(func (¦param i32 i32) bogus)", "Split"),
        ("(func (¦param i32 i32)", "Split"),
        ("(func (¦param i32) (param $a i32))", "Join"),
        ('(func (block $a (block $"a" (br ¦1))))', "Replace"),
        ("(func block $a end ¦$a)", "Replace"),
        ("(func $f) (func $f) (start ¦1)", "Replace"),
        ("(memory $m 1) (data ¦0 (i32.const 0))", "Replace"),
        ('(import "a" "b" (func $f)) (¦export "f" (func $f))', "Move"),
        ('(func) (¦export "f" (; Kept. ;) (func 0))', "Move"),
        ('(func ¦$f) (memory (export "f") 1)', "Export"),
        ("(func (result i32) (¦br_if 0 (i32.const 1) (i32.const 1)))", "Turn"),
        ("(func i32.const 0 ¦if br 0 end)", "Turn"),
        ("(func i32.const 0 ¦if br 1 ;; Kept.\n end)", "Turn"),
        ("(func $f (try_table ¦call $f return))", "Turn"),
        ("(func $f) (func (result i32) i32.const 0 ¦call $f return)", "Turn"),
        ("(type (func (param i32))) (func (¦type 0) (param $a i32))", "Write"),
        ("(global (¦mut i32) (i32.const 0)) (func (global.set 0 (i32.const 1)))", "Remove"),
        ('(global (export "g") (¦mut i32) (i32.const 0))', "Remove"),
    ],
)
def test_what_could_change_the_meaning_or_lose_a_comment_is_not_offered(session, text, verb):
    assert results(session, text, verb) == []


def test_a_byte_order_mark_is_no_part_of_the_first_row(session):
    moved = results(session, '\ufeff(¦export "f" (func 0))\n(func)', "Move")
    assert moved == ['\ufeff(func (export "f"))']


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(global $g(¦mut i32)(i32.const 0))", "(global $g i32(i32.const 0))"),
        ("(type $t (struct (field (¦mut i8)i16)))", "(type $t (struct (field i8 i16)))"),
        (
            "(type $t (array (¦mut (; Kept. ;) (ref null 0))))",
            "(type $t (array (; Kept. ;) (ref null 0)))",
        ),
        (
            "(func (try_table\n  (catch_all 0)\n  (¦catch_all 0)\n  nop))",
            "(func (try_table\n  (catch_all 0)\n  nop))",
        ),
    ],
)
def test_the_fix_of_a_lint_changes_nothing_else(session, text, expected):
    session.load(text)
    here = session.range(session.cursor, session.cursor)
    [fix] = session.ask("codeAction", range=here, context={"only": ["quickfix"]})
    assert session.applied(fix["edit"]) == expected


def test_a_selection_limits_a_join(session):
    session.load("(func (local i32) (local i64) (local f32) (local f64))")
    [join] = actions(session, session.text.index("(local i64"), session.text.index(" (local f64"))
    assert session.applied(join["edit"]) == "(func (local i32) (local i64 f32) (local f64))"


def tokens(text):
    return [match for match in TOKEN.finditer(text) if not match[0].startswith(("(;", ";;"))]


def squeezed(text):
    """With no more white space than is needed."""
    return re.sub(r" ?([()]) ?", r"\1", " ".join(match[0] for match in tokens(text)))


def commented(text):
    """With a numbered comment after some of the tokens."""
    gaps = ["(;{};)", " ", "\n", " ", "\r\n", " ", " ;;{}\n", " ", " ", "\t", " "]
    return "".join(m[0] + gaps[i % len(gaps)].format(i) for i, m in enumerate(tokens(text)))


def rewrites(session, text):
    """Each text that a refactoring makes, with its title."""
    session.load(text)
    found = (one for match in tokens(text) for one in actions(session, match.start()))
    return {session.applied(one["edit"]): one["title"] for one in found}


def listing(wasm_tools, binary):
    """The rows of a module as another tool prints it, without comments or closing brackets."""
    text = subprocess.run([wasm_tools, "print"], input=binary, capture_output=True, check=True)
    rows = re.sub(r"\(;@?\d+;\)|;; label.*", "", text.stdout.decode()).splitlines()
    return [" ".join(row.split()) for row in rows]


def plain(rows):
    """The rows with each `br_if` and tail call written out, and the exports set apart."""
    text = "\n".join(row for row in rows if not row.startswith("(export "))
    text = re.sub(r"^br_if (\d+)", lambda m: f"if\nbr {int(m[1]) + 1}\nend", text, flags=re.M)
    text = re.sub(r"^return_(call.*)", r"\1\nreturn", text, flags=re.M)
    return text, sorted(row for row in rows if row.startswith("(export "))


def check_everywhere(session, assemble_all, wasm_tools, texts):
    """Gives how often each kind was applied."""
    cases = [(old, new, title) for old in texts for new, title in rewrites(session, old).items()]
    everything = [*texts, *(new for _, new, _ in cases)]
    binaries = dict(zip(everything, assemble_all(everything)[0], strict=True))
    for old, new, title in cases:
        assert binaries[new] is not None, (title, new)
        assert REMARK.findall(new) == REMARK.findall(old), (title, new)
        if title.startswith(SAME_BYTES):
            assert binaries[new] == binaries[old], (title, new)
            continue
        before, after = (plain(listing(wasm_tools, binaries[text])) for text in (old, new))
        if title.startswith("Export"):
            assert (after[0], len(after[1])) == (before[0], len(before[1]) + 1), (title, new)
        elif title.startswith("Remove"):
            assert after[0].count("(mut ") == before[0].count("(mut ") - 1, (title, new)
        else:
            assert after == before, (title, new)
    return Counter(title.split()[0] for _, _, title in cases)


@pytest.mark.parametrize("layout", [str, squeezed, commented])
def test_everywhere_in_the_samples(session, assemble_all, tool, root, layout):
    texts = [path.read_text() for path in sorted((root / "samples").glob("*.wat"))]
    texts += [text.replace("¦", "") for text, _, _ in EXAMPLES]
    applied = check_everywhere(session, assemble_all, tool("wasm-tools"), [*map(layout, texts)])
    assert set(applied) >= {"Move", "Export", "Turn", "Replace", "Split", "Join", "Write"}


def test_everywhere_in_the_spec_suite(session, assemble_all, tool, shared):
    paths = sorted((shared / "spec-testsuite").rglob("*.wast"))
    modules = [m for path in paths for m in wast.read_script(path.name, path.read_bytes()).modules]
    texts = [m.text.decode() for m in modules if m.reason is None and len(m.text) < 3000]
    texts = texts[:: int(os.environ.get("WATC_SPEC_STRIDE", "25"))]
    assert check_everywhere(session, assemble_all, tool("wasm-tools"), texts).total() > 300
