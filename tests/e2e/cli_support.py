"""What the tests of the command line share."""

import os
import subprocess
import time

import pytest

VALID = '(module\n  (func (export "one") (result i32)\n    (i32.const 1)))\n'
VALID_BINARY = bytes.fromhex(
    "0061736d01000000 0105016000017f 03020100 070701036f6e650000 0a0601040041010b"
)
MISSPELT = "(module\n  (func (param $count i32)\n    (drop (local.get $cuont))))\n"

needs_plain_build = pytest.mark.skipif(
    bool(os.environ.get("WATC_SANITIZED")), reason="ASan cannot run under a limit on memory"
)


def environment(**extra):
    """Without what would tell watc that the tests run in an editor, or want no colour."""
    hints = {"INSIDE_EMACS", "VIMRUNTIME", "NO_COLOR"}
    return {name: value for name, value in os.environ.items() if name not in hints} | extra


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


class Workspace:
    """A folder, and watc run in it."""

    def __init__(self, watc, folder):
        self.watc = watc
        self.folder = folder

    def __truediv__(self, name):
        return self.folder / name

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    def names(self):
        return sorted(os.listdir(self.folder))

    def start(self, *arguments, prefix=(), **options):
        defaults = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": environment()}
        command = [*prefix, self.watc, *arguments]
        return subprocess.Popen(command, cwd=self.folder, **defaults | options)

    def run(self, *arguments, status=0, stdin=b"", **options):
        """Checks the exit status. Standard error comes back as text, standard output as bytes."""
        with self.start(*arguments, stdin=subprocess.PIPE, **options) as process:
            try:
                out, err = process.communicate(stdin, timeout=120)
            finally:
                process.kill()
        err = (err or b"").decode()
        assert process.returncode == status, err
        return subprocess.CompletedProcess(arguments, status, out, err)


@pytest.fixture(name="space")
def space_fixture(watc, tmp_path):
    return Workspace(watc, tmp_path)
