"""Compares watc with wasm-tools on generated modules and on mutations of them."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from tools.fuzz import departures, judges, smith
from tools.fuzz.judges import Verdict
from tools.fuzz.mutations import mutate
from tools.fuzz.vocabulary import instructions, written_texts

# A seed's texts depend on its batch, so a run repeats exactly from any multiple of this.
BATCH = 100


@dataclass(frozen=True)
class Case:
    seed: int
    form: str
    text: str


@dataclass(frozen=True)
class Disagreement:
    case: Case
    problem: str


@dataclass
class Tally:
    modules: int = 0
    outcomes: Counter[tuple[str, str]] = field(default_factory=Counter)
    disagreements: list[Disagreement] = field(default_factory=list)
    unseen_instructions: set[str] = field(default_factory=lambda: set(instructions()))

    def summary(self) -> str:
        rows = [f"{self.modules:,} modules"]
        rows += [f"{count:>9,} {': '.join(key)}" for key, count in sorted(self.outcomes.items())]
        rows.append(f"instructions in no accepted text: {sorted(self.unseen_instructions)}")
        return "\n".join(rows)


@cache
def well_formed_texts() -> list[str]:
    texts = (text.decode(errors="replace") for text in written_texts())
    return [text for text in texts if "(module" in text and judges.parse(text).module]


def cases_of(seeds: range, mutants_each: int) -> list[Case]:
    modules = [smith.generate(seed) for seed in seeds]
    naming = ["--name-unnamed"] if seeds.start // BATCH % 2 else []
    flats = smith.print_all(modules, naming)
    foldeds = smith.print_all(modules, [*naming, "--fold-instructions"])
    cases = []
    for seed, flat, folded in zip(seeds, flats, foldeds, strict=True):
        chance = random.Random(seed)
        texts = {"flat": flat, "folded": folded}
        if (legacy := smith.with_legacy_exceptions(flat, chance)) != flat:
            texts["legacy"] = legacy
        cases += [Case(seed, form, text) for form, text in texts.items()]
        originals = chance.choices(list(texts.values()), k=mutants_each)
        cases += [Case(seed, "mutant", mutate(text, chance)) for text in originals]
        originals = chance.choices(well_formed_texts(), k=mutants_each)
        cases += [Case(seed, "sample-mutant", mutate(text, chance)) for text in originals]
    return cases


def problem_with(ours: Verdict, theirs: Verdict) -> str | None:
    if ours.module is None:
        return None if theirs.module is None else f"only watc refuses: {ours.error}"
    if theirs.module is None:
        return f"only wasm-tools refuses: {theirs.error}"
    return None if ours.module == theirs.module else "bytes differ"


def compare(watc: Path, cases: Sequence[Case], tally: Tally) -> None:
    all_ours = judges.run_watc(watc, [case.text for case in cases])
    all_theirs = [judges.parse(case.text) for case in cases]
    invalid = judges.validation_errors(
        verdict.module for verdict in all_ours + all_theirs if verdict.module
    )
    for case, ours, parsed in zip(cases, all_ours, all_theirs, strict=True):
        theirs = Verdict(error=invalid[parsed.module]) if parsed.module in invalid else parsed
        problem = problem_with(ours, theirs)
        if ours.module in invalid:
            problem = f"watc's output is invalid: {invalid[ours.module]}"
        if problem is None and ours.module:
            outcome = "same bytes"
            if tally.unseen_instructions:
                tally.unseen_instructions -= set(re.sub("[()]", " ", case.text).split())
        elif problem is None:
            outcome = "both refuse, as " + ("invalid" if parsed.module else "malformed")
        elif ours.module not in invalid and (reason := departures.explain(watc, case.text)):
            outcome = f"known difference: {reason}"
        else:
            outcome = "DISAGREE"
            tally.disagreements.append(Disagreement(case, problem))
        tally.outcomes[case.form, outcome] += 1


def run(watc: Path, seeds: range, mutants_each: int, tally: Tally) -> None:
    for first in range(0, len(seeds), BATCH):
        batch = seeds[first : first + BATCH]
        compare(watc, cases_of(batch, mutants_each), tally)
        tally.modules += len(batch)
