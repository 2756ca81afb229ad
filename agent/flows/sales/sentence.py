"""A question cut into pieces. Readers use the pieces, and whatever none has used is left over."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from agent.understanding.patterns import fold

# What a pattern's match is, and its value or a function that gives it.
Entry = tuple[str, Any | Callable[[re.Match[str]], Any], re.Pattern[str]]

FILLER, UNKNOWN = "filler", "unknown"
# These join or frame a question. Unused, they leave its meaning as it is.
HARMLESS = {"and", "to", "with", "from", "in", "of", "which", "analyse", "refine", "change"}
# Unused, these are named together with the piece that they lead up to.
LEADING = {"excluding", "including", "by", "versus", "since", "after", "before", "until", "count", "rank"}
TAKEN = "\0"


@dataclass(eq=False)
class Piece:
    kind: str
    value: Any
    start: int
    end: int
    used: bool = False


class Sentence:
    def __init__(self, words: str, entries: Iterable[Entry]) -> None:
        """The earlier of two entries wins."""
        self.words, rest = words, fold(words)
        pieces = []
        for kind, value, pattern in entries:
            for found in pattern.finditer(rest):
                pieces.append(Piece(kind, value(found) if callable(value) else value, *found.span()))
            rest = pattern.sub(lambda found: TAKEN * len(found[0]), rest)
        self.pieces = sorted((one for one in pieces if one.kind != FILLER), key=lambda one: one.start)

    def all(self, *kinds: str) -> list[Piece]:
        """Those that are not used yet."""
        return [piece for piece in self.pieces if piece.kind in kinds and not piece.used]

    def has(self, *kinds: str) -> bool:
        return any(piece.kind in kinds for piece in self.pieces)

    def take(self, *kinds: str) -> list[Piece]:
        taken = self.all(*kinds)
        use(*taken)
        return taken

    def give_back(self, kind: str) -> None:
        for piece in self.pieces:
            piece.used &= piece.kind != kind

    def before(self, piece: Piece, *kinds: str) -> Piece | None:
        """The piece just before it, if that is of one of these kinds."""
        return self._at(self.pieces.index(piece) - 1, kinds)

    def after(self, piece: Piece, *kinds: str) -> Piece | None:
        return self._at(self.pieces.index(piece) + 1, kinds)

    def _at(self, place: int, kinds: tuple[str, ...]) -> Piece | None:
        piece = self.pieces[place] if 0 <= place < len(self.pieces) else None
        return piece if piece and piece.kind in kinds else None

    def join(self, first: Piece, last: Piece) -> None:
        """The first grows to hold all up to the last."""
        del self.pieces[self.pieces.index(first) + 1 : self.pieces.index(last) + 1]
        first.end = last.end

    def text(self, piece: Piece) -> str:
        return self.words[piece.start : piece.end]

    def left_over(self) -> list[str]:
        spans: list[list[int]] = []
        for piece, following in zip(self.pieces, [*self.pieces[1:], None], strict=False):
            if not piece.used and piece.kind not in HARMLESS:
                end = following.end if following and piece.kind in LEADING else piece.end
                if spans and not self.words[spans[-1][1] : piece.start].strip():
                    spans[-1][1] = end
                else:
                    spans.append([piece.start, end])
        return [self.words[start:end].strip() for start, end in spans]


def use(*pieces: Piece | None) -> None:
    for piece in filter(None, pieces):
        piece.used = True
