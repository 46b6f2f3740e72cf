"""Fixtures for the tests that run watc and its judges as programs."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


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
    """Finds a program on PATH. Without it a test is skipped, except in CI, where it fails."""

    def find(name):
        path = shutil.which(name)
        if path is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
        return path

    return find


@pytest.fixture(scope="session")
def shared():
    path = ROOT.parent / "shared"
    if not path.is_dir():
        pytest.skip("../shared is not there")
    return path
