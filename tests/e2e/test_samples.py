"""Each sample, run as its own opening comment says, prints what that comment promises."""

import re
import subprocess
import sys

import pytest

OUTPUTS = {
    "add": "42\n",
    "dispatch": "15\n9\n36\n",
    "exceptions": "25\n-7\n",
    "hello": "Hello, World!\n",
    "records": "Lovelace\n",
    "simd": "8\n",
    "template": "Good morning, Wasm! How are you, Wasm?\n",
}


@pytest.fixture(params=["package", "command"])
def wasmtime_command(request, root, tool):
    if request.param == "command":
        return [tool("wasmtime")]
    return [sys.executable, root / "tools/scripts/run_wasm.py"]


@pytest.mark.parametrize("name", OUTPUTS)
def test_sample_runs(name, root, watc, wasmtime_command, tmp_path):
    sample = root / "samples" / f"{name}.wat"
    arguments = re.search(rf";;   watc {name}\.wat && wasmtime (.*)", sample.read_text())[1]
    subprocess.run([watc, sample, "-o", tmp_path / f"{name}.wasm"], check=True)
    run = subprocess.run(
        [*wasmtime_command, *arguments.split()], cwd=tmp_path, capture_output=True, text=True
    )
    assert (run.returncode, run.stdout) == (0, OUTPUTS[name]), run.stderr


def test_every_sample_is_tested(root):
    assert {path.stem for path in (root / "samples").glob("*.wat")} == set(OUTPUTS)
