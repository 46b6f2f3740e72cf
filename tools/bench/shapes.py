"""Generated texts that each stress one thing. Every function takes the count of that thing."""

import random
from collections.abc import Callable, Iterable

Shape = Callable[[int], str]


def module(fields: Iterable[str]) -> str:
    return "(module\n" + "".join(f"  {field}\n" for field in fields) + ")\n"


def function(rows: Iterable[str]) -> str:
    return "(func (param $x i32)\n" + "".join(f"    {row}\n" for row in rows) + "  )"


def distinct_types(number: int) -> str:
    """A different list of value types for each number."""
    names = ("i32", "i64", "f32", "f64")
    return " ".join(names[number >> shift & 3] for shift in range(0, 20, 2))


def tiny_functions(count: int) -> str:
    return module(
        f"(func $f{n} (param $x i32) (result i32) (call $f{n * 7 % count} (local.get $x)))"
        for n in range(count)
    )


def huge_function(count: int) -> str:
    rows = ("local.get $x", "i32.const {}", "i32.add", "local.set $x")
    return module([function(rows[n % 4].format(n) for n in range(count // 4 * 4))])


def label_nest(depth: int) -> str:
    opening = (f"block $l{n} local.get $x br_if $l{n // 2}" for n in range(depth))
    return function([*opening, *["end"] * depth])


def nested_labels(depth: int) -> str:
    return module([label_nest(depth)])


def deep_labels(count: int) -> str:
    """A thousand deep, as one nest would show only that some peers are quadratic."""
    return module([label_nest(1000)] * (count // 1000))


def nested_blocks(depth: int) -> str:
    return module([function(["(block (loop " * (depth // 2) + "))" * (depth // 2)])])


def operand_nest(depth: int) -> str:
    return function(
        ["(drop " + "(i32.add (local.get $x) " * depth + "(i32.const 1))" + ")" * depth]
    )


def nested_operands(depth: int) -> str:
    return module([operand_nest(depth)])


def deep_operands(count: int) -> str:
    return module([operand_nest(1000)] * (count // 1000))


def nested_comments(depth: int) -> str:
    return module([function(["(; " * depth + ";) " * depth])])


def nested_annotations(depth: int) -> str:
    return module([function(["(@a " * depth + ")" * depth])])


def inline_signatures(count: int) -> str:
    return module(f"(func (param {distinct_types(n)}))" for n in range(count))


def signatures_in_code(count: int) -> str:
    call = "(func unreachable call_indirect (param {}))"
    return module(["(table 1 funcref)", *(call.format(distinct_types(n)) for n in range(count))])


def struct_type(number: int, refers_to: int) -> str:
    fields = f"(field $value (mut i32)) (field $next (ref null $t{refers_to}))"
    return f"(type $t{number} (sub (struct {fields})))"


def gc_types(count: int) -> str:
    return module(struct_type(n, max(0, n - 1)) for n in range(count))


def rec_group(count: int) -> str:
    return module(["(rec", *(struct_type(n, (n + 1) % count) for n in range(count)), ")"])


def floats(count: int) -> str:
    chance = random.Random(0)
    values = (chance.uniform(-1, 1) * 10 ** chance.randint(-30, 30) for _ in range(count))
    forms = ("f32.const {0:.9g} drop", "f64.const {0!r} drop", "f64.const {1} drop")
    rows = [forms[n % 3].format(value, value.hex()) for n, value in enumerate(values)]
    return module(function(rows[n : n + 100]) for n in range(0, count, 100))


def dense_comments(count: int) -> str:
    rows = (
        ';; Adds "one" to the argument (see above), and then forgets the sum.',
        "local.get $x (; the argument ;) i32.const 1 (; one (; nested ;) ;) i32.add drop ;; done",
    )
    return module([function(rows * 25)] * (count // 100))


def escaped_data(count: int) -> str:
    data = random.Random(0).randbytes(count).hex("\\")
    return module([f"(memory {count // 65536 + 1})", f'(data (i32.const 0) "\\{data}")'])


def data_segments(count: int) -> str:
    return module(["(memory 1)", *(f'(data $d{n} (i32.const {n}) "\\00ab")' for n in range(count))])


def many_locals(count: int) -> str:
    declarations = (f"(local $v{n} {'i32' if n % 2 else 'i64'})" for n in range(count))
    return module([function([*declarations, *(f"local.get $v{n} drop" for n in range(count))])])


def exports(count: int) -> str:
    return module(["(func $f)", *(f'(export "e{n}" (func $f))' for n in range(count))])


def type_errors(count: int) -> str:
    return module(["(func (result i32) (i32.eqz (i64.const 0)))"] * count)


def errors_in_one_row(count: int) -> str:
    return module([function(["(drop (i32.eqz (i64.const 0))) " * count])])


def misspelt_functions(count: int) -> str:
    return module(f"(func $handler_{n} call $hanlder_{n})" for n in range(count))


def misspelt_locals(count: int) -> str:
    declarations = (f"(local $counter_{n} i32)" for n in range(count))
    return module(
        [function([*declarations, *(f"local.get $cuonter_{n} drop" for n in range(count))])]
    )


def misspelt_instructions(count: int) -> str:
    return module(["(func (result i32) (i32.cnost 0))"] * count)


STATEMENT = "(local.set $x (i32.add (local.get $x) (i32.const 1)))"


def lost_parens(count: int) -> str:
    """One in each function."""
    return module([function([STATEMENT, STATEMENT[:-1], STATEMENT])] * count)


def lost_parens_in_one_function(count: int) -> str:
    return module([function([STATEMENT, STATEMENT[:-1]] * count)])


def extra_parens(count: int) -> str:
    return module([function([STATEMENT, STATEMENT + ")", STATEMENT])] * count)


def one_lost_paren(count: int) -> str:
    """In the middle of a function of `count` statements."""
    half = [STATEMENT] * (count // 2)
    return module([function([*half, STATEMENT[:-1], *half])])


def lost_ends(count: int) -> str:
    return module([function(["block", "  nop", "nop"])] * count)


def lost_quotes(count: int) -> str:
    return module(["(func $f)", *(f'(export "e{n} (func $f))' for n in range(count))])
