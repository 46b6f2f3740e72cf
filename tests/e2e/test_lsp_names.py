"""Definitions, references, renaming and hierarchies, for every index space."""

import re
import subprocess

import pytest
from lsp_session import URI, Session

# Each name belongs to one symbol.
MODULE = """(module
  (type $base (sub (struct (field $first i32))))
  (type $pair (sub $base (struct (field i32) (field $second (mut f64)))))
  (import "env" "log" (func $log (param i32)))
  (memory $heap 1)
  (table $slots 1 funcref)
  (global $depth (mut i32) (i32.const 0))
  (tag $failure)
  (elem $handlers func $log)
  (data $greeting "é😀")
  (func $main (export "é😀") (param $node (ref $pair)) (local $count i32)
    (memory.init $heap $greeting (i32.const 0) (i32.const 0) (i32.const 0))
    (table.init $slots $handlers (i32.const 0) (i32.const 0) (i32.const 0))
    (global.set $depth (struct.get $base $first (local.get $node)))
    (drop (struct.get $pair $second (local.get $node)))
    block $done
      (loop $again (br_table $done $again (local.get $count)))
    end $done
    (call $log (i32.const 1))
    (call $log (i32.const 2))
    (return_call $main (local.get $node))
    throw $failure))
"""
NAMES = sorted(set(re.findall(r"\$\w+", MODULE)))


@pytest.fixture(scope="module")
def session(watc):
    with Session(watc) as running:
        yield running


@pytest.mark.parametrize("name", NAMES)
def test_each_use_leads_to_the_definition_and_the_others(session, name):
    session.load(MODULE)
    ranges = [session.range(*found.span()) for found in re.finditer(re.escape(name), MODULE)]
    assert len(ranges) > 1
    for range_ in ranges:
        session.cursor = session.offset(range_["end"])
        assert session.ask("definition") == {"uri": URI, "range": ranges[0]}
        uses = session.ask("references", context={"includeDeclaration": False})
        assert [use["range"] for use in uses] == ranges[1:]
        assert [found["range"] for found in session.ask("documentHighlight")] == ranges
        assert session.ask("prepareRename") == {"range": range_, "placeholder": name}
        assert session.applied(session.ask("rename", newName="new")) == MODULE.replace(name, "$new")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("(func) (func call ¦0)", "(func $n) (func call $n)"),
        ("(func $¦a call $a call 0)", "(func $n call $n call 0)"),
        ("(func $a call $a call ¦0)", "(func $n call $n call $n)"),
        ("(func block block br ¦1 end br 0 end)", "(func block $n block br $n end br $n end)"),
        ("(func (param i32) local.get ¦0 drop)", "(func (param $n i32) local.get $n drop)"),
        (
            "(func (local i32 i64 f32) local.get ¦1 drop)",
            "(func (local i32) (local $n i64) (local f32) local.get $n drop)",
        ),
        (
            "(type (struct (field i8 (mut i32)))) (func ref.null 0 struct.get 0 ¦1 drop)",
            "(type (struct (field i8) (field $n (mut i32)))) "
            "(func ref.null 0 struct.get 0 $n drop)",
        ),
        (
            "(func (param i32(ref any)i64) local.get ¦1 drop)",
            "(func (param i32) (param $n(ref any)) (param i64) local.get $n drop)",
        ),
        ("(func (local(¦ref any)))", "(func (local $n(ref any)))"),
        ("(func (local (ref any)i¦32))", "(func (local (ref any)) (local $n i32))"),
        ('(func (local (@name "a") i¦32))', '(func (local $n (@name "a") i32))'),
        ("(func (block $n) (block $¦a br $a))", "(func (block $n) (block $n br $n))"),
        ("(m¦emory 1) (data 0 (i32.const 0))", "(memory $n 1) (data 0 (i32.const 0))"),
        ('(func $"¦a" call $a)', "(func $n call $n)"),
        (
            "(func (local $¦a i32)) (func (local $a i32))",
            "(func (local $n i32)) (func (local $a i32))",
        ),
    ],
)
def test_renaming_keeps_the_binary(watc, session, before, after):
    session.load(before)
    assert session.applied(session.ask("rename", newName="$n")) == after
    old, new = (
        subprocess.check_output([watc, "-", "-o", "-"], input=text.encode())
        for text in (session.text, after)
    )
    assert old == new


@pytest.mark.parametrize(
    ("text", "name", "reason"),
    [
        ("(func $¦a) (func $b)", "$b", "another function"),
        ("(func $¦a) (func $b)", '$"b"', "another function"),
        ("(func (block $¦a (block $b br $a)))", "b", "another label"),
        ("(func $¦a)", "a b", "not an identifier"),
        ("(func $¦a)", "a)(func", "not an identifier"),
        ("(func $¦a)", "", "not an identifier"),
        ("(func n¦op)", "a", "no name or index"),
        ("(type (func (param i32))) (func (type 0) local.get ¦0 drop)", "a", "not written out"),
    ],
)
def test_an_unsafe_rename_is_refused(session, text, name, reason):
    session.load(text)
    error = session.call("textDocument/rename", session.params(newName=name))["error"]
    assert error["code"] == -32803
    assert reason in error["message"]


def test_a_shadowed_label_is_told_from_its_namesake(session):
    session.load("(func (block $a (block $a (br $¦a)) (br $a)))")
    assert [session.span(found["range"])[0] for found in session.ask("references")] == [23, 30]


def test_call_hierarchy(session):
    session.load(MODULE.replace("(func $main", "(func $¦main"))
    [main] = session.ask("prepareCallHierarchy")
    outgoing = session.request("callHierarchy/outgoingCalls", {"item": main})
    assert [(call["to"]["name"], len(call["fromRanges"])) for call in outgoing] == [
        ("$log", 2),
        ("$main", 1),
    ]
    [incoming] = session.request("callHierarchy/incomingCalls", {"item": outgoing[0]["to"]})
    assert incoming["from"] == main
    assert [session.slice(site) for site in incoming["fromRanges"]] == ["call $log"] * 2


def test_type_definition_and_hierarchy(session):
    session.load(MODULE.replace("(param $node", "(param $¦node"))
    session.cursor = session.offset(session.ask("typeDefinition")["range"]["start"])
    [pair] = session.ask("prepareTypeHierarchy")
    [base] = session.request("typeHierarchy/supertypes", {"item": pair})
    assert (pair["name"], base["name"]) == ("$pair", "$base")
    assert session.request("typeHierarchy/subtypes", {"item": base}) == [pair]


def test_document_symbols(session):
    session.load(MODULE)
    symbols = {symbol["name"]: symbol for symbol in session.ask("documentSymbol")}
    assert (
        " ".join(symbols)
        == "$base $pair $log $heap $slots $depth $failure $handlers $greeting $main"
    )
    assert [child["name"] for child in symbols["$main"]["children"]] == ["$node", "$count"]
    assert [child["detail"] for child in symbols["$pair"]["children"]] == ["(mut f64)"]
    assert session.slice(symbols["$heap"]["range"]) == "(memory $heap 1)"


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("(func (local $¦a i32) (local.set $a (local.tee 0 (local.get $a))))", "text set set get"),
        (
            "(global $¦g (mut i32) (i32.const 0)) (func global.get 0 drop)"
            "(func (global.set $g (global.get $g)))",
            "text get set get",
        ),
        (
            "(type (struct (field $¦x (mut i32))))"
            "(func unreachable struct.get 0 $x struct.set 0 $x)",
            "text get set",
        ),
        ("(func $¦f call $f)", "text text"),
    ],
)
def test_highlights_tell_reads_from_writes(session, text, kinds):
    session.load(text)
    names = {1: "text", 2: "get", 3: "set"}
    assert [names[found["kind"]] for found in session.ask("documentHighlight")] == kinds.split()
