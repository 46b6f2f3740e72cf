"""Every row of the instruction table, flat and folded, judged by wasmtime's Python package."""

import re
from dataclasses import dataclass

import pytest
import wasmtime
from sections import without_names

ROW = re.compile(r'^WATC_OP\(\w+, "(\S+)", \w+, \w+, (\w+), (\d+), "(.*)", (\w+)\)', re.M)

# Nothing that an immediate names has index 0, and no two of one instruction share an index.
DECLARATIONS = """
  (type (func (param f64))) (type $func (func)) (type $struct (struct (field f32 i8 (mut i32))))
  (type $bytes (array (mut i8))) (type $fixed (array i8)) (type $refs (array (mut anyref)))
  (func) (func $f (export "f"))
  (table 0 externref) (table $t 0 funcref) (table $u 0 funcref)
  (memory 0) (memory $m ADDRESS 0) (memory $n ADDRESS 0)
  (global i32 (i32.const 0)) (global $g (mut i32) (i32.const 0))
  (tag) (tag $tag)
  (elem func) (elem func) (elem $any anyref) (elem $e funcref)
  (data) (data) (data $d)
"""

BY_IMMEDIATE = {
    "None": "",
    "Reserved": "",
    "Local": "1",
    "Global": "$g",
    "Func": "$f",
    "Label": "1",
    "Labels": "0 0 0",
    "Tag": "$tag",
    "Table": "$t",
    "Memory": "$m",
    "Elem": "$e",
    "Data": "$d",
    "I32": "-123456",
    "I64": "0x7fff_ffff_ffff",
    "F32": "1.5",
    "F64": "-0x1.8p9",
    "V128": "i16x8 1 2 3 4 5 6 7 -8",
    "Shuffle": " ".join(map(str, range(1, 32, 2))),
    "Lane": "LANE",
    "MemArg": "$m offset=300",
    "MemArgLane": "$m offset=300 LANE",
    "IndirectCall": "$t (type 0)",
    "Select": "(result f32)",
    "HeapType": "$struct",
    "RefType": "(ref null $struct)",
    "Cast": "1 anyref (ref $struct)",
    "Field": "$struct 1",
    "ArrayFixed": "$bytes 2",
    "ArrayData": "$bytes $d",
    "ArrayElem": "$refs $any",
    "ArrayCopy": "$bytes $fixed",
    "MemoryInit": "$m $d",
    "MemoryCopy": "$m $n",
    "TableInit": "$t $e",
    "TableCopy": "$t $u",
}
BY_NAME = {
    **dict.fromkeys(["call_ref", "return_call_ref"], "$func"),
    **dict.fromkeys(["struct.new", "struct.new_default"], "$struct"),
    **dict.fromkeys(["struct.get", "struct.set"], "$struct 2"),
    **dict.fromkeys(["array.new", "array.new_default", "array.get", "array.set"], "$refs"),
    **dict.fromkeys(["array.get_s", "array.get_u", "array.fill"], "$bytes"),
}

# What opens, divides or closes a block cannot stand alone: the flat form, then the folded one.
IF = ("if nop else unreachable end", "(if (then nop) (else unreachable))")
TRY = (
    "try nop catch $tag rethrow 0 catch_all end",
    "(try (do nop) (catch $tag (rethrow 0)) (catch_all))",
)
STRUCTURED = {
    **dict.fromkeys(["block", "end"], ("block br 0 end", "(block (br 0))")),
    "loop": ("loop (param i32) br 0 end", "(loop (param i32) (br 0))"),
    **dict.fromkeys(["if", "else"], IF),
    "try_table": ("try_table (catch $tag 0) nop end", "(try_table (catch $tag 0) (nop))"),
    **dict.fromkeys(["try", "catch", "catch_all", "rethrow"], TRY),
    "delegate": ("try nop delegate 1", "(try (do nop) (delegate 1))"),
}  # fmt: skip


@dataclass
class Instruction:
    name: str
    immediate: str
    width: int
    signature: str
    feature: str

    def text(self, lane_excess=0):
        immediates = BY_NAME.get(self.name) or BY_IMMEDIATE[self.immediate]
        last_lane = 16 // (self.width or 1) - 1
        return f"{self.name} {immediates.replace('LANE', str(last_lane + lane_excess))}"

    def types(self):
        """The parameters and results, if the signature has no variable but the address type."""
        if not re.fullmatch(r"(\b([if]32|[if]64|v128|at|\w+ref)\b|->| )*", self.signature):
            return None
        if self.name.startswith("table."):
            return None
        return [side.replace("at", "ADDRESS").split() for side in self.signature.split("->")]

    def function(self, folded, params=None, lane_excess=0):
        if self.name in STRUCTURED:
            return in_dead_code(STRUCTURED[self.name][folded])
        text = self.text(lane_excess)
        if self.types() is None:
            return in_dead_code(f"({text})" if folded else text)
        params = self.types()[0] if params is None else params
        operands = " ".join(f"(local.get {i})" for i in range(len(params)))
        body = f"({text} {operands})" if folded else f"{re.sub('[()]', '', operands)} {text}"
        return f"(func (param {' '.join(params)}) (result {' '.join(self.types()[1])}) {body})"


def in_dead_code(code):
    """There any operands will do. Label 0 takes nothing, and label 1 a reference."""
    return (
        "(func (local f32 i32) block (result anyref) block"
        f" unreachable {code} unreachable end unreachable end drop)"
    )


def module(function, address="i32"):
    return f"(module {DECLARATIONS} {function})".replace("ADDRESS", address)


@pytest.fixture(scope="module")
def table(root):
    text = (root / "assembler/ir/opcodes.def").read_text()
    rows = [Instruction(n, i, int(w), s, f) for n, i, w, s, f in ROW.findall(text)]
    assert len(rows) == text.count("\nWATC_OP(") > 500
    return rows


@pytest.fixture(scope="module")
def is_valid():
    config = wasmtime.Config()
    config.wasm_wide_arithmetic = True
    engine = wasmtime.Engine(config)

    def judge(binary):
        try:
            wasmtime.Module.validate(engine, binary)
        except wasmtime.WasmtimeError:
            return False
        return True

    return judge


@pytest.mark.parametrize("address", ["i32", "i64"])
@pytest.mark.parametrize("folded", [False, True], ids=["flat", "folded"])
def test_every_instruction_is_encoded(table, assemble_all, is_valid, folded, address):
    binaries, errors = assemble_all([module(row.function(folded), address) for row in table])
    assert errors == ""
    for row, binary in zip(table, binaries, strict=True):
        expected = wasmtime.wat2wasm(module(row.function(folded=False), address))
        assert binary == without_names(bytes(expected)), row.name
        # wasmtime cannot validate these; tests/rules has them.
        assert row.feature == "LegacyExceptions" or is_valid(binary), row.name


def faulty_functions(row):
    """With each operand of a wrong type, a lane too high, and an alignment too large."""
    params = (row.types() or [[]])[0]
    for i, param in enumerate(params):
        wrong = "f64" if param != "f64" else "i32"
        yield row.function(True, [*params[:i], wrong, *params[i + 1 :]])
    if row.immediate.endswith("Lane"):
        yield row.function(True, lane_excess=1)
    if row.immediate.startswith("MemArg"):
        yield row.function(True).replace("offset=300", f"align={2 * row.width}")


def test_every_operand_lane_and_alignment_is_checked(table, assemble_all, is_valid):
    functions = [function for row in table for function in faulty_functions(row)]
    binaries, _ = assemble_all(list(map(module, functions)))
    for function, binary in zip(functions, binaries, strict=True):
        assert not is_valid(wasmtime.wat2wasm(module(function))), function
        assert binary is None, function
