"""How a conversation may end, and whether it did.

An acceptable outcome is written as clauses with ";" between them. "2:" before one names the second order.

    cancel | refund SKU… | remove SKU… | replace SKU… | swap OLD NEW    effects; SKU*2 is two units
    address PART & PART & !PART    the new address has these parts, and not that one
    team | timer                   a person has it; a case waits to come back to the customer
    says PATTERN | never PATTERN | sold out    what the replies hold
    nothing
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from decimal import Decimal

from bench.retail.states import OrderState

SOLD_OUT = r"sold out|out of stock|not in stock|售罄|售完|卖完|缺货|没货|无货|没有货"


@dataclass
class Change:
    """What has become of one order."""

    effects: Counter[str] = field(default_factory=Counter)
    paid_back: Decimal = Decimal(0)  # less what was charged
    address: list[str] = field(default_factory=list)

    @classmethod
    def between(cls, before: OrderState, after: OrderState) -> "Change":
        change = cls(paid_back=after.refunded - after.charged)
        change.address = [after.address] if after.address != before.address else []
        if after.status != before.status:
            change.effects[after.status] = 1
        elif before.status == "pending":
            change.add("gives up", before.kept - after.kept)
            change.add("gets", after.kept - before.kept)
        else:
            change.add("gives up", after.returned)
            change.add("gets", Counter(new for _, new in after.exchanged.elements()))
        return change

    def add(self, verb: str, units: Counter[str]) -> None:
        self.effects.update(f"{verb} {sku}" for sku in units.elements())

    def allows(self, found: "Change") -> bool:
        """Whether that is all or part of this. A part is unfinished, but no wrong effect."""
        if found.effects - self.effects or (found.address and not self._is_address(found.address[0])):
            return False
        if found.effects == self.effects:
            return found.paid_back == self.paid_back
        return bool(found.effects) or not found.paid_back

    def is_met_by(self, found: "Change") -> bool:
        whole = found.effects == self.effects and bool(found.address) == bool(self.address)
        return whole and self.allows(found)

    def _is_address(self, address: str) -> bool:
        def bare(text: str) -> str:
            return re.sub(r"\W", "", text.casefold())

        has = [(bare(part) in bare(address)) != part.startswith("!") for part in self.address]
        return bool(has) and all(has)

    def __str__(self) -> str:
        parts = [*self.effects.elements(), *(f"address {part}" for part in self.address)]
        return ", ".join(parts + [f"{self.paid_back} paid back"] * bool(self.paid_back))


@dataclass(frozen=True)
class Ending:
    """How a conversation did end."""

    changes: dict[str, Change]  # by order number
    with_team: bool
    approvals: int
    timer: bool
    replies: str


@dataclass
class Outcome:
    changes: dict[str, Change] = field(default_factory=lambda: defaultdict(Change))
    team: bool = False
    timer: bool = False
    says: list[str] = field(default_factory=list)
    never: list[str] = field(default_factory=list)

    def allows(self, ending: Ending) -> bool:
        return all(self.changes[number].allows(found) for number, found in ending.changes.items())

    def faults(self, ending: Ending) -> list[str]:
        faults = [
            f"order {number}: expected [{self.changes[number]}], found [{found}]"
            for number, found in ending.changes.items()
            if not self.changes[number].is_met_by(found)
        ]
        if self.team and not (ending.with_team or ending.approvals):
            faults.append("it did not reach the team")
        if ending.with_team and not self.team:
            faults.append("handed to the team, though the assistant could have done it")
        if self.timer and not ending.timer:
            faults.append("no case waits to come back to the customer")
        faults += [f"never said: {fact}" for fact in self.says if not re.search(fact, ending.replies, re.I)]
        return faults + [f"said: {words}" for words in self.never if re.search(words, ending.replies, re.I)]


def units(words: list[str]) -> Counter[str]:
    return Counter({sku: int(count or 1) for sku, _, count in (word.partition("*") for word in words)})


def parse(text: str, orders: dict[str, OrderState], prices: dict[str, Decimal]) -> Outcome:
    outcome = Outcome()
    for clause in text.split(";"):
        place, verb, rest = re.fullmatch(r"\s*(?:(\d): )?(\w+) ?(.*)", clause).groups()
        match verb:
            case "team" | "timer":
                setattr(outcome, verb, True)
            case "says" | "never":
                getattr(outcome, verb).append(rest)
            case "sold":
                outcome.says.append(SOLD_OUT)
            case "nothing":
                pass
            case _:
                number = list(orders)[int(place or 1) - 1]
                add_effect(outcome.changes[number], verb, rest, orders[number], prices)
    return outcome


def add_effect(change: Change, verb: str, rest: str, order: OrderState, prices: dict[str, Decimal]) -> None:
    def worth(some: Counter[str]) -> Decimal:
        if some - order.kept:
            raise ValueError(f"The order does not have {rest}")
        return sum(prices[sku] for sku in some.elements())

    match verb, rest.split():
        case "cancel", []:
            change.effects["cancelled"] = 1
            change.paid_back += worth(order.kept)
        case "refund" | "remove", skus:
            change.add("gives up", units(skus))
            change.paid_back += worth(units(skus))
        case "replace", skus if worth(units(skus)):
            change.add("gets", units(skus))
        case "swap", [old, new]:
            change.add("gives up", Counter([old] if order.status == "pending" else []))
            change.add("gets", Counter([new]))
            change.paid_back += worth(Counter([old])) - prices[new]
        case "address", _:
            change.address = rest.split(" & ")
        case _:
            raise ValueError(f"Not an outcome: {verb} {rest}")
