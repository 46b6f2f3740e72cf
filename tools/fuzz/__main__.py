"""Looks for crashes, hangs and wrong bytes. Run it as `python -m tools.fuzz`."""

import argparse
import sys
import tempfile
from pathlib import Path

from tools.fuzz import differential, judges, libfuzzer, literals
from tools.fuzz.vocabulary import ROOT


def run_differential(options: argparse.Namespace) -> bool:
    tally = differential.Tally()
    seeds = range(options.seed, options.seed + options.modules)
    try:
        differential.run(options.watc, seeds, options.mutants, tally)
    except judges.CrashError as crash:
        case = differential.Case(seeds[tally.modules], "crash", crash.text)
        tally.disagreements.append(differential.Disagreement(case, str(crash)))
    for index, found in enumerate(tally.disagreements):
        path = options.work / f"seed-{found.case.seed}-{found.case.form}-{index}.wat"
        path.write_text(found.case.text)
        print(f"{path}: {found.problem}")
    print(tally.summary())
    return not tally.disagreements


def run_literals(options: argparse.Namespace) -> bool:
    passed = True
    for kind in literals.KINDS:
        wrong = literals.check(options.watc, kind, options.seed, options.literals)
        print(*wrong, f"{kind}: {options.literals:,} literals, {len(wrong)} wrong", sep="\n")
        passed &= not wrong
    return passed


def run_libfuzzer(options: argparse.Namespace) -> bool:
    libfuzzer.prepare(options.work)
    targets = options.target or libfuzzer.targets()
    seconds = max(1, round(options.minutes * 60 / len(targets)))
    limit = f"-runs={options.runs}" if options.runs is not None else f"-max_total_time={seconds}"
    passed = True
    for target in targets:
        # To libFuzzer, a seed of zero means a random one.
        outcome = libfuzzer.run(options.fuzz_build, target, options.work, options.seed + 1, limit)
        print(f"{target}: {outcome.executions:,} executions, {outcome.cpu_seconds:.0f} s of CPU")
        if outcome.fault is not None:
            print(outcome.fault)
            passed = False
    return passed


PARTS = {"differential": run_differential, "literals": run_literals, "libfuzzer": run_libfuzzer}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.fuzz", description=__doc__)
    add = parser.add_argument
    add("--only", action="append", choices=PARTS, help="a part to run (default: all)")
    add("--watc", type=Path, default=ROOT / "build/watc")
    add("--seed", type=int, default=0, help="the first seed")
    add("--modules", type=int, default=100_000, help="how many modules to generate")
    add("--mutants", type=int, default=2, help="how many mutations of each module")
    add("--literals", type=int, default=100_000, help="how many literals of each type")
    add("--fuzz-build", type=Path, default=ROOT / "build-fuzz", help="a build with WATC_FUZZ")
    add("--target", action="append", choices=libfuzzer.targets(), help="(default: all)")
    add("--minutes", type=float, default=30, help="libFuzzer's time, shared among the targets")
    add("--runs", type=int, help="libFuzzer's executions of each target, in place of a time")
    add("--work", type=Path, help="keeps the corpus and the findings (default: a new folder)")
    options = parser.parse_args()
    options.watc = options.watc.resolve()
    options.only = options.only or list(PARTS)
    if "libfuzzer" in options.only and not (options.fuzz_build / "tools/fuzz").is_dir():
        parser.error(f"{options.fuzz_build} is not a build: see docs/reliability.md")
    return options


def main() -> int:
    options = parse_arguments()
    options.work = options.work or Path(tempfile.mkdtemp(prefix="watc-fuzz-"))
    options.work.mkdir(parents=True, exist_ok=True)
    results = [PARTS[part](options) for part in options.only]
    if all(results):
        return 0
    print(f"The findings are in {options.work}")
    return 1


if __name__ == "__main__":
    sys.exit(main())
