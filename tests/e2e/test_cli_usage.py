"""Inputs, outputs, flags and exit statuses of `watc FILE...`, and the help that describes them."""

import json
import re
import subprocess

import pytest
from cli_support import MISSPELT, VALID, VALID_BINARY, space_fixture  # noqa: F401

COMMANDS = [[], ["check"], ["fix"], ["fmt"], ["explain"], ["lsp"]]


def test_success_is_silent_and_writes_to_the_current_folder(space):
    space.write("src/a.b.wat", VALID)
    result = space.run("src/a.b.wat")
    assert (result.stdout, result.stderr) == (b"", "")
    assert (space / "a.b.wasm").read_bytes() == VALID_BINARY


@pytest.mark.parametrize("flags", [["-o", "x"], ["-ox"], ["--output=x"], ["-o", "y", "-o", "x"]])
def test_output_flag(space, flags):
    space.write("a.wat", VALID)
    space.run(*flags, "a.wat")
    assert space.names() == ["a.wat", "x"]


@pytest.mark.parametrize("arguments", [["-"], ["-", "-o", "-"], ["-", "--portable", "-j", "3"]])
def test_standard_streams(space, arguments):
    assert space.run(*arguments, stdin=VALID.encode()).stdout == VALID_BINARY


def test_files_named_like_flags_and_commands(space):
    space.write("-x.wat", VALID)
    space.write("check", VALID)
    assert space.run("-o", "-", "--", "-x.wat").stdout == VALID_BINARY
    assert space.run("./check", "-o", "-").stdout == VALID_BINARY


def test_a_name_in_square_brackets_is_one_file(space):
    space.write("[a,b]", VALID)
    space.run("[a,b]")
    space.run("-vo", "[c]", "--", "[a,b]")
    assert space.names() == ["[a,b]", "[a,b].wasm", "[c]"]


def test_long_flags_may_be_cut_short_as_for_wat2wasm(space):
    space.write("a.wat", "(func $f (param v128))")
    whole = space.run("a.wat", "--debug-names", "--relocatable", "--output", "-").stdout
    assert space.run("a.wat", "--debug-n", "--reloc", "--out", "-").stdout == whole
    space.run("a.wat", "--disable-sim", status=1)
    space.run("a.wat", "-o", "--out")
    assert space.names() == ["--out", "a.wat"]


def test_no_check_leaves_locals_unchecked(space):
    space.write("a.wat", "(func (local (ref 7)))")
    space.run("a.wat", status=1)
    assert space.run("a.wat", "--no-check", "-o", "-").stdout.endswith(b"\1\1\x64\7\x0b")


def test_one_bad_input_does_not_stop_the_others(space):
    space.write("bad.wat", MISSPELT)
    space.write("good.wat", VALID)
    space.run("bad.wat", "good.wat", status=1)
    assert space.names() == ["bad.wat", "good.wasm", "good.wat"]
    result = space.run("missing.wat", "bad.wat", status=2)
    assert re.match(r"watc: error: cannot read 'missing.wat'.*\nbad.wat:3:22: error", result.stderr)


def test_many_inputs_are_reported_in_their_order(space):
    names = [f"{index * 7 % 200}.wat" for index in range(200)]
    for index, name in enumerate(names):
        space.write(name, MISSPELT + " " * (600_000 if index == 90 else 0))
    result = space.run("-j8", "--diagnostics=short", *names, status=1)
    assert [line.split(":")[0] for line in result.stderr.splitlines()] == names


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "FILE is required"),
        (["a.wat", "--bogus"], "--bogus"),
        (["a.wat", "--enable-bogus"], "--enable-bogus"),
        (["a.wat", "-j", "many"], "--jobs"),
        (["a.wat", "-j", "-1"], "--jobs"),
        (["a.wat", "-o", ""], "empty"),
        (["a.wat", "--output=", "b/a.wat"], "after --output= is empty"),
        (["check", "--allow=", "a.wat"], "after --allow= is empty"),
        (["a.wat", "--debug"], "--debug"),
        (["a.wat", "--source-map=-"], "--source-map-url"),
        (["a.wat", "--source-map=-", "--source-map-url=u", "-d"], "standard output"),
        (["a.wat", "--color=blue"], "auto|always|never"),
        (["a.wat", "-r", "-g"], "excludes"),
        (["a.wat", "-d", "-o", "-"], "standard output"),
        (["a.wat", "--source-map", "-o", "-"], "--source-map=FILE"),
        (["a.wat", "--source-map=./a.wasm"], "both be written"),
        (["a.wat", "--source-map=b/../a.wasm"], "both be written"),
        (["a.wat", "--source-map=a.wat"], "it is the input"),
        (["a.wat", "b/a.wat"], "both be written to 'a.wasm'"),
        (["a.wat", "b/a.wat", "-o", "x"], "several inputs"),
        (["check", "a.wat", "-o", "x"], "-o"),
        (["check", "a.wat", "--allow=unused-nam"], "did you mean 'unused-name'"),
        (["check", "a.wat", "--allow=unknown-local"], "not a warning"),
        (["explain", "unknown-locl"], "did you mean 'unknown-local'"),
    ],
)
def test_usage_errors(space, arguments, complaint):
    space.write("a.wat", VALID)
    space.write("b/a.wat", VALID)
    result = space.run(*arguments, status=2)
    assert result.stderr.startswith("watc: error: ")
    assert result.stderr.count("\n") == 1
    assert complaint in result.stderr
    assert space.names() == ["a.wat", "b"]


def test_verbose_logs_the_phases(space):
    result = space.run("-", "-v", "-v", stdin=VALID.encode())
    phases = re.findall(r"^watc: -: (\w+) +[\d.]+ ms$", result.stderr, re.MULTILINE)
    assert (phases[0], phases[-1]) == ("read", "write")
    assert "bodies" in phases
    assert result.stdout == VALID_BINARY


def test_every_flag_of_wat2wasm_is_accepted(space, tool):
    theirs = subprocess.check_output([tool("wat2wasm"), "--help"], text=True)
    flags = set(re.findall(r"(?<= )--?[a-z][\w-]*", theirs.split("options:")[1]))
    assert {"--enable-all", "--disable-simd", "-r"} < flags
    space.write("a.wat", VALID)
    for flag in flags - {"-o", "--output"}:
        space.run("a.wat", flag)


def test_feature_flags_apply_in_their_order_after_the_preset(space):
    space.write("a.wat", "(func (param v128))")
    space.run("a.wat", "--disable-simd", "--enable-simd")
    space.run("a.wat", "--enable-simd", "--disable-simd", status=1)
    space.run("a.wat", "--enable-simd", "--disable-simd", "--enable-simd")
    space.run("a.wat", "--enable-simd", "--features=wasm1")
    space.run("check", "a.wat", "--features=wasm1", status=1)


def test_source_map_paths_are_relative_urls(space):
    space.write("my src/a.wat", VALID)
    (space / "out/maps").mkdir(parents=True)
    space.run("my src/a.wat", "-o", "out/a.wasm", "--source-map=out/maps/a#.map")
    assert (space / "out/a.wasm").read_bytes().endswith(b"maps/a%23.map")
    sources = json.loads((space / "out/maps/a#.map").read_text())["sources"]
    assert sources == ["../../my%20src/a.wat"]


@pytest.mark.parametrize("device", ["/dev/null", "/dev/stdout"])
def test_no_map_is_put_beside_a_device(space, device):
    space.write("a.wat", VALID)
    (space / "out").symlink_to(device)
    assert "--source-map=FILE" in space.run("a.wat", "--source-map", "-o", "out", status=2).stderr
    assert space.names() == ["a.wat", "out"]


def test_a_listing_takes_the_place_of_the_module(space):
    space.write("a.wat", VALID)
    listing = space.run("a.wat", "--emit=ir").stdout
    assert b"i32.const" in listing
    assert space.run("a.wat", "--emit=ir", "-o", "a.txt").stdout == b""
    assert (space / "a.txt").read_bytes() == listing
    assert space.names() == ["a.txt", "a.wat"]


def test_version(space):
    assert re.fullmatch(rb"watc \d+\.\d+\.\d+\n", space.run("--version").stdout)


def test_the_reference_page_is_current(space, root):
    page = space.run("explain", "--markdown").stdout.decode()
    advice = "run: build/watc explain --markdown > docs/diagnostics.md"
    assert page == (root / "docs/diagnostics.md").read_text(), advice


def test_explain(space):
    assert b"unknown-local " in space.run("explain").stdout
    text = space.run("explain", "[unknown-local]").stdout.decode()
    assert re.search(r"Wrong:.*\$cuont.*Right:", text, re.DOTALL)


def words_of_help(space):
    """Every command, long flag, value of a flag and feature that some --help names."""
    words = set()
    for command in COMMANDS:
        text = space.run(*command, "--help").stdout.decode()
        assert "Examples:" in text
        words.update(command, re.findall(r"--[a-z][a-z0-9-]*[a-z](?![\w-])", text))
        for values in re.findall(r"[\w-]+(?:\|[\w-]+)+", text):
            words.update(values.split("|"))
        for features in re.findall(r"is one of:(.*?)\n\n", text, re.DOTALL):
            words.update(features.replace(",", " ").split())
    assert {"--dry-run", "sarif", "tail-call", "fmt"} < words
    return words


@pytest.mark.parametrize("name", ["watc.1", "watc.bash", "_watc", "watc.fish", "cli.md"])
def test_manuals_and_completions_name_all_that_the_help_does(space, root, name):
    folder = "docs" if name.endswith(".md") else "tools/watc/share"
    text = (root / folder / name).read_text().replace("\\-", "-").replace(" -l ", " --")
    known = set(re.findall(r"[\w-]+", re.sub(r"\\f[BIRP]", " ", text)))
    assert words_of_help(space) - known == set()


def test_the_man_page_has_no_warnings(root, tool):
    command = [tool("groff"), "-man", "-ww", "-z", root / "tools/watc/share/watc.1"]
    assert subprocess.run(command, capture_output=True, check=True).stderr == b""


def test_the_zsh_completion_parses(root, tool):
    subprocess.run([tool("zsh"), "-n", root / "tools/watc/share/_watc"], check=True)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("watc che", "check"),
        ("watc --disable-ta", "--disable-tail-call"),
        ("watc fix --dr", "--dry-run"),
        ("watc check --diagnostics sa", "sarif"),
        ("watc explain unknown-loc", "unknown-local"),
        ("watc check --allow unus", "unused-name"),
    ],
)
@pytest.mark.parametrize("shell", ["bash", "fish"])
def test_completion(root, build, tool, tmp_path, shell, line, expected):
    script = {
        "bash": 'source "$1"; PATH=$2:$PATH; COMP_WORDS=($3); COMP_CWORD=$((${#COMP_WORDS[@]}-1));'
        '_watc; echo "${COMPREPLY[@]}"',
        "fish": "source $argv[2]; set PATH $argv[3] $PATH; complete -C $argv[4] | cut -f1",
    }[shell]
    command = [tool(shell), "-c", script, shell, root / f"tools/watc/share/watc.{shell}", build]
    assert subprocess.check_output([*command, line], cwd=tmp_path, text=True).strip() == expected
