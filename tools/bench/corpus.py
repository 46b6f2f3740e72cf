"""Real programs from npm, disassembled in each way that people do."""

import subprocess
import sys
import tarfile
import tempfile
from dataclasses import dataclass
from pathlib import Path

# Each command is followed by the binary, `-o` and the text.
FORMS = {
    "flat": ["wasm-tools", "print"],
    "folded": ["wasm-tools", "print", "--fold-instructions"],
    "named": ["wasm-tools", "print", "--name-unnamed"],
    "unindented": ["wasm-tools", "print", "--indent=0"],
    "wasm2wat": ["wasm2wat", "--enable-exceptions", "--enable-threads", "--enable-tail-call"],
    "wasm-dis": ["wasm-dis", "--all-features"],
}


@dataclass(frozen=True)
class Program:
    name: str
    package: str
    binary: str
    # Never profiled, so that its figures show whether the tuning carries over.
    held_out: bool = False
    forms: tuple[str, ...] = tuple(FORMS)
    why_not_all_forms: str = ""


PROGRAMS = {
    program.name: program
    for program in (
        Program("sql.js", "sql.js@1.17.0", "dist/sql-wasm.wasm"),
        Program(
            "pyodide",
            "pyodide@314.0.8",
            "pyodide.asm.wasm",
            forms=tuple(form for form in FORMS if form != "folded"),
            why_not_all_forms="`wasm-tools print` cannot fold its legacy exceptions",
        ),
        Program("tiktoken", "tiktoken@1.0.22", "tiktoken_bg.wasm"),
        Program(
            "esbuild",
            "esbuild-wasm@0.28.2",
            "esbuild.wasm",
            forms=("flat",),
            why_not_all_forms="each is 0.4 GB or more",
        ),
        Program(
            "tfjs",
            "@tensorflow/tfjs-backend-wasm@4.22.0",
            "dist/tfjs-backend-wasm-threaded-simd.wasm",
            held_out=True,
        ),
        Program("resvg", "@resvg/resvg-wasm@2.6.2", "index_bg.wasm", held_out=True),
        Program(
            "canvaskit",
            "canvaskit-wasm@0.42.0",
            "bin/canvaskit.wasm",
            held_out=True,
        ),
    )
}


@dataclass(frozen=True)
class Corpus:
    """Makes each file when it is first asked for. A file that is there is whole."""

    folder: Path

    def text(self, name: str, form: str) -> Path:
        binary = self.binary(PROGRAMS[name])
        path = binary.with_name(f"{name}.{form}.wat")
        if not path.exists():
            print(f"Making {path}", file=sys.stderr)
            partial = path.with_suffix(".partial")
            subprocess.run([*FORMS[form], binary, "-o", partial], check=True)
            partial.rename(path)
        return path

    def binary(self, program: Program) -> Path:
        path = self.folder / program.package.replace("/", "-") / "original.wasm"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=path.parent) as download:
                command = ["npm", "pack", "--loglevel=error", "--ignore-scripts", program.package]
                subprocess.run(command, cwd=download, stdout=subprocess.DEVNULL, check=True)
                with tarfile.open(next(Path(download).glob("*.tgz"))) as archive:
                    member = archive.extractfile(f"package/{program.binary}")
                    if member is None:
                        raise FileNotFoundError(program.binary)
                    partial = Path(download) / path.name
                    partial.write_bytes(member.read())
                partial.rename(path)
        return path
