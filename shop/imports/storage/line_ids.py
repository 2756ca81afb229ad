"""Which line of a file is which stored one. A line keeps its id, since waiting cases refer to it."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from operator import attrgetter

from agent.ports.shop import plain_name
from shop.imports.records import LineRecord

Pair = tuple[LineRecord, LineRecord | None]  # a line of the file, and what it was

content = attrgetter("sku", "name", "unit_price", "quantity", "discount", "tax")


def _item(line: LineRecord) -> str:
    return line.sku or plain_name(line.name)


# Ever looser signs that a line in the file is one that is stored. An empty one matches nothing.
# A file's own id comes late, since it may be no more than the row's number.
LIKENESSES: tuple[Callable[[LineRecord], object], ...] = (
    lambda line: line.line_id and (line.line_id, _item(line)),
    content,
    lambda line: (_item(line), line.unit_price, line.quantity),
    lambda line: (_item(line), line.unit_price),
    lambda line: line.sku,
    lambda line: (plain_name(line.name), line.unit_price),
    lambda line: plain_name(line.name),
    lambda line: line.line_id and (line.line_id, line.unit_price),
    lambda line: not line.sku and (line.unit_price, line.quantity),
    lambda line: not line.sku and (line.unit_price,),
)


def identify(lines: Sequence[LineRecord], stored: Sequence[LineRecord]) -> list[Pair]:
    """Pair each line with the one that it was, and give it its id, whatever the order of the rows."""
    pairs = _pair(sorted(lines, key=content), stored)
    given = {line.line_id for line in lines}
    fresh = free_ids([*lines, *stored])
    for line, was in pairs:
        line.line_id = line.line_id or (was.line_id if was and was.line_id not in given else next(fresh))
    return pairs


def free_ids(lines: Iterable[LineRecord]) -> Iterator[str]:
    taken = {line.line_id for line in lines}
    return (line_id for line_id in map(str, count(1)) if line_id not in taken)


def _pair(lines: list[LineRecord], stored: Sequence[LineRecord]) -> list[Pair]:
    pairs: list[Pair] = []
    # Of lines that are alike, those with returns are found first.
    unpaired = {old.line_id: old for old in sorted(stored, key=lambda old: not old.gone)}
    for likeness in LIKENESSES:
        if not lines or not unpaired:
            break
        alike: dict[object, deque[LineRecord]] = defaultdict(deque)
        for old in unpaired.values():
            alike[likeness(old)].append(old)
        unmatched = []
        for line in lines:
            if (sign := likeness(line)) and alike[sign]:
                pairs.append((line, unpaired.pop(alike[sign].popleft().line_id)))
            else:
                unmatched.append(line)
        lines = unmatched
    return pairs + [(line, None) for line in lines]
