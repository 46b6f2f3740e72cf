"""The language server's life cycle, its synchronisation, and how it takes bad messages."""

import json
import subprocess

import pytest
from lsp_session import URI, LspClient, Session, encode, frame

FAULTY = '(module\n  (func $f (;é😀;) (export "é😀") (param $count i32) local.get $cuont drop))\n'
DEEP_ITEM = (
    b'{"id": 1, "method": "completionItem/resolve", "params": {"label": "", "data": %s}}'
    % (b"[" * 100_000 + b"]" * 100_000)
)


@pytest.fixture
def session(watc):
    with Session(watc) as running:
        yield running


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8"])
@pytest.mark.parametrize("padding", ["", "(;" + "😀é" * 300 + ";)"])
def test_a_diagnostic_and_its_fix_are_placed_past_wide_characters(watc, encoding, padding):
    with Session(watc, encoding) as session:
        assert session.capabilities["positionEncoding"] == encoding
        text = FAULTY.replace("(param", padding + "(param")
        [error] = [found for found in session.load(text) if found["severity"] == 1]
        assert (error["code"], session.slice(error["range"])) == ("unknown-local", "$cuont")
        [action] = session.ask("codeAction", range=error["range"], context={"diagnostics": []})
        assert action["diagnostics"] == [error]
        assert session.applied(action["edit"]) == text.replace("$cuont", "$count")
        assert session.ask("codeAction", context={"only": ["refactor"]}) == []
        start = text.index("$cuont")
        assert session.edit(start + 2, start + 4, "ou") == []


def test_diagnostics_are_those_of_check(watc, session, tmp_path):
    path = tmp_path / "faulty.wat"
    path.write_text("(func $a (result i32)\n  f32.const 1)\n(func $a\n  i32.ad)\n(memory 2 1\n")
    report = subprocess.run([watc, "check", path], capture_output=True, text=True).stderr
    published = session.load(path.read_text())
    assert len(published) == report.count(": error: ") + report.count(": warning: ") >= 4
    for found in published:
        start = found["range"]["start"]
        assert f":{start['line'] + 1}:{start['character'] + 1}: " in report
        assert f"{found['message']} [{found['code']}]" in report


def test_notes_become_related_information(session):
    [error] = [found for found in session.load("(func $a)\n(func $a)") if found["severity"] == 1]
    [note] = error["relatedInformation"]
    assert note["location"] == {"uri": URI, "range": session.range(6, 8)}


def test_warnings_are_published_and_closing_clears_them(session):
    [warning] = session.load('(func (export "f") (local $idle i32))')
    assert (warning["severity"], warning["tags"]) == (2, [1])
    session.notify("textDocument/didClose", {"textDocument": {"uri": URI}})
    assert session.diagnostics() == []
    assert session.ask("hover") is None


def test_the_changes_of_one_message_apply_in_turn(session):
    session.load("(func)")
    changes = [
        {"text": "(func nop)"},
        {"range": session.range(6, 6), "text": "call $gone\r\n"},
        {"range": {end: {"line": 99, "character": 99} for end in ("start", "end")}, "text": "!"},
    ]
    session.change(URI, 2, changes)
    session.text = "(func call $gone\r\nnop)!"
    assert [session.slice(found["range"]) for found in session.diagnostics()] == ["$gone", "!"]


def insertion(version, text):
    start = {"line": 0, "character": 6}
    change = {"range": {"start": start, "end": start}, "text": text}
    params = {"textDocument": {"uri": URI, "version": version}, "contentChanges": [change]}
    return encode(method="textDocument/didChange", params=params)


def test_a_burst_of_changes_is_analysed_once(session):
    session.load("(func )")
    session.write(b"".join(insertion(version, "nop ") for version in range(2, 12)))
    assert session.receive()["params"] == {"uri": URI, "version": 11, "diagnostics": []}


def test_a_request_sees_the_changes_before_it_and_none_after(session):
    session.load("(func ¦)")
    hover = encode(id="mid", method="textDocument/hover", params=session.params())
    session.write(insertion(2, "nop ") + hover + insertion(3, "drop "))
    assert session.receive()["params"]["version"] == 2
    assert "nop" in session.receive()["result"]["contents"]["value"]
    assert session.receive()["params"]["version"] == 3


def test_a_cancelled_request_is_answered_as_such(session):
    session.load("(func ¦nop)")
    requests = [
        encode(id=id_, method="textDocument/hover", params=session.params()) for id_ in "ab"
    ]
    session.write(b"".join(requests) + encode(method="$/cancelRequest", params={"id": "a"}))
    cancelled, served = session.receive(), session.receive()
    assert (cancelled["id"], cancelled["error"]["code"]) == ("a", -32800)
    assert "nop" in served["result"]["contents"]["value"]


def test_a_message_may_come_a_byte_at_a_time(session):
    session.load("(func ¦nop)")
    for byte in encode(id="slow", method="textDocument/hover", params=session.params()):
        session.write(bytes([byte]))
    assert "nop" in session.receive()["result"]["contents"]["value"]


def test_a_client_that_pulls_diagnostics_is_sent_none(watc, session):
    assert "diagnosticProvider" not in session.capabilities
    with LspClient([watc, "lsp"]) as client:
        assert client.initialize({"textDocument": {"diagnostic": {}}})["diagnosticProvider"]
        client.open(URI, FAULTY)
        client.send(id="pull", method="textDocument/diagnostic", params=session.params())
        assert client.receive()["result"] == {"kind": "full", "items": session.load(FAULTY)}
        client.notify("textDocument/didClose", session.params())
        closed = client.request("textDocument/diagnostic", session.params())
        assert closed == {"kind": "full", "items": []}


def test_all_certain_fixes_are_one_action_for_those_who_ask(session):
    session.load("(func (param i32) (;😀;) get_local 0 set_local 0)")
    assert {action["kind"] for action in session.ask("codeAction")} == {"quickfix"}
    [action] = session.ask("codeAction", context={"only": ["source.fixAll"]})
    fixed = session.applied(action["edit"])
    assert fixed == "(func (param i32) (;😀;) local.get 0 local.set 0)"
    session.load(fixed)
    assert session.ask("codeAction", context={"only": ["source"]}) == []


def test_life_cycle(watc):
    with LspClient([watc, "lsp"]) as client:
        assert client.call("textDocument/hover")["error"]["code"] == -32002
        assert client.initialize({})["positionEncoding"] == "utf-16"
        assert client.call("initialize", {})["error"]["code"] == -32600
        assert client.request("shutdown") is None
        assert client.call("textDocument/hover")["error"]["code"] == -32600
        client.notify("exit")
        assert client.process.wait() == 0


@pytest.mark.parametrize("last", [b"", frame(b'{"method": "exit"}'), b"Content-Length: 9\r\n\r\n{"])
def test_an_end_without_shutdown_is_a_failure(watc, last):
    result = subprocess.run([watc, "lsp"], input=last, capture_output=True)
    assert (result.returncode, result.stdout) == (1, b"")
    assert b"[info]" in result.stderr


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"{", -32700),
        (b"", -32700),
        (b'"\xff"', -32700),
        (b"[]", -32600),
        pytest.param(b"[" * 100_000 + b"]" * 100_000, -32600, id="deep"),
        pytest.param(DEEP_ITEM, -32602, id="deep item"),
        (b'{"id": 1}', -32600),
        (b'{"id": {}, "method": "shutdown"}', -32600),
        (b'{"id": "a", "method": "no/such"}', -32601),
        (b'{"id": 1, "method": "textDocument/hover"}', -32602),
        (b'{"id": 1, "method": "textDocument/hover", "params": {"textDocument": 1}}', -32602),
    ],
)
def test_a_bad_message_gets_its_error(session, body, code):
    session.load("(func ¦nop)")
    session.write(frame(body))
    assert session.receive()["error"]["code"] == code
    assert "nop" in session.ask("hover")["contents"]["value"]


@pytest.mark.parametrize(
    "junk",
    [
        b"hello\r\n\r\n",
        b"Content-Length: -5\r\n\r\n{}",
        b"Content-Length: 99999999999999999999999\r\n\r\n{}",
        frame(b'{"method": "$/cancelRequest", "params": {"id": 2}}'),
        frame(b'{"method": "textDocument/didOpen", "params": 5}'),
        frame(b'{"id": 7, "result": null}'),
    ],
)
def test_what_needs_no_answer_is_passed_over(session, junk):
    session.load("(func ¦nop)")
    session.write(junk)
    session.send(id="next", method="textDocument/hover", params=session.params())
    assert "nop" in session.receive()["result"]["contents"]["value"]


@pytest.mark.parametrize("change", [{"text": 5}, {"text": "\ud800"}])
def test_no_edits_are_made_for_a_text_that_missed_a_change(session, change):
    session.load("(func   nop)")
    session.change(URI, 2, [change])
    assert "open it again" in json.dumps(session.call("textDocument/formatting", session.params()))
    session.load("(func   nop)")
    assert session.applied(session.ask("formatting")) == "(func nop)\n"
