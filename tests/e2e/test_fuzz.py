"""A short seeded slice of tools/fuzz, proof that its checks can fail, and what it once found."""

import random
import struct
import subprocess
import sys
from pathlib import Path

import pytest

from tools.fuzz import differential, literals

REGRESSIONS = sorted((Path(__file__).parents[1] / "fuzz/regressions").glob("*.wat"))


@pytest.fixture
def wasm_tools(tool):
    return tool("wasm-tools")


@pytest.fixture
def broken_watc(watc, tmp_path):
    """Makes a program that replaces some text in its inputs, and then runs watc with a flag."""

    def make(old="", new="", flag="-j1"):
        path = tmp_path / "broken-watc"
        path.write_text(
            f"#!{sys.executable}\n"
            "import os, pathlib, sys\n"
            "for path in pathlib.Path().glob('*.wat'):\n"
            f"    path.write_text(path.read_text().replace({old!r}, {new!r}))\n"
            f"os.execv({watc!r}, [*sys.argv, {flag!r}])\n"
        )
        path.chmod(0o755)
        return path

    return make


def problems(watc, text):
    tally = differential.Tally()
    differential.compare(Path(watc), [differential.Case(0, "test", text)], tally)
    return [found.problem for found in tally.disagreements]


@pytest.mark.parametrize("first_seed", [0, differential.BATCH], ids=["numbered", "named"])
def test_generated_modules_and_their_mutants_agree_with_wasm_tools(watc, wasm_tools, first_seed):
    tally = differential.Tally()
    differential.run(Path(watc), range(first_seed, first_seed + differential.BATCH), 3, tally)
    assert tally.disagreements == []
    assert tally.outcomes["flat", "same bytes"] == differential.BATCH
    assert tally.outcomes["folded", "same bytes"] == differential.BATCH
    assert tally.outcomes["legacy", "same bytes"] > 0
    for outcome in ("same bytes", "both refuse, as invalid", "both refuse, as malformed"):
        assert tally.outcomes["mutant", outcome] > 0


@pytest.mark.parametrize(
    ("fault", "text", "problem"),
    [
        ({"old": "1", "new": "2"}, "(memory 1)", "bytes differ"),
        ({"old": "1", "new": "x"}, "(memory 1)", "only watc refuses"),
        ({"old": "drop", "new": ""}, "(func drop)", "only wasm-tools refuses"),
        ({"flag": "--no-check"}, "(func (param) drop)", "watc's output is invalid"),
    ],
)
def test_the_comparison_notices_a_fault(watc, broken_watc, wasm_tools, fault, text, problem):
    assert problems(watc, text) == []
    [found] = problems(broken_watc(**fault), text)
    assert found.startswith(problem)


@pytest.mark.parametrize("kind", literals.KINDS)
def test_literals_agree_with_exact_arithmetic(watc, kind):
    assert literals.check(Path(watc), kind, seed=0, count=1000) == []


def test_the_check_of_literals_notices_a_fault(broken_watc):
    assert literals.check(broken_watc("-", ""), "f32", seed=0, count=50) != []


def test_the_reference_for_floats_agrees_with_python():
    chance = random.Random(0)
    reference = literals.KINDS["f64"]
    for _ in range(500):
        literal = reference.near_a_boundary(chance)
        try:
            value = float.fromhex(literal) if literal.startswith("0x") else float(literal)
        except OverflowError:
            value = float("inf")
        bits = None if value == float("inf") else int.from_bytes(struct.pack(">d", value), "big")
        assert reference.bits_of(literal) == bits, literal


@pytest.mark.parametrize("path", REGRESSIONS, ids=lambda path: path.stem)
@pytest.mark.parametrize("command", [["check"], ["fix", "--dry-run"], ["fmt", "--check"]], ids=str)
def test_what_the_fuzzer_found_ends_in_a_verdict(watc, command, path):
    done = subprocess.run([watc, *command, path], capture_output=True, timeout=60)
    assert done.returncode in (0, 1), done.stderr
