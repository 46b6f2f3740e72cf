"""What the language server shows while one types and reads."""

import re

import pytest
from lsp_session import URI, Session

HEAD = """(module
  (type $point (struct (field $x i32) (field $y f32)))
  (type $row (array i8))
  (type $action (func))
  (memory $heap 1)
  (table $slots 1 funcref)
  (global $depth (mut i32) (i32.const 0))
  (func $add (param $a i32) (param $b i64) (result f32) unreachable)
"""
FUNC = HEAD + "  (func $main (param $p i32) (local $q i64)\n    "
TAIL = "\n    nop)\n  (func $last))\n"


@pytest.fixture(scope="module")
def session(watc):
    with Session(watc) as running:
        yield running


def completions(session, text):
    session.load(text)
    return [item["label"] for item in session.ask("completion")["items"]]


@pytest.mark.parametrize("tail", [TAIL, ")" + TAIL, ""], ids=["open", "closed", "cut"])
@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("local.get ¦", "$p $q"),
        ("(local.get $¦", "$p $q"),
        ("(i32.add (local.get $p) (local.tee $q¦", "$q"),
        ("(global.set ¦", "$depth"),
        ("(call $ad¦", "$add"),
        ("(struct.get ¦", "$point"),
        ("(struct.get $point $¦", "$x $y"),
        ("(block $gone) (block $outer (loop $inner (br_if ¦", "$inner $outer"),
        ("block $outer\n      block $outer\n        br $¦", "$outer"),
        ("(block $outer (if $own (br_if $¦", "$outer"),
        ("(call_indirect $¦", "$slots"),
        ("(i32.load ¦", "offset= align= $heap"),
        ("(v128.const ¦", "i8x16 i16x8 i32x4 i64x2 f32x4 f64x2"),
        ("(local $r (ref null $¦", "$point $row $action"),
        ("(i32.const ¦", ""),
        ("(f32.const ¦", "inf nan"),
        ("(call_indirect (type ¦", "$action"),
        ("call_ref ¦", "$action"),
        ("(array.copy $row $¦", "$row"),
        ("array.get $row struct.new ¦", "$point"),
        ("array.get $row ref.null $¦", "$point $row $action"),
        ("(memory.init $¦", "$heap"),
        ("(@n¦", "@name @dylink.0 @metadata.code.branch_hint"),
        ("nop (; (@n¦ ;)", ""),
        ("(i64.popc¦", "i64.popcnt"),
        ("(drop (global.¦", "global.get global.set"),
        ("nop ;; local.get ¦", ""),
    ],
)
def test_completion_in_half_typed_code(session, typed, expected, tail):
    assert completions(session, FUNC + typed + tail) == expected.split()


@pytest.mark.parametrize(
    ("text", "present", "absent"),
    [
        ("(¦", "module func", "i32.add"),
        (HEAD + "  (¦", "func memory export", "module i32.add param"),
        (HEAD + "  (¦\n  (func))", "func memory export", "i32.add"),
        (HEAD + "  (func $f (¦", "param result local export i32.add", "func memory end"),
        (FUNC + "nop\n    (¦" + TAIL, "i32.add block", "param func"),
        (FUNC + "(global¦" + TAIL, "global.get", "nop"),
        (FUNC + "(drop (global¦))" + TAIL, "global.get", "nop"),
        (FUNC + "nop\n    ¦", "i32.add end", "param $p"),
        (FUNC + "local.get $p\n    i¦" + TAIL, "i32.add if", "$p"),
        (FUNC + "(if (local.get $p) (¦" + TAIL, "then", "result"),
        (FUNC + "(block $b (¦" + TAIL, "result nop", "then"),
        (FUNC + "try_table (¦" + TAIL, "catch catch_all_ref", "then"),
        (FUNC + "ref.null ¦" + TAIL, "func $point", "nop"),
        (HEAD + "  (func (param $n ¦", "i32 funcref", "i8 i32.add"),
        (HEAD + "  (func (result (ref ¦", "null any $point", "i32"),
        (HEAD + "  (type (struct (field ¦", "i8 i32", "nop"),
        (HEAD + "  (type $t (¦", "func struct array sub", "nop"),
        (HEAD + '  (import "a" "b" (¦', "func global", "type nop"),
        (HEAD + '  (export "a" (memory ¦', "$heap", "$add i32"),
        (HEAD + "  (start ¦", "$add", "$heap"),
        (HEAD + "  (elem declare func ¦", "$add", "$heap"),
        (HEAD + "  (data $d) (func memory.init $heap ¦", "$d", "$heap"),
        (HEAD + "  (table 1 ¦", "funcref i31ref", "f32"),
        (HEAD + "  (elem declare f¦", "func funcref", "f32"),
        (HEAD + "  (elem $e (i32.const 0) i¦", "i31ref", "i32"),
        (HEAD + "  (global i32 (global.get ¦", "$depth", "$add"),
        (HEAD + '  (data "(¦', "", "nop func"),
    ],
)
def test_completion_knows_its_place(session, text, present, absent):
    found = set(completions(session, text))
    assert set(present.split()) <= found
    assert not set(absent.split()) & found


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("i32.c¦", "i32.const i32.clz i32.ctz"),
        ("I32.CL¦", "i32.clz"),
        ("i64popc¦", "i64.popcnt"),
        ("copysign¦", "f32.copysign f64.copysign"),
    ],
)
def test_scattered_letters_match_an_instruction_only_if_nothing_is_closer(session, typed, expected):
    assert completions(session, FUNC + typed + TAIL) == expected.split()


def test_a_list_that_could_grow_with_the_word_says_so(session):
    session.load(FUNC + "i32.c¦" + TAIL)
    assert session.ask("completion")["isIncomplete"]
    assert "i32.trunc_f32_s" in completions(session, FUNC + "i32.cf¦" + TAIL)
    session.load(FUNC + "local.get $¦" + TAIL)
    assert not session.ask("completion")["isIncomplete"]


def test_of_many_names_the_closest_are_sent(session):
    names = [f"$r{n}un" for n in range(150)] + ["$rerun", "$runner", "$run"]
    text = "".join(f"(func {name})" for name in names) + "(start $run¦)"
    assert completions(session, text) == names[:149:-1] + names[:97]
    assert session.ask("completion")["isIncomplete"]


def test_a_long_list_of_instructions_leaves_signatures_until_they_are_asked_for(session):
    session.load(FUNC + "¦" + TAIL)
    items = {item["label"]: item for item in session.ask("completion")["items"]}
    assert "detail" not in items["f64x2.sqrt"]
    resolved = session.request("completionItem/resolve", items["f64x2.sqrt"])
    assert resolved == items["f64x2.sqrt"] | {"detail": "[v128] -> [v128]"}


def test_a_completion_replaces_the_whole_typed_word(session):
    session.load(FUNC + "call $ad¦" + TAIL)
    [item] = session.ask("completion")["items"]
    assert session.applied([item["textEdit"]]) == FUNC + "call $add" + TAIL
    assert item["detail"] == "(param $a i32) (param $b i64) (result f32)"


@pytest.mark.parametrize("typed", ['$"¦"', '$¦"a"', '$"a ¦"', '$"a¦ b"', '$"a ¦', '$"¦'])
def test_a_name_in_quotes_is_completed_as_one_word(session, typed):
    text = '(func $"a b")\n(func $other\n  call {}\n  nop)'
    session.load(text.format(typed))
    [item] = session.ask("completion")["items"]
    assert session.applied([item["textEdit"]]) == text.format('$"a b"')


@pytest.mark.parametrize(
    ("constant", "value"),
    [
        ("i32.const ¦0x1_0", "16, 0x10"),
        ("i32.const ¦0xffffffff", "-1, unsigned 4294967295, 0xffffffff"),
        ("i64.const ¦-2", "-2, unsigned 18446744073709551614, 0xfffffffffffffffe"),
        ("f32.const ¦0x1.8p1", "3, bits 0x40400000"),
        ("f32.const ¦16777217", "16777216, bits 0x4b800000"),
        ("f64.co¦nst 0", "0, bits 0x0000000000000000"),
    ],
)
@pytest.mark.parametrize("text", ["(func (result {1}) {0})", "(global {1} ({0}))"])
def test_hover_gives_the_value_of_a_constant(session, text, constant, value):
    session.load(text.format(constant, constant[:3]))
    assert f"\n;; {value}\n" in session.ask("hover")["contents"]["value"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            FUNC + "local.get $q i32.const 1 local.get $p i32.¦add" + TAIL,
            "i32.add : [i32 i32] -> [i32]\n"
            ";; stack before: [i64 i32 i32]\n;; stack after:  [i64 i32]",
        ),
        (
            FUNC + "(c¦all $add (local.get $p) (local.get $q))" + TAIL,
            "call : [$a:i32 $b:i64] -> [f32]\n;; stack before: [i32 i64]\n;; stack after:  [f32]",
        ),
        (
            FUNC + "unreachable local.get ¦1" + TAIL,
            "(local $q i64)\n;; stack before: [...]\n;; stack after:  [... i64]",
        ),
        (
            "(func (block $¦b (result i32) unreachable))",
            "(block $b (result i32))\n;; stack before: []\n;; stack after:  []",
        ),
        (
            ";; Far.\n\n;; One.\n;; Two.\n(func $f (param $n i32))\n(start $¦f)",
            ";; One.\n;; Two.\n(func $f (param $n i32))",
        ),
        (
            "(memory 1) ;; Other.\n(global $¦g i32 (i32.const 0)) ;; Own.",
            ";; Own.\n(global $g i32)",
        ),
        (';; Logs.\n(import "a" "b"\n  (func $¦log))', ";; Logs.\n(func $log)"),
        (";; Of all.\n(rec\n  (type $¦t (func)))", "(type $t (func))"),
        (";; Of f.\n(func $f)\n(func (type ¦0))", "(type (;0;) (func))"),
        (";; Of f.\n(func $f (param $¦n i32))", "(param $n i32)"),
        ("(func\n  ;; A sum.\n  (local $¦n i32))", ";; A sum.\n(local $n i32)"),
        ('(memory i64 1 2) (export "m" (memory ¦0))', "(memory (;0;) i64 1 2)"),
        (
            "(type $¦t (sub (struct (field $x (mut i8)))))",
            "(type $t (sub (struct (field $x (mut i8)))))",
        ),
        ("(memory $¦m 1 (pagesize 1))", "(memory $m 1 (pagesize 1))"),
        ("(func nop¦)", "nop : [] -> []\n;; stack before: []\n;; stack after:  []"),
        ("(global i64 (i64.¦const 0))", "i64.const : [] -> [i64]\n;; 0, 0x0"),
        ("(global i32 (i32.¦const 4294967296))", "i32.const : [] -> [i32]"),
        ("(global i32 (i32.¦const (i32.const 5)))", "i32.const : [] -> [i32]"),
        ("(memory 1) (data (i32.¦const 0))", "i32.const : [] -> [i32]"),
    ],
)
def test_hover(session, text, expected):
    session.load(text)
    lines = session.ask("hover")["contents"]["value"].split("\n")
    assert "\n".join(line for line in lines if line and not line.startswith("```")) == expected


def test_a_comment_cannot_break_out_of_the_hover(session):
    session.load("(;\n```\n![](x)\n;)\n(func $¦f)")
    assert (
        session.ask("hover")["contents"]["value"] == "````wat\n(;\n```\n![](x)\n;)\n(func $f)\n````"
    )


@pytest.mark.parametrize(
    ("typed", "label", "active"),
    [
        ("(call $add ¦", "call $add : [$a:i32 $b:i64] -> [f32]", "$a:i32"),
        ("(call $add (local.get $p) (¦", "call $add : [$a:i32 $b:i64] -> [f32]", "$b:i64"),
        ("call $add ¦", "call $add : [$a:i32 $b:i64] -> [f32]", "$a:i32"),
        ("(f64.store (i32.const 0) ¦)", "f64.store : [i32 f64] -> []", "f64"),
        ("(block (result f64) (br_if 0 (f64.const 0) ¦))", "br_if : [f64 i32] -> [f64]", "i32"),
        ("(loop (result f64) (br_table 0 ¦))", "br_table : [i32] -> [t2*]", "i32"),
        ("(ref.cast (ref $point) ¦)", "ref.cast : [rt1] -> [(ref $point)]", "rt1"),
        ("(memory.copy ¦)", "memory.copy : [i32 i32 i32] -> []", "i32"),
        ("(struct.new $point (i32.const 0) ¦)", "struct.new : [i32 f32] -> [(ref $point)]", "f32"),
    ],
)
def test_signature_help(session, typed, label, active):
    session.load(FUNC + typed + TAIL)
    found = session.ask("signatureHelp")
    [signature] = found["signatures"]
    assert signature["label"] == label
    assert label[slice(*signature["parameters"][found["activeParameter"]]["label"])] == active


def hinted(session):
    hints = [(hint["position"], hint["label"]) for hint in session.ask("inlayHint")]
    return session.applied(
        [{"range": {"start": at, "end": at}, "newText": f"<{label}>"} for at, label in hints]
    )


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ("types", "(global $g (mut f32) (f32.const 0)) (func global.get $g<(mut f32)> drop)"),
        ("indices", "(func<(;0;)> (param $a i32) (param i64<(;1;)>) block end) (tag (;0;))"),
        ("ends", "(func $f\n (block $a (loop $b)\n )<$a> block $c\n end $c)<$f> (func $g)"),
    ],
)
def test_an_optional_inlay_hint(watc, setting, expected):
    with Session(watc, options={"inlayHints": {setting: True}}) as session:
        session.load(re.sub("<.*?>", "", expected))
        assert hinted(session) == expected


def test_inlay_hints(watc):
    with Session(watc) as session:
        session.load(
            '(func (export "f") (param $n i32)\n local.get 0 i64.const 0\n (drop) call 0\n)'
        )
        assert hinted(session) == session.text.replace("get 0", "get 0<$n>").replace(
            "ll 0", "ll 0<'f'>"
        )
        settings = {"watc": {"inlayHints": {"names": False, "stack": True}}}
        session.notify("workspace/didChangeConfiguration", {"settings": settings})
        assert hinted(session).splitlines()[1:3] == [
            " local.get 0 i64.const 0<[i32 i64]>",
            " (drop) call 0<[]>",
        ]


def test_code_lenses_count_references(session):
    session.load(
        '(type $t (func)) (memory $m 1) (func $f (export "f") (type 0) call 0 call $f)\n'
        "(func $idle (param i32)) (data (i32.const 0))"
    )
    lenses = session.ask("codeLens")
    assert [(session.slice(lens["range"]), lens["command"]["title"]) for lens in lenses] == [
        ("$t", "1 reference"),
        ("$f", "2 references, exported"),
        ("$idle", "0 references"),
    ]
    assert lenses[0]["command"]["arguments"] == [URI, session.position(6)]


def test_folding_ranges(session):
    session.load(";; a\n;; b\n(module (func\n  block\n    nop\n  end\n  (block\n    nop)\n))")
    folds = [(f["startLine"], f["endLine"], f.get("kind")) for f in session.ask("foldingRange")]
    assert folds == [(0, 1, "comment"), (2, 8, None), (3, 4, None), (6, 7, None)]


def test_selection_ranges(session):
    session.load("(memory 1) (func loop i32.const ¦1 drop end)")
    [selection], texts = session.ask("selectionRange"), []
    while selection:
        texts.append(session.slice(selection["range"]))
        selection = selection.get("parent")
    assert texts == [
        "1",
        "i32.const 1",
        "loop i32.const 1 drop end",
        session.text[11:],
        session.text,
    ]


def test_semantic_tokens(session):
    session.load("(func $f (;😀;) (param $n i32)\n  local.get 0 call $f bogus)")
    legend = session.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"]
    data = session.request(
        "textDocument/semanticTokens/full", {"textDocument": session.params()["textDocument"]}
    )["data"]
    tokens, line, column = [], 0, 0
    for down, right, length, kind, modifiers in zip(*[iter(data)] * 5, strict=True):
        line, column = line + down, right + (0 if down else column)
        start = session.offset({"line": line, "character": column})
        tokens.append(f"{session.text[start : start + length]}:{legend[kind]}{'!' * modifiers}")
    assert " ".join(tokens) == (
        "func:keyword $f:function! param:keyword $n:parameter! i32:type "
        "local.get:operator 0:parameter call:operator $f:function"
    )
    second_line = session.range(session.text.index("local"), len(session.text))
    assert session.ask("semanticTokens/range", range=second_line)["data"] == data[25:]


def test_formatting_whole_rows_leaves_the_next_one_alone(session):
    session.load("(func\r\nnop \t\r\nnop \r\nnop)")
    edits = session.ask("rangeFormatting", range=session.range(7, 14))
    assert session.applied(edits) == "(func\r\n  nop\r\nnop \r\nnop)"


def test_formatting(session):
    session.load("(module\n(func\nnop)\n(func\nnop))")
    whole = "(module\n  (func\n    nop)\n  (func\n    nop))\n"
    assert session.applied(session.ask("formatting")) == whole
    assert session.applied(session.ask("rangeFormatting")) == whole
    part = session.ask("rangeFormatting", range=session.range(8, 18))
    assert session.applied(part) == "(module\n  (func\n    nop)\n(func\nnop))"
    session.load("(module\n(func")
    assert session.ask("formatting") == []
