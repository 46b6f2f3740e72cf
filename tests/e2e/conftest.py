"""Fixtures for the tests that run watc and its judges as programs."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
NO_SHARED = "../shared is not there"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs every tool, so there a skip is a failure. Only sanitizers rule some tests out."""
    report = yield
    strict = os.environ.get("CI") and not os.environ.get("WATC_SANITIZED")
    if strict and report.skipped and NO_SHARED not in str(report.longrepr):
        report.outcome, report.longrepr = "failed", f"CI must skip nothing: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def build():
    """The build folder under test."""
    return Path(os.environ.get("WATC_BUILD", ROOT / "build")).resolve()


@pytest.fixture(scope="session")
def watc(build):
    return str(build / "watc")


@pytest.fixture(scope="session")
def tool():
    """Finds a program on PATH. Without it a test is skipped."""

    def find(name):
        path = shutil.which(name)
        if path is None:
            pytest.skip(f"{name} is not installed")
        return path

    return find


@pytest.fixture(scope="session")
def shared():
    path = ROOT.parent / "shared"
    if not path.is_dir():
        pytest.skip(NO_SHARED)
    return path


@pytest.fixture(scope="session")
def assemble_all(watc, tmp_path_factory):
    """Assembles many texts in one run, as 0.wat, 1.wat and so on.

    Gives the binary of each, or None if it was refused, and the errors, one a line.
    """

    def assemble(texts, *flags):
        folder = tmp_path_factory.mktemp("modules")
        paths = [folder / f"{number}.wat" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text.encode() if isinstance(text, str) else text)
        command = [watc, "--diagnostics=short", "--max-errors=0", *flags, *(p.name for p in paths)]
        run = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
        assert run.returncode in (0, 1), run.stderr[-4000:]
        outputs = [path.with_suffix(".wasm") for path in paths]
        binaries = [output.read_bytes() if output.exists() else None for output in outputs]
        shutil.rmtree(folder)
        return binaries, run.stderr

    return assemble


@pytest.fixture(scope="session")
def npm_file(tool):
    """Finds a file of an npm package. Without it a test is skipped."""

    def find(name):
        command = [tool("node"), "-p", f"require.resolve('{name}')"]
        found = subprocess.run(command, capture_output=True, text=True, check=False)
        if found.returncode != 0:
            pytest.skip(f"{name} is not installed")
        return Path(found.stdout.strip())

    return find
