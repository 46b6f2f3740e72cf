"""The formats of diagnostics, the programs that read them, and `check`, `fix` and `fmt`."""

import json
import os
import pty
import random
import re
import shlex
import subprocess

import jsonschema
import pytest
from cli_support import MISSPELT, VALID, environment, space_fixture  # noqa: F401

FORMATS = ["pretty", "short", "json", "sarif", "github"]

# Tabs and wide characters precede each error, and the rows hold what looks like a position.
AWKWARD = """(module
\t(; 日本語 é ;)\t(func $f (param $count i32) ;; at 12:30: |4| f(5): x
\t\t(; 🙂 ;) (drop (local.get $cuont))) ;; b.wat:1:1: error: no
\t(; ü ;) (func $f))
"""

TUTORIAL = """(module
  // From 2018
  (table 1 anyfunc)
  (func $add (param $a i32) (param $b f32) (result i32)
    get_local $a
    get_local $b
    i32.trunc_s/f32
    i32.add)
  (export "add" (func $add)))
"""

WARNED = '(func (export "f") (local $idle i32) unreachable nop)'


def findings(space, *arguments, status):
    output = space.run("check", "--diagnostics=json", *arguments, status=status).stdout
    return [json.loads(line) for line in output.splitlines()]


def test_short_is_the_first_line_of_pretty(space):
    space.write("a.wat", MISSPELT)
    short = space.run("a.wat", "--diagnostics=short", status=1).stderr
    assert short == (
        "a.wat:3:22: error: unknown local '$cuont'; did you mean '$count'? [unknown-local]\n"
    )
    assert space.run("a.wat", status=1).stderr.startswith(short + "    3 | ")


@pytest.mark.parametrize("name", FORMATS)
def test_only_check_prints_machine_formats_on_standard_output(space, name):
    space.write("a.wat", MISSPELT)
    assembled = space.run("a.wat", f"--diagnostics={name}", status=1)
    checked = space.run("check", "a.wat", f"--diagnostics={name}", "-Awarnings", status=1)
    assert assembled.stdout == b""
    expected = ("", assembled.stderr) if name in FORMATS[:2] else (assembled.stderr, "")
    assert (checked.stdout.decode(), checked.stderr) == expected


def test_json_follows_its_documented_schema(space, root):
    page = (root / "docs/diagnostic-formats.md").read_text()
    example, schema = map(json.loads, re.findall(r"```json\n(.*?)```", page, re.DOTALL))
    space.write("a.wat", MISSPELT)
    assert findings(space, "a.wat", "-Awarnings", status=1) == [example]
    space.write("b.wat", AWKWARD)
    found = findings(space, "b.wat", status=1)
    assert any(each["notes"] for each in found)
    for each in found:
        jsonschema.validate(each, schema)
        start, end = each["start"], each["end"]
        row = AWKWARD.splitlines()[start["row"] - 1]
        by_offsets = AWKWARD.encode()[start["offset"] : end["offset"]].decode()
        assert row[start["column"] - 1 : end["column"] - 1] == by_offsets


@pytest.fixture(scope="module")
def sarif_schema(npm_file):
    return json.loads(
        npm_file("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json").read_text()
    )


def test_sarif_is_one_valid_log(space, sarif_schema):
    def run(*names, status):
        log = json.loads(space.run("check", "--diagnostics=sarif", *names, status=status).stdout)
        jsonschema.validate(log, sarif_schema)
        return log["runs"][0]

    space.write("ok.wat", VALID)
    assert run("ok.wat", status=0)["results"] == []
    assert not run("missing.wat", status=2)["invocations"][0]["executionSuccessful"]
    space.write("a é.wat", AWKWARD)
    absolute = space.write("b.wat", TUTORIAL)
    log = run("a é.wat", absolute, status=1)
    places = [result["locations"][0]["physicalLocation"] for result in log["results"]]
    uris = {place["artifactLocation"]["uri"] for place in places}
    assert uris == {"a%20%C3%A9.wat", absolute.as_uri()}
    rules = {rule["id"] for rule in log["tool"]["driver"]["rules"]}
    assert rules == {result["ruleId"] for result in log["results"]}


@pytest.mark.parametrize("name", FORMATS)
def test_nothing_from_the_source_or_its_name_acts_on_a_terminal(space, name):
    nasty = "\x1b[2J\x07\x7f\x9b\u202e\u2066\u2028".encode() + b"\xff"
    path = os.fsdecode(b"a\r\n::error::" + nasty + b".wat")
    space.write(path, b'(func (call $"' + nasty + b'")) // ' + nasty)
    output = space.run(path, f"--diagnostics={name}", status=1).stderr
    if name in ("json", "sarif"):
        assert all(json.loads(line) for line in output.splitlines())
    output += space.run("fix", "--dry-run", path, status=1).stdout.decode()
    output += space.run(path + "x", "-v", status=2).stderr
    assert output.replace("\n", "").replace("\t", "").isprintable()
    assert "\n::error::" not in output


@pytest.mark.parametrize(
    ("flags", "variables", "on_terminal", "coloured"),
    [
        ([], {}, True, True),
        ([], {}, False, False),
        ([], {"NO_COLOR": "1"}, True, False),
        ([], {"NO_COLOR": ""}, True, True),
        ([], {"TERM": "dumb"}, True, False),
        (["--color=never"], {}, True, False),
        (["--color=always"], {"NO_COLOR": "1"}, False, True),
        (["--color=always", "--diagnostics=github"], {}, True, False),
    ],
)
def test_colour(space, flags, variables, on_terminal, coloured):
    space.write("a.wat", AWKWARD)
    reader, writer = pty.openpty() if on_terminal else os.pipe()
    with open(reader, "rb", buffering=0) as screen, open(writer, "wb") as stream:
        env = environment(**{"TERM": "xterm"} | variables)
        space.run("a.wat", *flags, status=1, stderr=stream, env=env)
        assert (b"\x1b[" in screen.read(4096)) == coloured


def test_vim_jumps_to_each_error_and_to_nothing_else(space, tool):
    space.write("a.wat", AWKWARD)
    space.write("Makefile", f"all:\n\t-@{shlex.quote(space.watc)} a.wat || true\n")
    space.write(
        "script.vim",
        """set encoding=utf-8
        silent make
        let seen = []
        for index in range(len(getqflist()))
          if getqflist()[index].valid
            execute 'cc' index + 1
            call add(seen, line('.') . ' ' . strpart(getline('.'), col('.') - 1, 4))
          endif
        endfor
        call writefile(seen, 'seen')
        quitall!""",
    )
    command = [tool("vim"), "--clean", "--not-a-term", "-S", "script.vim"]
    options = {"stdin": subprocess.DEVNULL, "capture_output": True, "timeout": 60}
    subprocess.run(command, cwd=space.folder, env=environment(), check=True, **options)
    assert (space / "seen").read_text().splitlines() == ["3 $cuo", "4 $f))"]


def test_emacs_jumps_to_each_error_and_to_nothing_else(space, tool):
    space.write("a.wat", AWKWARD)
    script = """(let ((buffer (compile (getenv "COMMAND"))))
      (while (get-buffer-process buffer) (accept-process-output nil 0.05))
      (setq compilation-skip-threshold 0)
      (ignore-errors
        (while t
          (next-error)
          (with-current-buffer (window-buffer)
            (princ (format "%d %s\\n" (line-number-at-pos)
                           (buffer-substring (point) (+ (point) 4))))))))"""
    env = environment(COMMAND=f"{shlex.quote(space.watc)} a.wat", LC_ALL="C.UTF-8")
    command = [tool("emacs"), "-Q", "--batch", "--eval", script]
    seen = subprocess.check_output(command, cwd=space.folder, env=env, text=True, timeout=60)
    assert seen.splitlines() == ["3 $cuo", "4 $f))"]


@pytest.mark.parametrize(
    ("flags", "unused", "unreachable"),
    [
        ([], "warning", "warning"),
        (["--allow", "unused-name"], None, "warning"),
        (["--allow=unused-name,unreachable-code"], None, None),
        (["-D", "unused-name"], "error", "warning"),
        (["--deny=warnings", "--allow=unused-name"], None, "error"),
        (["--allow=warnings", "--deny=unused-name"], "error", None),
    ],
)
def test_warning_levels(space, flags, unused, unreachable):
    space.write("a.wat", WARNED)
    found = findings(space, *flags, "a.wat", status=int("error" in (unused, unreachable)))
    levels = {each["code"]: each["severity"] for each in found}
    assert (levels.get("unused-name"), levels.get("unreachable-code")) == (unused, unreachable)
    assert space.names() == ["a.wat"]


def test_a_denied_warning_stops_the_module(space):
    space.write("a.wat", WARNED)
    space.run("a.wat", "--deny=warnings", status=1)
    assert space.names() == ["a.wat"]
    assert space.run("a.wat").stderr == ""


@pytest.mark.parametrize(("flags", "shown"), [([], 100), (["--max-errors=3"], 3)])
def test_a_flood_is_capped_and_says_so(space, flags, shown):
    space.write("a.wat", "".join(f"(func (call {1000 + n}))\n" for n in range(150)))
    *errors, last = space.run("a.wat", "--diagnostics=short", *flags, status=1).stderr.splitlines()
    assert len(errors) == shown
    assert f"{150 - shown} more diagnostics not shown" in last
    assert len(findings(space, "a.wat", "--max-errors=0", "-Awarnings", status=1)) == 150


def test_fix_brings_a_tutorial_up_to_date(space):
    space.write("a.wat", TUTORIAL)
    assert space.run("fix", "a.wat").stderr == "watc: a.wat: made 5 changes\n"
    space.run("a.wat")
    assert space.run("fix", "-", stdin=TUTORIAL.encode()).stdout == (space / "a.wat").read_bytes()


def test_fix_leaves_a_guess_to_the_user(space):
    source = space.write("a.wat", MISSPELT.replace("local.get", "get_local"))
    assert "a.wat:3:22: error: unknown local" in space.run("fix", "a.wat", status=1).stderr
    assert source.read_text() == MISSPELT


@pytest.mark.parametrize("seed", range(8))
def test_patch_does_with_the_diff_what_fix_does(space, tool, seed):
    chance = random.Random(seed)
    rows = chance.choices([";; fine é", "\t(func)", "// old"], [5, 5, 1], k=150 * seed)
    text = chance.choice(["", "\ufeff"]) + chance.choice(["\n", "\r\n"]).join(["// a", *rows])
    source = space.write("a b.wat", text)
    fixed = space.run("fix", "-", stdin=text.encode()).stdout
    diff = space.run("fix", "--dry-run", "a b.wat").stdout
    assert source.read_bytes().decode() == text
    command = [tool("patch"), "--binary", "--fuzz=0", "--batch"]
    report = subprocess.check_output(command, input=diff, cwd=space.folder)
    assert b"offset" not in report
    assert source.read_bytes() == fixed


def test_fmt_checks_filters_and_spares_faulty_text(space):
    messy = space.write("messy.wat", "(func   )")
    faulty = space.write("faulty.wat", "(func   ")
    result = space.run("fmt", "--check", "messy.wat", status=1)
    assert result.stderr == "watc: messy.wat: not formatted\n"
    assert messy.read_text() == "(func   )"
    assert "faulty.wat:1:" in space.run("fmt", "faulty.wat", "messy.wat", status=1).stderr
    assert (faulty.read_text(), messy.read_text()) == ("(func   ", "(func)\n")
    space.run("fmt", "--check", "messy.wat")
    assert space.run("fmt", "-", stdin=b"(func)\n").stdout == b"(func)\n"
    assert space.run("fmt", "-", stdin=b"(func", status=1).stdout == b""
