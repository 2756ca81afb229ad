"""A backup's format: a heading, then frames that are encrypted one by one, so that any size streams.

Each frame holds the backup's id and its own number, and the last says that it is the last. So one that
is cut short, shuffled or mixed with another is noticed.
"""

import os
from collections.abc import Iterable, Iterator
from itertools import count, groupby
from typing import IO

from chat.encryption import Unreadable, key_ring

HEADING = b"Stillhere backup, format 1\n"
FRAME_BYTES = 2**20
ID_BYTES = 8
END = "end"

Section = tuple[str, Iterable[bytes]]  # a name, and its contents in pieces


def write(file: IO[bytes], sections: Iterable[Section]) -> None:
    backup, numbers, ring = os.urandom(ID_BYTES), count(), key_ring()

    def frame(name: str, content: bytes) -> None:
        sealed = ring.seal(backup + next(numbers).to_bytes(8) + name.encode() + b"\0" + content)
        file.write(len(sealed).to_bytes(4) + sealed)

    file.write(HEADING)
    for name, pieces in sections:
        gathered = bytearray()
        for piece in pieces:
            gathered += piece
            if len(gathered) >= FRAME_BYTES:
                frame(name, bytes(gathered))
                gathered.clear()
        frame(name, bytes(gathered))
    frame(END, b"")


def read(file: IO[bytes]) -> Iterator[Section]:
    for name, frames in groupby(_frames(file), key=lambda frame: frame[0]):
        yield name, (content for _, content in frames)


def verify(file: IO[bytes]) -> None:
    file.seek(0)
    for _ in _frames(file):
        pass
    file.seek(0)


def _frames(file: IO[bytes]) -> Iterator[tuple[str, bytes]]:
    if file.read(len(HEADING)) != HEADING:
        raise Unreadable("it is not a Stillhere backup, or was written by a later release")
    backup = b""
    for number in count():
        frame = key_ring().open(file.read(int.from_bytes(file.read(4))))
        backup = backup or frame[:ID_BYTES]
        if not frame.startswith(start := backup + number.to_bytes(8)):
            raise Unreadable("its parts are out of order")
        name, _, content = frame.removeprefix(start).partition(b"\0")
        if name.decode() == END:
            return
        yield name.decode(), content
