"""The little of the binary format that comparing two modules takes."""

from collections.abc import Iterator

HEADER_SIZE = 8
CUSTOM_SECTION = 0


def leb128(value: int) -> bytes:
    encoded = bytearray()
    while value > 0x7F:
        encoded.append(value & 0x7F | 0x80)
        value >>= 7
    return bytes(encoded + bytes([value]))


def read_leb128(data: bytes, at: int) -> tuple[int, int]:
    """The value at `at`, and the offset after it."""
    value = shift = 0
    while True:
        byte = data[at]
        at += 1
        value |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            return value, at


def sections(module: bytes) -> Iterator[tuple[bytes | None, bytes]]:
    """Each whole section, after its name if it is a custom one."""
    begin = HEADER_SIZE
    while begin < len(module):
        size, content = read_leb128(module, begin + 1)
        name = None
        if module[begin] == CUSTOM_SECTION:
            length, name_begin = read_leb128(module, content)
            name = module[name_begin : name_begin + length]
        yield name, module[begin : content + size]
        begin = content + size


def without_names(module: bytes) -> bytes:
    """wasm-tools writes a name section for any identifier, and watc only when asked."""
    kept = (section for name, section in sections(module) if name != b"name")
    return module[:HEADER_SIZE] + b"".join(kept)
