"""All that the agent needs from outside. It reaches steps as LangGraph's runtime context, unsaved."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import Any, cast

from agent.ports.guesses import Guesses, InMemoryGuesses
from agent.ports.knowledge import Knowledge, NoKnowledge
from agent.ports.ledger import InMemoryLedger, Ledger
from agent.ports.memory import InMemoryMemory, Memory
from agent.ports.sales import InMemoryShelf, Sales, Shelf
from agent.ports.shop import Shop
from agent.understanding.situation import Understander


class Outage(Exception):
    """From a port: the caller's own storage is down. No step has failed: offer the input again."""


@dataclass(frozen=True)
class Policy:
    shop_name: str = "Stillhere"
    currency: str = "USD"
    refund_auto_limit: Decimal = Decimal(50)
    return_days: int = 30
    return_instructions: str = ""  # when there are any, goods come back before the money does
    patience: timedelta = timedelta(hours=24)  # with an unanswered question, unless its flow has its own


@dataclass(frozen=True, kw_only=True)
class Ports:
    """The defaults suit a script with one customer. `chat` replaces them with durable ones."""

    shop: Shop
    understander: Understander
    policy: Policy = field(default_factory=Policy)
    knowledge: Knowledge = field(default_factory=NoKnowledge)
    ledger: Ledger = field(default_factory=InMemoryLedger)
    guesses: Guesses = field(default_factory=InMemoryGuesses)
    memory: Memory = field(default_factory=InMemoryMemory)
    sales: Sales | None = None  # for staff only
    shelf: Shelf = field(default_factory=InMemoryShelf)
    model: Any = None  # a LangChain chat model, for open questions
    encoder: Any = None  # an `agent.understanding.encoder.Encoder`, for matching by meaning
    mail: Callable[[str, str, str], None] | None = None  # to, subject, body
    now: Callable[[], datetime] = lambda: datetime.now(UTC)  # in the shop's time zone
    # Takes back an approval, by its question's id. False if an operator has decided it first.
    withdraw: Callable[[str], bool] = lambda question: True
    tuned: Callable[[str], dict[str, Any]] = lambda flow: {}  # what operators have set of its `Flow.rules`
    team_is_online: Callable[[], bool] = lambda: False
    callbacks: Sequence[Any] = ()  # LangChain's handlers, such as a tracer. They see what customers write
    # Shows the answer so far. It is not kept.
    stream: Callable[[str], None] = lambda text: None


# To read threads with, where no step is run.
NO_PORTS = Ports(shop=cast(Shop, None), understander=cast(Understander, None))
