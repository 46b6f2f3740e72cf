"""Runs watc and wasm-tools over many texts at once: starting a process costs more than a module."""

import re
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import wasmtime

from tools.fuzz.wasm import without_names

FEATURES = "-all,wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
SECONDS_PER_CALL = 600


@dataclass(frozen=True)
class Verdict:
    """A module without its name section, or else the reason for refusing the text."""

    module: bytes | None = None
    error: str = ""


class CrashError(Exception):
    def __init__(self, text: str, report: str) -> None:
        super().__init__(f"watc failed with {report}")
        self.text = text


def run_watc(watc: Path, texts: Sequence[str], *flags: str) -> list[Verdict]:
    with tempfile.TemporaryDirectory(prefix="watc-fuzz-") as name:
        folder = Path(name)
        for index, text in enumerate(texts):
            (folder / f"{index}.wat").write_bytes(text.encode())
        done = subprocess.run(
            [watc, "--diagnostics=short", *flags, *(f"{n}.wat" for n in range(len(texts)))],
            cwd=folder,
            capture_output=True,
            timeout=SECONDS_PER_CALL,
            check=False,
        )
        report = done.stderr.decode(errors="replace")
        if done.returncode not in (0, 1):
            if len(texts) == 1:
                raise CrashError(texts[0], f"exit status {done.returncode}\n{report}")
            half = len(texts) // 2
            run_watc(watc, texts[:half], *flags)
            run_watc(watc, texts[half:], *flags)
            raise CrashError("", f"exit status {done.returncode}, only in company\n{report}")
        first_errors = dict(reversed(re.findall(r"^(\d+)\.wat:(\S* error: .*)", report, re.M)))
        outputs = (folder / f"{index}.wasm" for index in range(len(texts)))
        return [
            Verdict(without_names(path.read_bytes()))
            if path.exists()
            else Verdict(error=first_errors[path.stem])
            for path in outputs
        ]


def parse(text: str) -> Verdict:
    """The parser of `wasm-tools parse`, which the wasmtime package runs without a process."""
    try:
        return Verdict(without_names(bytes(wasmtime.wat2wasm(text))))
    except wasmtime.WasmtimeError as error:
        return Verdict(error=str(error))


def validation_errors(modules: Iterable[bytes]) -> dict[bytes, str]:
    """Why `wasm-tools` refuses each module that it does refuse."""
    distinct = list(set(modules))
    escaped = (module.hex("\\") for module in distinct)
    script = "".join(f'(module binary "\\{module}")\n' for module in escaped)
    if not script:
        return {}
    done = subprocess.run(
        ["wasm-tools", "wast", f"--features={FEATURES}"],
        input=script,
        capture_output=True,
        text=True,
        timeout=SECONDS_PER_CALL,
        check=False,
    )
    failures = re.split(r"failed directive on \S+:(\d+):\d+", done.stderr)[1:]
    if done.returncode != 0 and not failures:
        raise RuntimeError(f"wasm-tools wast failed: {done.stderr}")
    return {
        distinct[int(row) - 1]: reason.strip("-\n").splitlines()[-1].strip()
        for row, reason in zip(failures[::2], failures[1::2], strict=True)
        # The command goes on to test its own printer on a valid module.
        if "wasm did not roundtrip" not in reason
    }
