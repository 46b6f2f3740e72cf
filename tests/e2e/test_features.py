"""--features, --enable-X and --disable-X. See docs/features.md."""

import re
import subprocess

import pytest
import wast

# The feature, and a module whose one error without it is at the ‸.
USES = [
    ("mutable-globals", '‸(import "a" "b" (global (mut i32)))'),
    ("mutable-globals", '(global (export ‸"g") (mut i32) (i32.const 0))'),
    ("saturating-float-to-int", "(func f32.const 0 ‸i32.trunc_sat_f32_s drop)"),
    ("sign-extension", "(func (drop (‸i32.extend8_s (i32.const 0))))"),
    ("multi-value", "(func ‸(result i32 i32) (block (result i32 i32) unreachable))"),
    ("multi-value", "(func i32.const 0 ‸block (param i32) drop end)"),
    ("bulk-memory", '(data ‸$d "a")'),
    ("bulk-memory", "(func) (‸elem func 0)"),
    ("bulk-memory", "(memory 1) (func unreachable ‸memory.fill memory.copy)"),
    ("reference-types", "(table 1 funcref) (table ‸$second 1 funcref)"),
    ("reference-types", "(func (local ‸externref))"),
    ("reference-types", "(func unreachable ‸select (result i32) drop)"),
    ("simd", "(func (drop (‸i32x4.add (v128.const i64x2 0 0) (v128.const i64x2 0 0))))"),
    ("simd", "(global ‸v128 (v128.const i64x2 0 0))"),
    ("simd", "(type (struct (field ‸v128)))"),
    ("tail-call", "(func ‸return_call 0)"),
    ("extended-const", "(global i32 (‸i32.add (i32.const 1) (i32.const 2)))"),
    ("extended-const", "(memory 1) (data (offset i32.const 1 i32.const 2 ‸i32.mul))"),
    ("function-references", "(func (local ‸(ref func)))"),
    ("function-references", "(‸table 1 funcref (ref.null func))"),
    ("gc", "(type ‸$point (struct (field anyref)))"),
    ("gc", "‸(rec (type (func)) (type (struct)))"),
    ("gc", "(global $a i32 (i32.const 0)) (global i32 (‸global.get $a))"),
    ("multi-memory", "(memory 1) (memory ‸$m 1) (func (drop (memory.size $m)))"),
    ("memory64", "(‸memory i64 1)"),
    ("memory64", "(‸table i64 1 funcref)"),
    ("exceptions", "(tag ‸$e)"),
    ("exceptions", "(func ‸try_table end)"),
    ("relaxed-simd", "(func unreachable ‸f32x4.relaxed_min drop)"),
    ("threads", "(memory ‸1 1 shared)"),
    ("threads", "(func ‸atomic.fence)"),
    ("legacy-exceptions", "(func ‸try catch_all end)"),
    ("wide-arithmetic", "(func unreachable ‸i64.mul_wide_s drop drop)"),
    ("custom-page-sizes", "(memory ‸1 (pagesize 1))"),
]


@pytest.mark.parametrize(("feature", "marked"), USES)
def test_a_use_is_one_error_that_names_its_flag(assemble_all, feature, marked):
    text = marked.replace("‸", "")
    (binary,), errors = assemble_all([text], f"--disable-{feature}")
    assert binary is None
    (error,) = [row for row in errors.splitlines() if ": error" in row]
    assert error.startswith(f"0.wat:1:{marked.index('‸') + 1}: ")
    assert f"--enable-{feature}" in error

    (binary,), errors = assemble_all([text], "--features=wasm1", f"--enable-{feature}")
    assert binary is not None or "--enable-gc" in errors


def test_each_function_has_its_own_error_even_unchecked(assemble_all):
    _, errors = assemble_all(["(func return_call 0)\n" * 3], "--features=wasm2", "--no-check")
    assert re.findall(r"0.wat:(\d):7: error", errors) == ["1", "2", "3"]


def test_every_flag_of_wat2wasm_is_accepted(assemble_all, tool):
    usage = subprocess.run([tool("wat2wasm"), "--help"], capture_output=True, text=True).stdout
    flags = re.findall(r"--(?:en|dis)able-[\w-]+", usage)
    assert len(flags) > 10
    assert assemble_all(["(module)"], *flags)[0] != [None]


@pytest.fixture(scope="module")
def valid_modules(shared, assemble_all):
    """Each valid module of the spec suite, with its binary."""
    modules = [
        module
        for path in sorted((shared / "spec-testsuite").rglob("*.wast"))
        for module in wast.read_script(path.name, path.read_bytes()).modules
        if module.reason is None
    ]
    binaries, _ = assemble_all([module.text for module in modules])
    return list(zip(modules, binaries, strict=True))


# wasm-tools counts threads as a part of Wasm 3.0. The standard does not.
@pytest.mark.parametrize(
    ("preset", "judged_as"), [("wasm1", "wasm1"), ("wasm2", "wasm2"), ("wasm3", "wasm3,-threads")]
)
def test_presets_agree_with_wasm_tools(
    valid_modules, assemble_all, tool, tmp_path, preset, judged_as
):
    held, _ = assemble_all([module.text for module, _ in valid_modules], f"--features={preset}")
    assert 0 < held.count(None) < len(held)
    features = f"--features={judged_as}"

    script = tmp_path / "accepted.wast"
    script.write_text("".join('(module binary "\\' + b.hex("\\") + '")\n' for b in held if b))
    subprocess.run([tool("wasm-tools"), "wast", features, script], check=True)

    validate = [tool("wasm-tools"), "validate", features]
    refused_in_vain = [
        module.place
        for (module, free), binary in zip(valid_modules, held, strict=True)
        if not binary and subprocess.run(validate, input=free, capture_output=True).returncode == 0
    ]
    assert refused_in_vain == []
