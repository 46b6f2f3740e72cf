"""Small changes to the tokens of a text. Many leave it well formed, and so test the validator."""

import random
import re
from collections.abc import Callable

from tools.fuzz.vocabulary import heap_types, instructions, keywords

TOKEN = re.compile(r';;[^\n]*|\(;.*?;\)|[()]|(?:"(?:[^"\\]|\\.)*"|[^\s()";])+')
NUMBERS = (
    *("0", "1", "2", "3", "-1", "+1", "15", "16", "255", "256", "65536", "65537", "1_0", "1__0"),
    *("0x7fffffff", "4294967295", "4294967296", "-0x80000000", "0xffffffffffffffff"),
    *("18446744073709551616", "1.5", "1e40", "0x1p-150", "inf", "nan", "nan:0x1"),
)
ODD_TOKENS = '( ) $x "" offset=1 offset=4294967296 align=1 align=3 align=16 (@a) (param) (result)'

Tokens = list[str]


def replace_with_kin(tokens: Tokens, at: int, chance: random.Random) -> None:
    """A number becomes a number, a name another name, and so on."""
    token = tokens[at]
    if token[0] in "+-0123456789":
        tokens[at] = chance.choice(NUMBERS) if chance.random() < 0.4 else str(chance.randrange(6))
    elif token[0] == "$":
        tokens[at] = chance.choice([other for other in tokens if other[0] == "$"])
    elif token in instructions():
        tokens[at] = chance.choice(instructions())
    else:
        tokens[at] = chance.choice(keywords())


def replace_type(tokens: Tokens, at: int, chance: random.Random) -> None:
    """The next value type or heap type becomes another."""
    references = [word for word in keywords() if word.endswith("ref") and word != "ref"]
    values = ["i32", "i64", "f32", "f64", "v128", *references]
    for index in range(max(at, 1), len(tokens)):
        for family in (values, heap_types()):
            if tokens[index] in family and tokens[index - 1] != "(":
                tokens[index] = chance.choice(family)
                return


def insert(tokens: Tokens, at: int, chance: random.Random) -> None:
    sources = (tokens, keywords(), instructions(), NUMBERS, ODD_TOKENS.split())
    tokens.insert(at, chance.choice(chance.choice(sources)))


def delete(tokens: Tokens, at: int, _chance: random.Random) -> None:
    del tokens[at]


def swap(tokens: Tokens, at: int, _chance: random.Random) -> None:
    tokens[at : at + 2] = reversed(tokens[at : at + 2])


def change_group(tokens: Tokens, at: int, chance: random.Random) -> None:
    """The group that opened last is dropped, doubled or moved."""
    begin = next((index for index in range(at, 0, -1) if tokens[index] == "("), 0)
    end, depth = begin + 1, 1
    while depth and end < len(tokens):
        depth += {"(": 1, ")": -1}.get(tokens[end], 0)
        end += 1
    group = tokens[begin:end]
    tokens[begin:end] = group * chance.choice((0, 0, 2))
    if chance.random() < 0.3:
        place = chance.randrange(len(tokens) + 1)
        tokens[place:place] = group


MUTATIONS: list[Callable[[Tokens, int, random.Random], None]] = [
    replace_with_kin,
    replace_with_kin,
    replace_type,
    replace_type,
    insert,
    delete,
    swap,
    change_group,
    change_group,
]


def mutate(text: str, chance: random.Random) -> str:
    tokens = [token for token in TOKEN.findall(text) if not token.startswith((";;", "(;"))]
    chance.choice(MUTATIONS)(tokens, chance.randrange(len(tokens)), chance)
    return " ".join(tokens).replace("( ", "(").replace(" )", ")")
