"""A line keeps its id from one import to the next, since refunds and waiting cases refer to it."""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from itertools import count
from operator import attrgetter

from shop.imports.records import LineRecord

content = attrgetter("sku", "name", "unit_price", "quantity", "discount", "tax")

# Ever looser signs that a line in the file is one that is stored. An empty one matches nothing.
LIKENESSES: tuple[Callable[[LineRecord], object], ...] = (
    content,
    lambda line: (line.sku or line.name, line.unit_price, line.quantity),
    lambda line: (line.sku or line.name, line.unit_price),
    lambda line: line.sku,
    lambda line: line.name,
)


def identify(lines: Sequence[LineRecord], stored: Sequence[LineRecord]) -> None:
    """Give each line its id, whatever the order of the rows."""
    given = {line.line_id for line in lines}
    unclaimed = {old.line_id: old for old in stored if old.line_id not in given}
    _inherit([line for line in lines if not line.line_id], unclaimed)
    # A line with returns keeps its id even if the file now gives another, or it could be refunded again.
    known = {old.line_id for old in stored}
    returned = {old.line_id: old for old in unclaimed.values() if old.refunded or old.exchanged}
    _inherit([line for line in lines if line.line_id and line.line_id not in known], returned)
    _name_new([line for line in lines if not line.line_id], given | known)


def _inherit(lines: list[LineRecord], unclaimed: dict[str, LineRecord]) -> None:
    for likeness in LIKENESSES:
        if not lines or not unclaimed:
            return
        alike: dict[object, deque[LineRecord]] = defaultdict(deque)
        for old in sorted(unclaimed.values(), key=lambda old: not (old.refunded or old.exchanged)):
            alike[likeness(old)].append(old)
        unmatched = []
        for line in sorted(lines, key=content):
            if (sign := likeness(line)) and alike[sign]:
                line.line_id = unclaimed.pop(alike[sign].popleft().line_id).line_id
            else:
                unmatched.append(line)
        lines = unmatched


def _name_new(lines: list[LineRecord], taken: set[str]) -> None:
    numbers = (line_id for line_id in map(str, count(1)) if line_id not in taken)
    for line in sorted(lines, key=content):
        line.line_id = next(numbers)
