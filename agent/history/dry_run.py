"""Ports that cannot write. They read the world as it was, as far as that is on record."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar, cast

from agent.history.steps import Step
from agent.ports import Ports
from agent.ports.ledger import Claim, effect_key
from agent.ports.memory import InMemoryMemory, Profile
from agent.ports.sales import InMemoryResultStore
from agent.ports.shop import Order, Refund, Refusal, Refused, Settlement, Shop, Swap, Units

T = TypeVar("T")

MADE_UP = "DRY-RUN"
READS = ("variants", "categories", "products", "listings")


class RecordedEffect(NamedTuple):
    """What the shop said to a real effect."""

    facts: dict[str, Any]
    answer: Any
    refused: bool = False


class DryEffect(NamedTuple):
    """An effect that would have happened."""

    case: str
    name: str
    facts: dict[str, Any]


@dataclass(frozen=True)
class ReplaySources:
    """What a replay may read."""

    ports: Ports
    profile: Profile = field(default_factory=lambda: Profile())
    effects: Mapping[str, RecordedEffect] = field(default_factory=dict)  # by key
    # Each case's share of a subject, among the claims that counted at that time.
    claims: Callable[[Claim, datetime], Mapping[str, Decimal]] = lambda claim, when: {}
    shelved: Callable[[str], Any] = lambda key: None


@dataclass(frozen=True)
class Replay:
    """What really happened, beside what the replay did."""

    real: list[Step]
    replayed: list[Step]
    effects: list[DryEffect]


class NotInDryRun(AttributeError):
    pass


class DryRun:
    """The ports of one replay."""

    def __init__(self, world: ReplaySources, began: datetime) -> None:
        real, self.now = world.ports, began
        self.shop, self.ledger = DryShop(real.shop, began), DryLedger(world, began)
        memory = InMemoryMemory()
        memory.write(world.profile)
        # Only what is named here is real. Any other port, and any new one, has its in-memory default.
        self.ports = Ports(
            shop=cast(Shop, self.shop),
            ledger=self.ledger,
            memory=memory,
            mail=(lambda to, subject, body: None) if real.mail else None,
            now=lambda: self.now.astimezone(real.now().tzinfo),
            understander=real.understander,
            policy=real.policy,
            tuned=real.tuned,
            wordings=real.wordings,
            catalogues=real.catalogues,
            guidance=real.guidance,
            knowledge=real.knowledge,
            sales=real.sales,
            shelf=DryResultStore(world),
            model=real.model,
            encoder=real.encoder,
            team_is_online=real.team_is_online,
        )

    def follow(self, real: Sequence[Step]) -> None:
        """Take the time and the orders from these real steps: by now the refund has changed its order."""
        self.now = real[0].at if real else self.now
        for step in reversed(real):
            self.shop.orders |= {order["id"].lower(): order for order in _orders_in(step.after.values())}


def _orders_in(values: Iterable[Any]) -> list[Order]:
    return [cast(Order, v) for v in values if isinstance(v, dict) and v.keys() >= Order.__required_keys__]


class DryShop:
    def __init__(self, real: Shop, began: datetime) -> None:
        self._real, self._today = real, began.date()
        self.orders: dict[str, Order] = {}

    def __getattr__(self, name: str) -> Any:
        if name not in READS:
            raise NotInDryRun(f"A dry run does not ask the shop to {name}")
        return getattr(self._real, name)

    def order(self, order_id: str) -> Order | None:
        return self.orders.get(order_id.lstrip("#").lower()) or self._real.order(order_id)

    def orders_of(self, email: str) -> list[Order]:
        return [self.orders.get(order["id"].lower(), order) for order in self._real.orders_of(email)]

    def refund(self, key: str, order_id: str, units: list[Units], amount: Decimal, reason: str) -> Refund:
        if (order := self.order(order_id)) is None:
            raise Refused("unknown_order")
        return Refund(
            id=MADE_UP, amount=amount, currency=order["currency"], status="issued", issued_on=self._today
        )

    def cancel(self, key: str, order_id: str, amount: Decimal, reason: str) -> Settlement:
        return self.exchange(key, order_id, [], -amount)

    def exchange(self, key: str, order_id: str, swaps: list[Swap], difference: Decimal) -> Settlement:
        refund = self.refund(key, order_id, [], -difference, "") if difference < 0 else None
        return Settlement(refund=refund, due=max(difference, Decimal(0)))

    change_items, compensate = exchange, refund

    def remove_items(self, key: str, order_id: str, units: list[Units], amount: Decimal) -> Settlement:
        return self.cancel(key, order_id, amount, "")

    def replace(self, key: str, order_id: str, units: list[Units], reason: str) -> None:
        pass

    def change_address(self, key: str, order_id: str, address: str) -> None:
        pass

    def open_credit(self, key: str, email: str, amount: Decimal, currency: str, months: int) -> str:
        return MADE_UP


class DryResultStore(InMemoryResultStore):
    def __init__(self, world: ReplaySources) -> None:
        super().__init__()
        self.world = world

    def get(self, key: str) -> Any:
        return self.values[key] if key in self.values else self.world.shelved(key)


class DryLedger:
    def __init__(self, world: ReplaySources, began: datetime) -> None:
        self.world, self.began = world, began
        self.claims: dict[str, dict[str, Decimal]] = {}  # by subject and case
        self.released: set[str] = set()
        self.rehearsed: list[DryEffect] = []

    def reserve(self, case: str, claims: Sequence[Claim]) -> bool:
        if any(sum((self._shares(c) | {case: c.amount}).values()) > c.limit for c in claims):
            return False
        for claim in claims:
            self.claims.setdefault(claim.on, {})[case] = claim.amount
        return True

    def claimed(self, subjects: Sequence[str], *, until_done: bool = False) -> dict[str, Decimal]:
        none = Decimal(0)
        claims = [Claim(on, none, none, until_done=until_done) for on in subjects]
        return {claim.on: sum(self._shares(claim).values(), none) for claim in claims}

    def release(self, case: str) -> None:
        self.released.add(case)
        for shares in self.claims.values():
            shares.pop(case, None)

    def once(self, case: str, name: str, facts: dict[str, Any], act: Callable[[str], T]) -> T:
        self.rehearsed.append(DryEffect(case, name, facts))
        real = self.world.effects.get(effect_key(case, name))
        if real is None or real.facts != facts:
            return act(MADE_UP)
        if real.refused:
            raise Refused(cast(Refusal, real.answer))
        return cast(T, real.answer)

    def _shares(self, claim: Claim) -> dict[str, Decimal]:
        real = self.world.claims(claim, self.began)
        return {case: real[case] for case in real.keys() - self.released} | self.claims.get(claim.on, {})
