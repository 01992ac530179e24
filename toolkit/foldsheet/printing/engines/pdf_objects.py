"""Reads and writes a PDF as numbered objects, without parsing them (ISO 32000, 7.5).

A tagged page has some 300 objects. A PDF library, which parses each, would take longer to join
a long report than Typst takes to draw it, and several times the memory.
"""

import io
import re
import struct
import zlib
from collections.abc import Callable, Iterable
from itertools import accumulate, pairwise

STREAM = b">>\nstream\n"  # parts an object's dictionary from its data
_REFERENCE = re.compile(rb"(\d+) 0 R")
_BRACKET_OR_ESCAPE = re.compile(rb"(\\.|[()])", re.DOTALL)
_HEADER = b"%PDF-1.7\n%\x80\x80\x80\x80\n"
_OBJECTS_PACKED_TOGETHER = 200
_QUICK_COMPRESSION = 2
_ENTRY = struct.Struct(">BIH")
_FREE, _LOOSE, _PACKED = range(3)


def read_objects(pdf: bytes) -> tuple[dict[int, bytes], bytes]:
    """The objects and the trailer of a PDF such as Typst writes: numbered in order, none packed."""
    end = pdf.rindex(b"\nxref\n")
    table, _, trailer = pdf[end:].partition(b"trailer")
    starts = [int(offset) for offset in re.findall(rb"(\d{10}) 00000 n", table)]
    objects = {
        number: pdf[pdf.index(b"obj", start) + 3 : pdf.rindex(b"endobj", start, stop)].strip()
        for number, (start, stop) in enumerate(pairwise([*starts, end]), start=1)
    }
    return objects, trailer


def reference(body: bytes, key: bytes) -> int:
    """The number of the object that a dictionary's key names."""
    return int(body.partition(b"/%b " % key)[2].split()[0])


def references(body: bytes, key: bytes) -> list[int]:
    """The numbers of the objects that a dictionary's key lists."""
    listed = body.partition(b"/%b[" % key)[2].partition(b"]")[0]
    return [int(number) for number in _REFERENCE.findall(listed)]


def renumbered(body: bytes, reference_to: Callable[[bytes], bytes]) -> bytes:
    """The object with new references. Its data and its strings, in brackets, are left alone."""
    keys, stream, data = body.partition(STREAM)
    if b"(" not in keys:  # as in nearly every tag
        return _with_references(keys, reference_to) + stream + data
    pieces, depth = [], 0
    for piece in _BRACKET_OR_ESCAPE.split(keys):
        depth += (piece == b"(") - (piece == b")")
        pieces.append(piece if depth else _with_references(piece, reference_to))
    return b"".join([*pieces, stream, data])


def _with_references(keys: bytes, reference_to: Callable[[bytes], bytes]) -> bytes:
    pieces = _REFERENCE.split(keys)
    pieces[1::2] = map(reference_to, pieces[1::2])
    return b"".join(pieces)


class ObjectWriter:
    """Packs small objects into compressed streams, which makes a tagged file a third the size."""

    def __init__(self, reserved: int) -> None:
        self._file = io.BytesIO()
        self._file.write(_HEADER)
        self._entries = [_ENTRY.pack(_FREE, 0, 0xFFFF)] * (reserved + 1)
        self._waiting: list[tuple[int, bytes]] = []

    def new_number(self) -> int:
        self._entries.append(self._entries[0])
        return len(self._entries) - 1

    def add(self, number: int, body: bytes) -> None:
        if STREAM in body:
            self._entries[number] = _ENTRY.pack(_LOOSE, self._file.tell(), 0)
            self._file.write(b"%d 0 obj\n%b\nendobj\n" % (number, body))
        else:
            self._waiting.append((number, body))
            if len(self._waiting) == _OBJECTS_PACKED_TOGETHER:
                self._pack()

    def finish(self, catalog: int, information: int) -> bytes:
        self._pack()
        number, start = self.new_number(), self._file.tell()
        self._entries[number] = _ENTRY.pack(_LOOSE, start, 0)
        keys = b"/Type/XRef/W[1 4 2]/Size %d/Root %d 0 R/Info %d 0 R"
        self.add(number, _stream(keys % (number + 1, catalog, information), self._entries))
        self._file.write(b"startxref\n%d\n%%%%EOF\n" % start)
        return self._file.getvalue()

    def _pack(self) -> None:
        waiting, self._waiting = self._waiting, []
        if not waiting:
            return
        container, index = self.new_number(), b""
        bodies = [body + b"\n" for _, body in waiting]
        offsets = accumulate(map(len, bodies), initial=0)
        for place, ((number, _), offset) in enumerate(zip(waiting, offsets, strict=False)):
            self._entries[number] = _ENTRY.pack(_PACKED, container, place)
            index += b"%d %d " % (number, offset)
        keys = b"/Type/ObjStm/N %d/First %d" % (len(waiting), len(index))
        self.add(container, _stream(keys, [index, *bodies]))


def _stream(keys: bytes, pieces: Iterable[bytes]) -> bytes:
    data = zlib.compress(b"".join(pieces), _QUICK_COMPRESSION)
    return b"<<%b/Filter/FlateDecode/Length %d%b%b\nendstream" % (keys, len(data), STREAM, data)
