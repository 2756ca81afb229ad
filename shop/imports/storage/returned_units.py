"""What has gone back stays gone, however a later file renames, splits, merges, reprices or drops lines.

Returned units are looked for in the file. Those that are not found stay on the order as they were, and
what was paid for them is taken off the lines that have grown, since that is where they may be hidden.
"""

from collections.abc import Sequence
from dataclasses import replace
from decimal import ROUND_UP, Decimal

from agent.ports.shop import PRICE_DIFFERENCE, is_same_item, smallest_coin
from shop.imports.amounts import shares
from shop.imports.records import ZERO, LineRecord, OrderRecord
from shop.imports.storage.line_ids import Pair, free_ids


def carry_over(order: OrderRecord, stored: Sequence[LineRecord], pairs: Sequence[Pair]) -> bool:
    """Mark the stored returns on the file's lines. True if that left any line worth less than it says."""
    if not (returned := [replace(old) for old in stored if old.gone]):
        return False
    reported = [line.refunded for line, _ in pairs]
    growth = _Growth(pairs)
    cheaper = growth.place(returned)
    for (line, _), refunded in zip(pairs, reported, strict=True):
        # The file may or may not count our refunds yet.
        line.refunded = min(max(line.refunded, refunded), line.quantity - line.exchanged)

    missing = [_only_what_is_gone(old, order.currency) for old in returned if old.gone]
    coin = smallest_coin(order.currency)
    grown = [
        min(max(amount, ZERO).quantize(coin, ROUND_UP), line.total)
        for amount, (line, _) in zip(growth.amounts, pairs, strict=True)
    ]
    hidden = min(sum((old.total for old in missing), ZERO), sum(grown, ZERO))
    if cheaper := min(cheaper.quantize(coin), sum(grown, ZERO) - hidden):
        missing.append(LineRecord("", "", PRICE_DIFFERENCE, 1, cheaper, refunded=1))
    for (line, _), share in zip(pairs, shares(hidden + cheaper, grown, order.currency), strict=True):
        line.discount += share
    _keep(order, missing, growth.successors, stored)
    return bool(hidden + cheaper)


class _Growth:
    """By how much each line of the file exceeds what it was, apart from the returns that it takes in."""

    def __init__(self, pairs: Sequence[Pair]) -> None:
        self.pairs = pairs
        self.successors = {was.line_id: line for line, was in pairs if was}
        self.amounts = [line.total - (was.total if was else 0) for line, was in pairs]
        self.units = [line.quantity - (was.quantity if was else 0) for line, was in pairs]

    def place(self, returned: list[LineRecord]) -> Decimal:
        """Move returned units onto the file's lines. Gives by how much they have become cheaper."""
        for line, _ in self.pairs:
            line.refunded = line.exchanged = 0
        cheaper = ZERO
        by_id = {old.line_id: old for old in returned}
        for at, (line, was) in enumerate(self.pairs):
            if was and (old := by_id.get(was.line_id)):
                cheaper += _move(old, line, line.quantity) * max(_each(old) - _each(line), ZERO)
                self.amounts[at] += old.gone * _each(old)  # the units that did not fit have left this line
        for old in (old for old in returned if old.gone):
            for at, (line, _) in enumerate(self.pairs):
                if self.units[at] > 0 and is_same_item((old.sku, old.name), (line.sku, line.name)):
                    moved = _move(old, line, self.units[at])
                    self.units[at] -= moved
                    self.amounts[at] -= moved * _each(line)
                    cheaper += moved * max(_each(old) - _each(line), ZERO)
        return cheaper


def _each(line: LineRecord) -> Decimal:
    return line.total / max(line.quantity, 1)


def _move(old: LineRecord, line: LineRecord, most: int) -> int:
    room = min(most, line.returnable)
    refunded = min(old.refunded, room)
    exchanged = min(old.exchanged, room - refunded)
    old.refunded, old.exchanged = old.refunded - refunded, old.exchanged - exchanged
    line.refunded, line.exchanged = line.refunded + refunded, line.exchanged + exchanged
    return refunded + exchanged


def _only_what_is_gone(old: LineRecord, currency: str) -> LineRecord:
    weights = [Decimal(old.gone), Decimal(old.quantity - old.gone)]
    discount, tax = (shares(amount, weights, currency)[0] for amount in (old.discount, old.tax))
    return replace(old, quantity=old.gone, discount=discount, tax=tax)


def _keep(
    order: OrderRecord,
    missing: list[LineRecord],
    successors: dict[str, LineRecord],
    stored: Sequence[LineRecord],
) -> None:
    fresh, taken = free_ids([*order.lines, *stored]), {"", *(line.line_id for line in order.lines)}
    for old in missing:
        own = successors.get(old.line_id)
        if own and own.unit_price == old.unit_price:  # the file only has fewer of them
            for name in ("quantity", "discount", "tax", "refunded", "exchanged"):
                setattr(own, name, getattr(own, name) + getattr(old, name))
        else:
            order.lines.append(replace(old, line_id=next(fresh)) if old.line_id in taken else old)
