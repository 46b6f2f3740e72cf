"""Random edits, requests and broken messages. WATC_FUZZ_SEEDS sets how many sessions to run."""

import json
import os
import random
import re

import pytest
from lsp_session import URI, Session, frame

STEPS = 60
PIECES = [*'()()"$ \n\n\r;0é😀\0\ufeff', "\r\n", ";;", "(;", ";)", "(@a", "end", "block $b", "br 0"]
METHODS = """definition declaration typeDefinition references documentHighlight prepareRename rename
    codeAction formatting rangeFormatting completion hover signatureHelp inlayHint documentSymbol
    foldingRange selectionRange semanticTokens/full semanticTokens/range prepareCallHierarchy
    prepareTypeHierarchy codeLens diagnostic""".split()  # noqa: SIM905
FOLLOW_UPS = {
    "prepareCallHierarchy": ["callHierarchy/incomingCalls", "callHierarchy/outgoingCalls"],
    "prepareTypeHierarchy": ["typeHierarchy/supertypes", "typeHierarchy/subtypes"],
}
ODD_VALUES = [None, -1, 2**40, 1e300, "", "x", [], {}, True]
REQUEST_FAILED = -32803
INTERNAL_ERROR = -32603


def check_ranges(session, value):
    """Every range in an answer lies in the text, between characters, and runs forwards."""
    if isinstance(value, dict) and value.keys() == {"start", "end"}:
        begin, end = session.span(value)
        assert begin <= end
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            check_ranges(session, part)


def random_offset(rng, text, near):
    offset = min(max(near + rng.randint(-15, 15), 0), len(text))
    # No position stands for the middle of CR LF.
    return offset - 1 if text[offset - 1 : offset + 1] == "\r\n" else offset


def edit(rng, session, words):
    begin = random_offset(rng, session.text, rng.randint(0, len(session.text)))
    end = random_offset(rng, session.text, begin) if rng.random() < 0.5 else begin
    text = "".join(rng.choices(rng.choice([PIECES, words]), k=rng.randint(0, 3)))
    published = session.edit(min(begin, end), max(begin, end), text)
    session.cursor = random_offset(rng, session.text, begin)
    check_ranges(session, published)
    session.open("file:///afresh.wat", session.text)
    assert json.dumps(session.diagnostics()).replace("afresh", "test") == json.dumps(published)


def ask(session, method):
    params = session.params(newName="fresh")
    if method == "codeAction":
        params["range"] = session.range(session.cursor, len(session.text))
    response = session.call(f"textDocument/{method}", params)
    if "error" in response:
        assert response["error"]["code"] == REQUEST_FAILED, response
        return
    result = response["result"]
    check_ranges(session, result)
    if method == "rename":
        assert "$fresh" in session.applied(result) or "$fresh" in session.text
    elif method == "codeAction":
        assert all(session.applied(action["edit"]) != session.text for action in result)
    elif "ormatting" in method:
        assert "".join(session.applied(result).split()) == "".join(session.text.split())
    for follow_up in FOLLOW_UPS.get(method, []) if result else []:
        check_ranges(session, session.request(follow_up, {"item": result[0]}))


def spoiled(rng, value):
    if not isinstance(value, dict) or rng.random() < 0.1:
        return rng.choice(ODD_VALUES)
    return {key: spoiled(rng, part) if rng.random() < 0.4 else part for key, part in value.items()}


def misbehave(rng, session):
    params = spoiled(rng, session.params(newName="fresh"))
    response = session.call(f"textDocument/{rng.choice(METHODS)}", params)
    assert response.get("error", {}).get("code") != INTERNAL_ERROR
    item = {"uri": URI, "data": rng.choice([*ODD_VALUES, 0, 1, 2])}
    session.call(rng.choice(rng.choice(list(FOLLOW_UPS.values()))), {"item": item})
    body = bytearray(
        json.dumps({"id": 0, "method": "textDocument/hover", "params": params}).encode()
    )
    body[rng.randrange(len(body))] = rng.randrange(256)
    session.write(frame(bytes(body)))
    session.notify("$/cancelRequest", {"id": session.last_id + 1})


@pytest.mark.parametrize("seed", range(int(os.environ.get("WATC_FUZZ_SEEDS", "8"))))
def test_a_random_session(watc, root, seed):
    rng = random.Random(seed)
    texts = [path.read_text() for path in sorted((root / "samples").glob("*.wat"))]
    words = re.findall(r"\(?[^\s()]+ ?", " ".join(texts))
    hints = {"inlayHints": dict.fromkeys(["stack", "types", "indices", "ends"], True)}
    with Session(watc, rng.choice(["utf-8", "utf-16"]), hints) as session:
        for step in range(STEPS):
            if step % 10 == 0:
                session.load(rng.choice(texts))
            edit(rng, session, words)
            for method in rng.sample(METHODS, 7):
                ask(session, method)
            misbehave(rng, session)
        assert session.request("shutdown") is None
        session.notify("exit")
        assert session.process.wait() == 0
