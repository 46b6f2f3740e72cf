"""The verdicts in tests/rules, which the unit tests hold watc to, are also those of wasm-tools."""

import subprocess
from pathlib import Path

import pytest

RULES = sorted((Path(__file__).parents[1] / "rules").glob("*.txt"))


def cases(path):
    given = ""
    for line in path.read_text().splitlines():
        if line and not line.startswith(";;"):
            verdict, fields = line.split(": ", 1)
            if verdict == "given":
                given = fields
            else:
                yield verdict, f"(module {given} {fields})"


@pytest.mark.parametrize("path", RULES, ids=lambda path: path.stem)
def test_wasm_tools_agrees(path, tool):
    features = "wasm3,threads,legacy-exceptions,custom-page-sizes,wide-arithmetic"
    command = [tool("wasm-tools"), "validate", f"--features={features}"]
    disputed = []
    for verdict, text in cases(path):
        run = subprocess.run(command, input=text, capture_output=True, text=True)
        if (run.returncode == 0) != (verdict == "valid"):
            disputed.append((verdict, text, run.stderr))
    assert disputed == []
