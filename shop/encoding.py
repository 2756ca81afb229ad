"""Which encoding a text file has."""

import re
from collections.abc import Iterator
from functools import partial
from typing import IO

import chardet

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
USUAL = [*UNICODE, "cp1252", "gb18030"]  # what Excel writes in English and in Chinese
OTHERS = ["cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp874", "cp932", "cp949", "big5hkscs"]
SAMPLE_BYTES = 64 * 1024
SEPARATOR = re.compile(rb"[,;\t\r\n]")


def encoding_of(file: IO[bytes]) -> str:
    """Empty if it is not text. A name or two fit many encodings, so only more text may pick a rare one."""
    sample = _sample(file)
    has_much_text = len({byte for byte in sample if byte > 127}) >= 16 or b"charset=" in sample
    candidates = USUAL + OTHERS if has_much_text else USUAL
    return chardet.detect(sample, include_encodings=candidates, compat_names=False)["encoding"] or ""


def telling_cells(file: IO[bytes]) -> Iterator[bytes]:
    """The parts that say something about the encoding. In a table the rest would drown them."""
    for lines in iter(partial(_next_lines, file), b""):
        if not lines.isascii():
            yield from (cell for cell in SEPARATOR.split(lines) if not cell.isascii() or b"charset=" in cell)


def _sample(file: IO[bytes]) -> bytes:
    start = file.read(SAMPLE_BYTES)
    if start.count(0) > len(start) / 20:  # two or four bytes to a character, which must not be cut apart
        return start
    file.seek(0)
    cells: dict[bytes, None] = {}
    size = 0
    for cell in telling_cells(file):
        size += len(cell) * (cell not in cells)
        cells[cell] = None
        if size > SAMPLE_BYTES:
            break
    return b"\n".join(cells) + b"\n" if cells else b""


def _next_lines(file: IO[bytes]) -> bytes:
    return file.read(SAMPLE_BYTES) + file.readline(64 * SAMPLE_BYTES)
