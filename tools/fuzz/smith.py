"""Seeded modules from `wasm-tools smith`, and their texts."""

import random
import re
import subprocess
from collections.abc import Sequence

from tools.fuzz.wasm import leb128

COMPONENT_HEADER = b"\0asm\x0d\0\x01\0"
CORE_MODULE_SECTION = b"\x01"

# Each is on in most modules. With all of them always on, the older instructions would be rare.
PROPOSALS = [
    "bulk-memory",
    "custom-page-sizes",
    "exceptions",
    "extended-const",
    "gc",
    "memory64",
    "multi-value",
    "reference-types",
    "relaxed-simd",
    "saturating-float-to-int",
    "sign-extension-ops",
    "simd",
    "tail-call",
    "threads",
    "wide-arithmetic",
]
NOT_ACCEPTED = ("custom-descriptors", "shared-everything-threads")
# Small modules, or the seed would be used up before the code.
MOST = {
    "types": 8,
    "imports": 4,
    "funcs": 3,
    "globals": 3,
    "tables": 2,
    "memories": 2,
    "tags": 2,
    "exports": 3,
    "element-segments": 3,
    "elements": 4,
    "data-segments": 2,
    "instructions": 60,
}


def generate(seed: int) -> bytes:
    chance = random.Random(seed)
    settings: dict[str, object] = {f"{name}-enabled": chance.random() < 0.85 for name in PROPOSALS}
    settings |= {f"{name}-enabled": False for name in NOT_ACCEPTED}
    settings |= {f"max-{name}": count for name, count in MOST.items()}
    settings |= {"min-types": 2, "min-funcs": 1, "min-memories": chance.randrange(2)}
    settings["generate-custom-sections"] = chance.random() < 0.2
    flags = [f"--{name}={value}".lower() for name, value in settings.items()]
    while True:
        try:
            return wasm_tools(["smith", *flags], chance.randbytes(chance.choice((600, 1200, 2400))))
        except subprocess.CalledProcessError as error:
            # Some bytes lead to no module that has the minimums, such as a function type.
            if b"failed to generate module" not in error.stderr:
                raise


def wasm_tools(arguments: Sequence[str], data: bytes) -> bytes:
    command = ["wasm-tools", *arguments]
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout


def print_all(modules: Sequence[bytes], flags: Sequence[str]) -> list[str]:
    """Prints the modules in one call, by wrapping them in a component."""
    wrapped = (CORE_MODULE_SECTION + leb128(len(module)) + module for module in modules)
    text = wasm_tools(["print", *flags], COMPONENT_HEADER + b"".join(wrapped)).decode()
    texts = text.removesuffix(")\n").split("\n  (core module")[1:]
    if len(texts) != len(modules):
        raise RuntimeError(f"{len(modules)} modules were printed as {len(texts)}")
    return ["(module" + rest.replace("\n  ", "\n") for rest in texts]


def with_legacy_exceptions(flat: str, chance: random.Random) -> str:
    """Turns each `block` into a `try`, which smith does not generate."""
    handlers = ["end", "catch_all rethrow 0 end", "delegate 0"]
    if "(tag " in flat:
        handlers += ["catch 0 rethrow 0 end", "catch 0 unreachable catch_all unreachable end"]
    rows = flat.split("\n")
    open_tries = []
    for index, row in enumerate(rows):
        if opener := re.match(r"( +)block\b", row):
            open_tries.append(opener[1])
            rows[index] = row.replace("block", "try", 1)
        elif open_tries and row == open_tries[-1] + "end":
            rows[index] = open_tries.pop() + chance.choice(handlers)
    return "\n".join(rows)
