"""Checks numeric literals against exact arithmetic that shares nothing with the assembler."""

import random
import re
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from tools.fuzz import judges
from tools.fuzz.wasm import HEADER_SIZE, read_leb128

NUM = r"[0-9](?:_?[0-9])*"
HEX = r"[0-9a-fA-F](?:_?[0-9a-fA-F])*"
INTEGER = re.compile(rf"([+-]?)(?:({NUM})|0x({HEX}))")
DECIMAL_FLOAT = re.compile(rf"({NUM})(?:\.({NUM})?)?(?:[eE]([+-]?{NUM}))?")
HEX_FLOAT = re.compile(rf"0x({HEX})(?:\.({HEX})?)?(?:[pP]([+-]?{NUM}))?")
NAN = re.compile(rf"nan(?::0x({HEX}))?")
# No generated significand is long enough to bring a larger exponent back into range.
HUGE_EXPONENT = 20_000


@dataclass(frozen=True)
class Integer:
    width: int

    def bits_of(self, literal: str) -> int | None:
        """None if the literal is malformed or out of range."""
        if not (match := INTEGER.fullmatch(literal)):
            return None
        sign, decimal, hexadecimal = match.groups()
        value = int(decimal) if decimal else int(hexadecimal, 16)
        half = 1 << self.width - 1
        if value > {"": 2 * half - 1, "+": half - 1, "-": half}[sign]:
            return None
        return (-value if sign == "-" else value) % (2 * half)

    def sample(self, chance: random.Random) -> str:
        edge = 1 << chance.choice((self.width - 1, self.width, 64, chance.randrange(70)))
        near_edge = max(0, edge + chance.randint(-2, 2))
        value = chance.choice((near_edge, chance.getrandbits(chance.randint(1, self.width + 2))))
        zeros = "0" * chance.choice((0, 0, 0, 1, 7, 30, 900))
        return chance.choice((f"{zeros}{value}", f"0x{zeros}{value:x}", f"0x{zeros}{value:X}"))


@dataclass(frozen=True)
class Float:
    width: int
    fraction_bits: int

    @property
    def infinity(self) -> int:
        return (1 << self.width - 1) - (1 << self.fraction_bits)

    @property
    def smallest_exponent(self) -> int:
        """Two to this power is the smallest subnormal."""
        bias = self.infinity >> self.fraction_bits + 1
        return 1 - bias - self.fraction_bits

    def value_of(self, bits: int) -> Fraction:
        binade = max(0, (bits >> self.fraction_bits) - 1)
        significand = bits - (binade << self.fraction_bits)
        return significand * Fraction(2) ** (binade + self.smallest_exponent)

    def nearest(self, value: Fraction) -> int | None:
        units = value / Fraction(2) ** self.smallest_exponent
        binade = max(0, int(units).bit_length() - self.fraction_bits - 1)
        # Python rounds a Fraction to nearest, ties to even. A carry moves on into the exponent.
        bits = (binade << self.fraction_bits) + round(units / (1 << binade))
        return bits if bits < self.infinity else None

    def bits_of(self, literal: str) -> int | None:
        bits = self.magnitude_of(literal[1:] if literal.startswith(("+", "-")) else literal)
        return bits if bits is None else bits | literal.startswith("-") << self.width - 1

    def magnitude_of(self, literal: str) -> int | None:
        if literal == "inf":
            return self.infinity
        if nan := NAN.fullmatch(literal):
            payload = int(nan[1], 16) if nan[1] else 1 << self.fraction_bits - 1
            return self.infinity | payload if 0 < payload < 1 << self.fraction_bits else None
        for pattern, radix, base in ((DECIMAL_FLOAT, 10, 10), (HEX_FLOAT, 16, 2)):
            if match := pattern.fullmatch(literal):
                whole, fraction, exponent = (part.replace("_", "") for part in match.groups(""))
                power = max(-HUGE_EXPONENT, min(HUGE_EXPONENT, int(exponent or 0)))
                significand = Fraction(int(whole + fraction, radix), radix ** len(fraction))
                return self.nearest(significand * Fraction(base) ** power)
        return None

    def sample(self, chance: random.Random) -> str:
        kind = chance.random()
        if kind < 0.05:
            payload = chance.choice((0, 1 << self.fraction_bits, chance.getrandbits(70)))
            payload = abs(payload - chance.getrandbits(chance.choice((0, 1, self.fraction_bits))))
            return chance.choice(("inf", "nan", f"nan:0x{payload:x}", f"nan:0x00{payload:X}"))
        if kind < 0.3:
            digits = str(chance.getrandbits(chance.choice((0, 4, 30, 64, 200))))
            power = chance.choice((chance.randrange(50), chance.randrange(1200), 2**32, 10**30))
            exponent = chance.choice(("", "+", "-")) + str(power)
            return chance.choice((digits, f"{digits}e{exponent}", f"0x{digits}.p{exponent}"))
        return self.near_a_boundary(chance)

    def near_a_boundary(self, chance: random.Random) -> str:
        """A float or the tie above it, written exactly, or off by one in a distant digit."""
        edges = (0, 1, (1 << self.fraction_bits) - 1, 1 << self.fraction_bits, self.infinity - 1)
        subnormal, normal = chance.getrandbits(self.fraction_bits), chance.randrange(self.infinity)
        bits = chance.choice((chance.choice(edges), subnormal, normal, normal))
        value = (self.value_of(bits) + self.value_of(bits + chance.choice((0, 1, 1, 1)))) / 2
        halvings = value.denominator.bit_length() - 1
        extra, nudge = chance.choice((0, 1, 20, 900)), chance.choice((-1, 0, 1))
        if chance.random() < 0.5:
            digits = str(abs(value.numerator * 5**halvings * 10**extra + nudge))
            prefix, marker, exponent, per_digit = "", "eE", -halvings - extra, 1
        else:
            digits = f"{abs((value.numerator << extra) + nudge):x}"
            prefix, marker, exponent, per_digit = "0x", "pP", -halvings - extra, 4
        digits = "0" * chance.choice((0, 0, 3, 500)) + digits
        point = chance.randint(1, len(digits))
        exponent += per_digit * (len(digits) - point)
        return f"{prefix}{digits[:point]}.{digits[point:]}{chance.choice(marker)}{exponent}"


KINDS: dict[str, Integer | Float] = {
    "i8": Integer(8),
    "i16": Integer(16),
    "i32": Integer(32),
    "i64": Integer(64),
    "f32": Float(32, 23),
    "f64": Float(64, 52),
}


def disguise(literal: str, chance: random.Random) -> str:
    """Adds a sign, and sometimes characters that may or may not be allowed where they fall."""
    for _ in range(chance.choice((0, 0, 1, 2))):
        at = chance.randint(0, len(literal))
        literal = literal[:at] + chance.choice("________.x-") + literal[at:]
    return chance.choice(("", "", "+", "-")) + literal


def constant(kind: str, literal: str) -> str:
    width = KINDS[kind].width
    if width >= 32:
        return f"(global {kind} ({kind}.const {literal}))"
    lanes = 128 // width
    return f"(global v128 (v128.const {kind}x{lanes} {literal}{' 0' * (lanes - 1)}))"


def decode(kind: str, module: bytes) -> int:
    """The bits of the constant in a module of one global."""
    # The section's id, size and count, then the global's type and mutability, then the opcode.
    immediate = HEADER_SIZE + 6
    width = KINDS[kind].width
    if kind in ("i32", "i64"):
        value, end = read_leb128(module, immediate)
        length = 7 * (end - immediate)
        return (value - (value >> length - 1 << length)) % (1 << width)
    begin = immediate + (width < 32)
    return int.from_bytes(module[begin : begin + width // 8], "little")


def check(watc: Path, kind: str, seed: int, count: int) -> list[str]:
    """Describes each literal that watc reads wrongly."""
    chance = random.Random(f"{kind} {seed}")
    wrong = []
    for done in range(0, count, 1000):
        batch = [disguise(KINDS[kind].sample(chance), chance) for _ in range(count)[done:][:1000]]
        verdicts = judges.run_watc(watc, [constant(kind, literal) for literal in batch])
        for literal, verdict in zip(batch, verdicts, strict=True):
            found = None if verdict.module is None else decode(kind, verdict.module)
            if found != (expected := KINDS[kind].bits_of(literal)):
                wrong.append(f"{kind} {literal}: expected {expected}, found {found}")
    return wrong
