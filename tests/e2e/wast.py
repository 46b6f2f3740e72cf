"""Finds the modules in the spec suite's .wast scripts."""

import re
from dataclasses import dataclass, field

TOKEN = re.compile(rb';;[^\r\n]*|\(;|[()]|(?:"(?:[^"\\]|\\.)*"|[^\s()";])+|;', re.DOTALL)
COMMENT_DELIMITER = re.compile(rb"\(;|;\)")
ESCAPE = re.compile(rb"\\(?:u\{(\w+)\}|([0-9a-fA-F]{2})|(.))")
REFUSALS = (b"assert_malformed", b"assert_invalid")


@dataclass
class Group:
    """What stands in a pair of parentheses: tokens and other groups, annotations left out."""

    start: int
    end: int = 0
    items: list = field(default_factory=list)

    @property
    def head(self):
        return self.items[0] if self.items and isinstance(self.items[0], bytes) else b""


def parse(text):
    """The outermost groups of a text."""
    stack = [Group(0)]
    at = 0
    while match := TOKEN.search(text, at):
        token, at = match[0], match.end()
        if token == b"(;":
            at = comment_end(text, at)
        elif token == b"(":
            stack.append(Group(match.start()))
        elif token == b")":
            group = stack.pop()
            group.end = at
            if not group.head.startswith(b"@"):
                stack[-1].items.append(group)
        elif not token.startswith(b";;"):
            stack[-1].items.append(token)
    return stack[0].items


def comment_end(text, at):
    depth = 1
    while depth:
        match = COMMENT_DELIMITER.search(text, at)
        depth += 1 if match[0] == b"(;" else -1
        at = match.end()
    return at


def unquote(string):
    def decode(match):
        code_point, byte, character = match.groups()
        if code_point:
            return chr(int(code_point, 16)).encode()
        if byte:
            return bytes([int(byte, 16)])
        return {b"n": b"\n", b"r": b"\r", b"t": b"\t"}.get(character, character)

    return ESCAPE.sub(decode, string[1:-1])


@dataclass
class Module:
    # "FILE:ROW" of the command that holds it.
    place: str
    text: bytes
    # Why it must be refused, or None if it is valid.
    reason: str | None
    # Its parentheses in the script.
    group: Group


@dataclass
class Script:
    name: str
    text: bytes
    # Those in the text format, quoted or not.
    modules: list[Module]
    # The commands that expect a module to be refused.
    refusals: list[Group]

    def with_binaries(self, binaries):
        """The script with each valid module replaced by its binary, and without the refusals."""
        edits = [(group, b"") for group in self.refusals]
        for module in self.modules:
            if module.reason is None:
                words = [item for item in module.group.items[:3] if is_header_word(item)]
                escaped = b"\\" + binaries[module.place].hex("\\").encode()
                edits.append((module.group, b'(%s binary "%s")' % (b" ".join(words), escaped)))
        pieces, at = [], 0
        for group, replacement in sorted(edits, key=lambda edit: edit[0].start):
            rows = self.text.count(b"\n", group.start, group.end)
            pieces += [self.text[at : group.start], replacement, b"\n" * rows]
            at = group.end
        return b"".join(pieces) + self.text[at:]


def is_header_word(item):
    return isinstance(item, bytes) and (item in (b"module", b"definition") or item[:1] == b"$")


def read_script(name, text):
    script = Script(name, text, [], [])
    row, counted_to = 1, 0
    for command in parse(text):
        group = command.items[1] if command.head.startswith(b"assert_") else command
        if group.head != b"module":
            continue
        refused = command.head.startswith(REFUSALS)
        if refused:
            script.refusals.append(command)
        if b"binary" in group.items or b"instance" in group.items:
            continue
        if b"quote" in group.items:
            source = b" ".join(map(unquote, group.items[group.items.index(b"quote") + 1 :]))
        else:
            source = text[group.start : group.end].replace(b"module definition", b"module", 1)
        row += text.count(b"\n", counted_to, command.start)
        counted_to = command.start
        reason = unquote(command.items[-1]).decode() if refused else None
        script.modules.append(Module(f"{name}:{row}", source, reason, group))
    return script
