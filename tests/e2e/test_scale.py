"""The program at its limits, and the benchmark's own workings. Nothing here depends on a time."""

import os
import resource
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tools.bench import chart, scale, shapes, slips
from tools.bench.measure import Command, Failure, Stopwatch, Timing
from tools.bench.session import Race

LARGEST_INPUT = 4_000_000_000


def run_limited(command, **limits):
    def apply():
        for name, most in limits.items():
            resource.setrlimit(getattr(resource, f"RLIMIT_{name.upper()}"), (most, most))

    return subprocess.run(command, preexec_fn=apply, capture_output=True, text=True)


@pytest.mark.parametrize(
    "shape",
    [
        shapes.nested_labels,
        shapes.nested_blocks,
        shapes.nested_operands,
        shapes.nested_comments,
        shapes.nested_annotations,
    ],
)
def test_nesting_100000_deep_fits_a_stack_of_1_mib(watc, tmp_path, shape):
    source, output = tmp_path / "deep.wat", tmp_path / "deep.wasm"
    source.write_text(shape(100_000))
    done = run_limited([watc, source, "-o", output], stack=1 << 20)
    assert (done.returncode, done.stderr) == (0, "")
    assert output.read_bytes().endswith(b"\x0b")


def test_an_input_past_the_limit_is_refused_unread(watc, tmp_path):
    source = tmp_path / "sparse.wat"
    with source.open("wb") as file:
        file.truncate(LARGEST_INPUT + 1)
    # A sanitizer reserves terabytes of address space.
    memory = {} if "WATC_SANITIZED" in os.environ else {"as": 64 << 20}
    done = run_limited([watc, source, "-o", tmp_path / "out.wasm"], cpu=2, **memory)
    assert done.returncode == 2
    assert f"limit of {LARGEST_INPUT} bytes" in done.stderr
    assert not (tmp_path / "out.wasm").exists()


def bench(root, watc, *arguments):
    command = [sys.executable, "-m", "tools.bench", f"--watc={watc}", "--peers=wasm-tools"]
    command += ["--repeats=1", "--size=0.01", "--time-limit=120", *arguments]
    return subprocess.run(command, cwd=root, capture_output=True, text=True)


def test_the_benchmark_runs_on_small_texts(root, watc, tool):
    tool("wasm-tools"), tool("time")
    done = bench(root, watc, "--only", "shapes", "scale", "huge")
    assert (done.returncode, done.stderr) == (0, "")
    for label in (*scale.VALID, *scale.MISTAKEN, "dense comments"):
        assert f"| {label} |" in done.stdout


def test_the_benchmark_fails_on_wrong_bytes(root, tmp_path, tool):
    tool("wasm-tools"), tool("time")
    wrong = tmp_path / "wrong"
    wrong.write_text(
        '#!/bin/sh\n[ "$1" = --version ] && exit\n'
        'for output; do :; done\necho "(module)" | wasm-tools parse -o "$output"\n'
    )
    wrong.chmod(0o755)
    done = bench(root, wrong, "--only", "hello")
    assert done.returncode == 1
    assert "watc does not give the bytes of wasm-tools" in done.stderr


def test_a_run_that_fails_or_does_not_end_has_no_time(tmp_path):
    stopwatch = Stopwatch(tmp_path, repeats=1, budget=1, time_limit=60)
    assert isinstance(stopwatch.run(Command(["true"])), Timing)
    assert stopwatch.run(Command(["false"])) == Failure("exit status 1")
    hasty = Stopwatch(tmp_path, repeats=1, budget=1, time_limit=0.05)
    assert hasty.run(Command(["sleep", "60"])) == Failure("stopped after 0.05 s")


def test_a_slip_is_made_once_after_the_middle():
    text = b"i32.const 1 i32.const 2 i32.const 3 i32.const 4"
    slipped = slips.make_slip(text, *slips.SLIPS["type error"])
    assert slipped == b"i32.const 1 i32.const 2 f64.const 3 i32.const 4"


def test_the_chart_is_xml_whatever_its_labels():
    results = {"watc": Timing(0.5, 0.5, ""), "peer": Failure("no")}
    svg = ElementTree.fromstring(chart.draw([Race("a <b> & c", 10**9, results, [])]))
    assert {"a <b> & c", "2,000", "no result"} <= {element.text for element in svg}
