#!/usr/bin/env python3
"""Assembles the text in its argument through the C API, and writes the binary to standard output.

The structures mirror <watc/c_api.h>. The dynamic loader must be able to find the library, for
instance through LD_LIBRARY_PATH.
"""

import ctypes
import sys
from ctypes import POINTER, Structure, c_char_p, c_int, c_size_t, c_uint32, c_void_p

LIBRARY = "libwatc_c.so.0.1"
OK, ERRORS, INVALID_ARGUMENT, OUT_OF_MEMORY, INTERNAL_ERROR = range(5)
NO_VALIDATE, NO_ENCODE, WARNINGS, DEBUG_NAMES, DWARF, RELOCATABLE = (1 << bit for bit in range(6))


class Options(Structure):
    _fields_ = [
        ("flags", c_uint32),
        ("threads", c_uint32),
        ("features", c_char_p),
        ("source_path", c_char_p),
        ("source_map_url", c_char_p),
    ]


class Bytes(Structure):
    _fields_ = [("data", c_void_p), ("size", c_size_t)]

    def __bytes__(self) -> bytes:
        return ctypes.string_at(self.data, self.size)

    def __str__(self) -> str:
        return bytes(self).decode(errors="replace")


class Position(Structure):
    _fields_ = [("offset", c_uint32), ("row", c_uint32), ("column", c_uint32)]


class Place(Structure):
    _fields_ = [("begin", Position), ("end", Position)]


class Note(Structure):
    _fields_ = [("place", Place), ("message", Bytes)]


class Edit(Structure):
    _fields_ = [("begin", c_uint32), ("end", c_uint32), ("replacement", Bytes)]


class Fix(Structure):
    _fields_ = [
        ("title", Bytes),
        ("is_certain", c_int),
        ("edits", POINTER(Edit)),
        ("edit_count", c_size_t),
    ]


class Diagnostic(Structure):
    _fields_ = [
        ("severity", c_int),
        ("code", Bytes),
        ("place", Place),
        ("message", Bytes),
        ("notes", POINTER(Note)),
        ("note_count", c_size_t),
        ("fixes", POINTER(Fix)),
        ("fix_count", c_size_t),
    ]

    def __str__(self) -> str:
        return f"{self.place.begin.row}:{self.place.begin.column}: {self.message} [{self.code}]"


class Result(Structure):
    _fields_ = [
        ("status", c_int),
        ("output", Bytes),
        ("source_map", Bytes),
        ("diagnostics", POINTER(Diagnostic)),
        ("diagnostic_count", c_size_t),
    ]


class WatcError(Exception):
    """The text has errors, or the library could not finish."""


def load(path: str = LIBRARY) -> ctypes.CDLL:
    library = ctypes.CDLL(path)
    library.watc_assemble.argtypes = [c_char_p, c_size_t, POINTER(Options)]
    library.watc_assemble.restype = POINTER(Result)
    library.watc_format.argtypes = [c_char_p, c_size_t]
    library.watc_format.restype = POINTER(Result)
    library.watc_free.argtypes = [POINTER(Result)]
    library.watc_free.restype = None
    library.watc_version.restype = c_char_p
    return library


def assemble(library: ctypes.CDLL, text: bytes, options: Options | None = None) -> bytes:
    pointer = library.watc_assemble(text, len(text), options)
    try:
        result = pointer.contents
        if result.status != OK:
            rows = map(str, result.diagnostics[: result.diagnostic_count])
            raise WatcError("\n".join(rows) or f"watc_assemble gave status {result.status}")
        return bytes(result.output)
    finally:
        library.watc_free(pointer)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: assemble.py TEXT > module.wasm")
    try:
        sys.stdout.buffer.write(assemble(load(), sys.argv[1].encode()))
    except WatcError as error:
        sys.exit(str(error))
