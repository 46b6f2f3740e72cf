"""-r and --no-canonicalize-leb128s. See docs/compatibility.md."""

import subprocess

import pytest

# Its functions, types, globals and table entries come first, so all of the object's move.
C_SIDE = """
extern int twice(int), inner_name(int), outer_name(int), apply(int (*)(int), int);
double ballast(double a, float b) { return a + b; }
int c_add(int a, int b) { return a + b; }
static int negate(int a) { return -a; }
__attribute__((export_name("from_c"))) int from_c(int a) {
  return twice(a) + inner_name(1) + outer_name(2) + apply(negate, 7);
}
"""
WAT_SIDE = """
(module
  (import "env" "c_add" (func $add (param i32 i32) (result i32)))
  (import "env" "__stack_pointer" (global $sp (mut i32)))
  (import "env" "__indirect_function_table" (table $functions 0 funcref))
  (import "env" "memory" (memory 1))
  (import "wasi_snapshot_preview1" "sched_yield" (func $yield (result i32)))
  (global $bonus (export "score") (mut i32) (i32.const 100))
  (table $own (export "objects") 3 externref)
  (func (result i32) (i32.add (table.size $own) (call $yield)))
  (func $twice (param i32) (result i32) (call $add (local.get 0) (local.get 0)))
  (func $inner_name (export "outer_name") (param i32) (result i32)
    (i32.store (i32.sub (global.get $sp) (i32.const 4)) (global.get $bonus))
    (local.get 0)
    (block (param i32) (result i32) (i32.mul (i32.load (i32.sub (global.get $sp) (i32.const 4))))))
  (func $apply (param i32 i32) (result i32)
    (call_indirect $functions (param i32) (result i32) (local.get 1) (local.get 0)))
  (func (export "from_wat") (result i32) (call $add (call 2) (i32.const 39))))
"""


@pytest.fixture
def run(tmp_path):
    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    return run


@pytest.fixture
def link(watc, tool, run, tmp_path):
    """Links a C text and WAT texts, and gives a function that calls an export of the result."""

    def link(c_text, *wat_texts, flags=()):
        (tmp_path / "c.c").write_text(c_text)
        run(tool("clang-19"), "--target=wasm32", "-O1", "-c", "c.c")
        objects = [f"{number}.o" for number in range(len(wat_texts))]
        for name, text in zip(objects, wat_texts, strict=True):
            (tmp_path / "in.wat").write_text(text)
            run(watc, "-r", *flags, "in.wat", "-o", name)
            run(tool("wasm-tools"), "validate", name)
        run(tool("wasm-ld-19"), "--no-entry", "--fatal-warnings", "c.o", *objects, "-o", "out.wasm")
        wasmtime = [tool("wasmtime"), "run", "-C", "cache=n", "-W", "exceptions", "--invoke"]
        return lambda name, *arguments: int(run(*wasmtime, name, "out.wasm", *arguments))

    return link


@pytest.mark.parametrize("flags", [(), ("--debug-names", "--no-canonicalize-leb128s")])
def test_calls_go_both_ways(link, flags):
    call = link(C_SIDE, WAT_SIDE, flags=flags)
    assert call("from_c", "5") == 10 + 100 + 200 - 7
    assert call("from_wat") == 3 + 39
    assert call("outer_name", "3") == 300


def test_tags_are_renumbered_and_shared(link):
    thrower = """(tag $other) (tag $oops (param i32))
      (func $fail (throw $oops (i32.const 42))) (func (export "keep") (throw $other))"""
    catcher = """(import "env" "oops" (tag $oops (param i32))) (import "env" "fail" (func $fail))
      (func (export "caught") (result i32) (try_table (catch $oops 0) (call $fail)) unreachable)"""
    assert link("int unused;", thrower, catcher)("caught") == 42


def test_sections_that_describe_an_object_come_in_the_linkers_order(link):
    text = r"""(@custom "target_features" "\01+\07simd128") (@producers (sdk "a" "1"))
      (func $one (export "one") (result i32) (i32.const 1))"""
    assert link("int unused;", text, flags=["--debug-names"])("one") == 1


@pytest.mark.parametrize(
    "declaration", ['(global (export "g") i32 (i32.const 0))', '(table $t (export "t") 1 funcref)']
)
def test_other_kinds_of_export_link(link, declaration):
    text = declaration + '(func (export "one") (result i32) (i32.const 1))'
    assert link("int unused;", text)("one") == 1


def test_an_object_for_the_first_standard_links(link):
    text = """(import "env" "__indirect_function_table" (table 0 funcref))
      (func $apply (param i32) (result i32) (call_indirect (result i32) (local.get 0)))"""
    c_text = """int apply(int (*)(void)); static int seven(void) { return 7; }
      __attribute__((export_name("run"))) int run(void) { return apply(seven); }"""
    assert link(c_text, text, flags=["--features=wasm1"])("run") == 7


@pytest.mark.parametrize(
    "text",
    [
        '(memory 1) (data (i32.const 0) "a")',
        "(table 1 funcref) (func) (elem (i32.const 0) 0)",
        "(func) (start 0)",
        '(import "a" "b" (global i32)) (global i32 (global.get 0))',
        "(func ref.func 0 drop) (elem declare func 0)",
        "(func elem.drop 0) (elem declare func)",
        '(func (export "a") (export "b"))',
        '(func (export "a") (import "env" "b"))',
        '(import "env" "a" (func)) (func (export "a"))',
        '(import "env" "a" (func)) (import "env" "a" (func))',
        '(memory (export "heap") 1)',
        '(func i32.const 0 (@metadata.code.branch_hint "\\00") br_if 0)',
        "(type (struct))",
        "(memory 1) (memory 1)",
    ],
)
def test_what_a_linker_would_break_is_refused(assemble_all, text):
    assert assemble_all([text])[0] != [None]
    binaries, errors = assemble_all([text], "-r")
    assert binaries == [None]
    assert errors.count("cannot be in a relocatable object") == 1


def test_padded_sizes_are_those_of_wat2wasm(watc, tool, run, tmp_path):
    (tmp_path / "in.wat").write_text(WAT_SIDE.rstrip()[:-1] + '(data (i32.const 0) "a"))')
    for program, name in ((watc, "ours"), (tool("wat2wasm"), "theirs")):
        run(program, "--no-canonicalize-leb128s", "in.wat", "-o", name)
    assert (tmp_path / "ours").read_bytes() == (tmp_path / "theirs").read_bytes()
