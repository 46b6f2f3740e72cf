"""One document in a running `watc lsp`, with an independent model of its text and positions."""

import re
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "tools" / "editors"))

from lsp_client import LspClient, encode, frame

__all__ = ["URI", "LspClient", "Session", "encode", "frame"]

URI = "file:///test.wat"
LINE_END = re.compile(r"\r\n|\r|\n")
CAPABILITIES = {
    "hover": {"contentFormat": ["markdown"]},
    "rename": {"prepareSupport": True},
    "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
    "signatureHelp": {
        "signatureInformation": {"parameterInformation": {"labelOffsetSupport": True}}
    },
}


class Session(LspClient):
    def __init__(self, watc, encoding="utf-16", options=None, log=None):
        super().__init__([watc, "lsp"], log)
        self.codec, self.unit = {"utf-16": ("utf-16-le", 2), "utf-8": ("utf-8", 1)}[encoding]
        self.capabilities = self.initialize(
            {"general": {"positionEncodings": [encoding]}, "textDocument": CAPABILITIES}, options
        )
        self.text = ""
        self.cursor = 0
        self.version = 1

    def load(self, text):
        """Opens `text`, in which a ¦ may mark the cursor. Returns its diagnostics."""
        self.cursor = max(text.find("¦"), 0)
        self.text = text.replace("¦", "")
        self.open(URI, self.text)
        return self.diagnostics()

    def edit(self, begin, end, text):
        self.version += 1
        self.change(URI, self.version, [{"range": self.range(begin, end), "text": text}])
        self.text = self.text[:begin] + text + self.text[end:]
        return self.diagnostics()

    def position(self, offset):
        lines = LINE_END.split(self.text[:offset])
        return {"line": len(lines) - 1, "character": len(lines[-1].encode(self.codec)) // self.unit}

    def range(self, begin, end):
        return {"start": self.position(begin), "end": self.position(end)}

    def offset(self, position):
        """Fails unless the position is in the text, and between two characters."""
        start = [0, *(end.end() for end in LINE_END.finditer(self.text))][position["line"]]
        line = LINE_END.split(self.text[start:], maxsplit=1)[0].encode(self.codec)
        assert position["character"] * self.unit <= len(line)
        return start + len(line[: position["character"] * self.unit].decode(self.codec))

    def span(self, range_):
        return self.offset(range_["start"]), self.offset(range_["end"])

    def slice(self, range_):
        return self.text[slice(*self.span(range_))]

    def params(self, **more):
        """Those of any request about the cursor or the whole text."""
        return {
            "textDocument": {"uri": URI},
            "position": self.position(self.cursor),
            "positions": [self.position(self.cursor)],
            "range": self.range(0, len(self.text)),
            **more,
        }

    def ask(self, method, **more):
        return self.request(f"textDocument/{method}", self.params(**more))

    def applied(self, edits):
        """The text after a list of edits or a workspace edit, which must not overlap."""
        edits = edits["changes"][URI] if isinstance(edits, dict) else edits
        result, done = "", 0
        for edit in sorted(edits, key=lambda edit: self.span(edit["range"])):
            begin, end = self.span(edit["range"])
            assert done <= begin <= end
            result += self.text[done:begin] + edit["newText"]
            done = end
        return result + self.text[done:]
