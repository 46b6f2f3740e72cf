"""-r and --no-canonicalize-leb128s. See docs/linking.md."""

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

    def link(c_text, *wat_texts, flags=(), linker_flags=(), bits=32):
        (tmp_path / "c.c").write_text(c_text)
        run(tool("clang-19"), f"--target=wasm{bits}", "-O1", "-c", "c.c")
        objects = [f"{number}.o" for number in range(len(wat_texts))]
        for name, text in zip(objects, wat_texts, strict=True):
            (tmp_path / "in.wat").write_text(text)
            run(watc, "-r", *flags, "in.wat", "-o", name)
            run(tool("wasm-tools"), "validate", name)
        linker = [tool("wasm-ld-19"), f"-mwasm{bits}", "--no-entry", "--fatal-warnings"]
        run(*linker, *linker_flags, "c.o", *objects, "-o", "out.wasm")
        wasmtime = [tool("wasmtime"), "run", "-C", "cache=n", "-W", "exceptions,gc", "--invoke"]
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


DATA_IN_C = """
extern const char greeting[];
extern int counter, letter(int), bump(void);
char c_text[] = "from C";
__attribute__((export_name("run"))) int run(void) {
  counter += 10;
  return greeting[1] == 'e' && letter(5) == 'C' && (long)&counter % 4 == 0 ? bump() : -1;
}
"""
DATA_IN_WAT = r"""
(import "GOT.mem" "c_text" (global $c_text (mut i32)))
(import "GOT.mem" "counter" (global $counter i32))
(memory 1)
(data "never used") (data $greeting "hello") (data $counter "\05\00\00\00")
(func $letter (param $at i32) (result i32)
  (i32.load8_u (i32.add (global.get $c_text) (local.get $at))))
(func $bump (result i32) (i32.add (i32.load (global.get $counter)) (i32.const 1)))
"""


def test_data_is_shared_both_ways(link, tmp_path):
    assert link(DATA_IN_C, DATA_IN_WAT)("run") == 5 + 10 + 1
    assert b"never used" not in (tmp_path / "out.wasm").read_bytes()


def test_data_that_no_object_defines_is_an_error_of_the_link(link):
    with pytest.raises(AssertionError, match="undefined symbol: c_text"):
        link(DATA_IN_C.replace("c_text", "other"), DATA_IN_WAT)


def test_addresses_of_64_bits(link):
    text = """(import "GOT.mem" "placed" (global $placed i64)) (memory i64 1)
      (data $placed "a") (data (i64.const 7) "b") (func (export "sum") (result i32)
        (i32.add (i32.load8_u (global.get $placed)) (i32.load8_u (i64.const 7))))"""
    assert link("int unused;", text, bits=64)("sum") == ord("a") + ord("b")


def test_function_pointers_go_to_c(link):
    c_text = "int apply(int (*f)(int), int a) { return f(a); } int negate(int a) { return -a; }"
    text = """(import "env" "apply" (func $apply (param i32 i32) (result i32)))
      (import "env" "negate" (func (param i32) (result i32)))
      (import "GOT.func" "square" (global $square i32))
      (import "GOT.func" "negate" (global $negate i32))
      (func $square (param i32) (result i32) (i32.mul (local.get 0) (local.get 0)))
      (func (export "run") (result i32)
        (call $apply (global.get $negate) (call $apply (global.get $square) (i32.const 7))))"""
    assert link(c_text, text)("run") == -49


def fixed_data(address):
    return f"""(import "env" "c_letter" (func $c_letter (param i32) (result i32))) (memory 1)
      (data (i32.const {address}) "abc") (data (i32.const {address + 1}) "B")
      (func (export "at{address}") (param i32) (result i32)
        (i32.add (i32.load8_u offset={address} (local.get 0)) (call $c_letter (local.get 0))))"""


C_LETTERS = 'char letters[] = "xyz"; int c_letter(int at) { return letters[at]; }'


@pytest.mark.parametrize(("address", "flags"), [(1021, []), (5000, ["--global-base=5003"])])
def test_fixed_data_stays_at_its_address(link, address, flags):
    call = link(C_LETTERS, fixed_data(address), linker_flags=flags)
    assert [call(f"at{address}", at) for at in "012"] == [
        ord(ours) + ord(theirs) for ours, theirs in zip("aBc", "xyz", strict=True)
    ]


@pytest.mark.parametrize(("address", "flags"), [(1022, []), (16, ["--stack-first"])])
def test_fixed_data_never_overwrites_what_the_linker_placed(link, address, flags):
    call = link(C_LETTERS, fixed_data(address), linker_flags=flags)
    with pytest.raises(AssertionError, match="fixed_data_must_be_below_global_base_and_stack"):
        call(f"at{address}", "0")


def test_only_one_object_may_have_fixed_data(link):
    with pytest.raises(AssertionError, match="duplicate symbol: __fixed_data"):
        link(C_LETTERS, fixed_data(16), fixed_data(17))


def test_fixed_data_gets_one_warning(assemble_all):
    (binary,), messages = assemble_all([fixed_data(16)], "-r")
    assert binary
    assert messages.count("warning:") == messages.count("[fixed-address]") == 1


def test_the_sample_that_prints_links_as_it_is(watc, tool, run, root):
    run(watc, "-r", root / "samples/hello.wat", "-o", "hello.o")
    run(tool("wasm-ld-19"), "hello.o", "-o", "hello.wasm")
    assert run(tool("wasmtime"), "run", "-C", "cache=n", "hello.wasm") == "Hello, World!"


def test_the_start_function_runs_once_and_after_the_tables_are_filled(link, tool, run, tmp_path):
    c_text = """extern int slot(void); int early;
      __attribute__((constructor(101))) static void first(void) { early = slot(); }
      int seen_early(void) { return early; }"""
    text = """(import "env" "seen_early" (func $seen_early (result i32)))
      (global $total (mut i32) (i32.const 0)) (table funcref (elem $seven))
      (func $seven (result i32) (i32.const 7))
      (func $slot (result i32) (call_indirect (result i32) (i32.const 0)))
      (func $start (global.set $total (i32.add (global.get $total) (call $seen_early))))
      (start $start) (func (export "total") (result i32) (global.get $total))"""
    link(c_text, text)
    escaped = "\\" + (tmp_path / "out.wasm").read_bytes().hex("\\")
    check = '(assert_return (invoke "total") (i32.const 7))'
    (tmp_path / "twice.wast").write_text(f'(module binary "{escaped}") {check} {check}')
    run(tool("wasmtime"), "wast", "twice.wast")


REFERENCES = """
(import "env" "c_add" (func $c_add (param i32 i32) (result i32)))
(import "env" "base" (global $base i32))
(type $binary (func (param i32 i32) (result i32)))
(table $unused 1 externref) (table $operations 4 funcref)
(global $last i32 (i32.add (global.get $base) (i32.const 2)))
(global $nothing (mut externref) (ref.null noextern))
(elem (table $operations) (global.get $base) func $c_add $sub)
(elem (table $operations) (i32.const 3) funcref (ref.func $mul))
(elem declare func $max) (elem $never_used func $sub)
(func $sub (type $binary) (i32.sub (local.get 0) (local.get 1)))
(func $mul (export "mul") (type $binary) (i32.mul (local.get 0) (local.get 1)))
(func $max (type $binary) (select (local.get 0) (local.get 1)
  (i32.gt_s (local.get 0) (local.get 1))))
(func (export "slot") (param i32) (result i32)
  (call_indirect $operations (type $binary) (i32.const 7) (i32.const 2) (local.get 0)))
(func (export "chosen") (result i32)
  (table.set $operations (global.get $last) (ref.func $sub))
  (call_indirect $operations (type $binary) (i32.const 7) (i32.const 2) (i32.const 3)))
(func (export "nothing") (result i32) (ref.is_null (global.get $nothing)))
(func (export "direct") (result i32) (local $small i31ref)
  (local.set $small (ref.i31 (i32.const 9)))
  (call_ref $binary (i31.get_u (local.get $small)) (i32.const 2) (ref.func $max)))
"""


def test_tables_and_references_keep_their_meaning(link):
    provider = "(global $base i32 (i32.const 1))"
    call = link("int c_add(int a, int b) { return a + b; }", provider, REFERENCES)
    assert [call("slot", slot) for slot in "123"] == [9, 5, 14]
    assert [call(name) for name in ("chosen", "nothing", "direct")] == [5, 1, 9]


def test_a_table_starts_from_its_initial_value(link):
    text = """(table 3 funcref (ref.func $one)) (elem (i32.const 1) $two)
      (func $one (result i32) (i32.const 1)) (func $two (result i32) (i32.const 2))
      (func (export "slot") (param i32) (result i32) (call_indirect (result i32) (local.get 0)))"""
    call = link("int unused;", text)
    assert [call("slot", slot) for slot in "012"] == [1, 2, 1]


def test_a_function_is_exported_under_each_of_its_names(link):
    text = """(func $sub (export "difference") (import "env" "c_sub") (param i32 i32) (result i32))
      (func (export "less") (export "fewer") (param i32) (result i32)
        (call $sub (local.get 0) (i32.const 1)))"""
    call = link("int c_sub(int a, int b) { return a - b; }", text)
    assert [call("difference", "7", "2"), call("less", "7"), call("fewer", "9")] == [5, 6, 8]


def test_a_reference_needs_no_table(link):
    text = """(func $f) (elem declare func $f)
      (func (export "null") (result i32) (ref.is_null (ref.func $f)))"""
    assert link("int unused;", text)("null") == 0


def test_threads_cannot_start_from_empty_tables(link):
    text = "(memory 1 1 shared) (table funcref (elem $f)) (func $f)"
    with pytest.raises(AssertionError, match=r"--shared-memory is disallowed by 0\.o"):
        link("", text, linker_flags=["--shared-memory"])


def test_no_name_outlasts_its_element_segment(assemble_all):
    (binary,), _ = assemble_all(["(elem $segment func)"], "-r", "--debug-names")
    assert b"segment" not in binary


def test_branch_hints_are_left_out(assemble_all):
    text = '(func i32.const 0 (@metadata.code.branch_hint "\\00") br_if 0)'
    assert b"branch_hint" in assemble_all([text])[0][0]
    assert b"branch_hint" not in assemble_all([text], "-r")[0][0]


@pytest.mark.parametrize(
    "text",
    [
        '(import "env" "__memory_base" (global i32)) (memory 1) (data (global.get 0) "a")',
        '(memory 1) (data "a") (func data.drop 0)',
        '(import "env" "__indirect_function_table" (table 1 funcref)) (elem (i32.const 0))',
        "(func elem.drop 0) (elem declare func)",
        '(import "GOT.mem" "a" (global (mut i32))) (func (global.set 0 (i32.const 1)))',
        '(import "GOT.mem" "a" (global f32))',
        '(import "GOT.func" "a" (global i32))',
        '(import "a" "b" (global i32)) (global (export "g") i32 (global.get 0))',
        "(global v128 (v128.const i64x2 0 0))",
        "(global exnref (ref.null exn))",
        "(global funcref (ref.null func))",
        '(table (export "a") (export "b") 1 funcref)',
        '(global (export "a") (import "env" "b") i32)',
        '(import "env" "a" (func)) (func (export "a"))',
        '(import "env" "a" (func)) (import "env" "a" (func))',
        '(memory (export "heap") 1)',
        "(type $s (struct)) (func (param (ref $s)) (drop (ref.null $s)))",
        "(rec (type (func)))",
        "(func (param anyref))",
        "(type (func)) (func (local (ref null 0)))",
        "(memory 1) (memory 1)",
    ],
)
def test_what_a_linker_would_break_is_refused(assemble_all, text):
    assert assemble_all([text])[0] != [None]
    binaries, errors = assemble_all([text], "-r")
    assert binaries == [None]
    assert errors.count("cannot be in a relocatable object") == 1


@pytest.mark.parametrize("text", ['(memory (data "a"))', "(func) (table funcref (elem 0))"])
def test_constructors_keep_to_the_features(assemble_all, text):
    binaries, errors = assemble_all([text], "-r", "--features=wasm1")
    assert binaries == [None]
    assert errors.count("[feature-disabled]") == 1


def test_padded_sizes_are_those_of_wat2wasm(watc, tool, run, tmp_path):
    (tmp_path / "in.wat").write_text(WAT_SIDE.rstrip()[:-1] + '(data (i32.const 0) "a"))')
    for program, name in ((watc, "ours"), (tool("wat2wasm"), "theirs")):
        run(program, "--no-canonicalize-leb128s", "in.wat", "-o", name)
    assert (tmp_path / "ours").read_bytes() == (tmp_path / "theirs").read_bytes()
