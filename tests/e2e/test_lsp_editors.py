"""Real editors, set up with the very lines of docs/editors.md."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

DRIVERS = Path(__file__).parent / "editors"
FAULTY = """(module
  (func (export "größe😀") (param $count i32) (result i32)
    (; naïve 日本語 😀 ;) local.get $cuont
    (; 😀😀 ;) call $gone))
"""


@pytest.fixture
def set_up(root):
    manual = (root / "docs" / "editors.md").read_text()
    return lambda language: re.search(f"```{language}\n(.*?)```", manual, re.DOTALL)[1]


@pytest.fixture
def run(build, tmp_path):
    """Runs a command in a new home that holds faulty.wat."""
    (tmp_path / "faulty.wat").write_text(FAULTY)
    env = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    env |= {"HOME": str(tmp_path), "PATH": f"{build}:{env['PATH']}", "LC_ALL": "C.UTF-8"}
    return lambda *command, **more: subprocess.run(
        command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=120, **more
    )


def seen(folder):
    return json.loads((folder / "seen.json").read_text())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_neovim_shows_errors_applies_a_fix_and_renames(tool, run, set_up, tmp_path, encoding):
    config = set_up("lua")
    if encoding == "utf-16":
        config += (
            'vim.lsp.config("watc", {capabilities = {general = {positionEncodings = {"utf-16"}}}})'
        )
    (tmp_path / "init.lua").write_text(config)
    driver = f"autocmd VimEnter * ++nested luafile {DRIVERS / 'drive.lua'}"
    run(tool("nvim"), "--headless", "-u", "init.lua", "-c", driver, "faulty.wat", check=True)
    fixed = FAULTY.replace("$cuont", "$count")
    assert seen(tmp_path) == {
        "encoding": encoding,
        "marked": ["$cuont", "$gone"],
        "fixed": fixed,
        "renamed": fixed.replace("$count", "$total"),
    }


def test_vim_lists_errors(tool, run, set_up, tmp_path):
    vim = [tool("vim"), "-N", "--not-a-term"]
    if run(*vim, "-es", "-c", "packadd ale", "-c", "quit").returncode != 0:
        pytest.skip("ALE is not installed")
    (tmp_path / ".vimrc").write_text(set_up("vim"))
    # Vim quits at the end of its input, so the pipe stays open.
    keys, keyboard = os.pipe()
    with open(keys), open(keyboard, "w"):
        run(*vim, "-S", DRIVERS / "drive.vim", "faulty.wat", stdin=keys, check=True)
    [(first_line, first), (second_line, second)] = seen(tmp_path)
    assert (first_line, second_line) == (3, 4)
    assert "$cuont" in first
    assert "$gone" in second


def test_emacs_marks_errors(tool, run, set_up, tmp_path):
    emacs = [tool("emacs"), "--batch", "-f", "package-initialize"]
    if run(*emacs, "-l", "eglot").returncode != 0:
        pytest.skip("Eglot is not installed")
    (tmp_path / "init.el").write_text(set_up("elisp"))
    run(*emacs, "-l", "init.el", "-l", DRIVERS / "drive.el", check=True)
    assert seen(tmp_path) == ["$cuont", "$gone"]


def test_the_github_step_annotates_and_fails(tool, run, set_up):
    run(tool("git"), "init", check=True)
    run("git", "add", "faulty.wat", check=True)
    result = run("sh", "-c", set_up("yaml").removeprefix("- run: "))
    assert result.returncode != 0
    assert re.findall(r"^::error file=faulty.wat,line=(\d)", result.stdout, re.MULTILINE) == [
        "3",
        "4",
    ]


def test_the_problem_matcher_reads_watc(root, run):
    manifest = json.loads((root / "tools/editors/vscode/package.json").read_text())
    pattern = manifest["contributes"]["problemMatchers"][0]["pattern"]
    lines = run("watc", "check", "faulty.wat").stderr.splitlines()
    matches = [match for line in lines if (match := re.match(pattern["regexp"], line))]
    parts = ("file", "line", "severity", "code")
    assert [[match[pattern[part]] for part in parts] for match in matches][-2:] == [
        ["faulty.wat", "3", "error", "unknown-local"],
        ["faulty.wat", "4", "error", "unknown-function"],
    ]
