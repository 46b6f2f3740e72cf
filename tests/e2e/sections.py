"""Takes a binary module apart into its sections."""

PREAMBLE = b"\0asm\1\0\0\0"


def read_unsigned(binary, at):
    """A LEB128 number, and where it ends."""
    value = shift = 0
    while True:
        value |= (binary[at] & 0x7F) << shift
        shift += 7
        at += 1
        if binary[at - 1] < 0x80:
            return value, at


def without_names(binary):
    """The module without its name section."""
    assert binary.startswith(PREAMBLE)
    kept, at = [PREAMBLE], len(PREAMBLE)
    while at < len(binary):
        size, payload = read_unsigned(binary, at + 1)
        if binary[at] != 0 or not binary.startswith(b"\4name", payload):
            kept.append(binary[at : payload + size])
        at = payload + size
    return b"".join(kept)
