"""All that the agent needs from outside. It reaches steps as LangGraph's runtime context, unsaved."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import TYPE_CHECKING, cast

from agent.hours import Span
from agent.ports.attempts import AttemptCounter, InMemoryAttemptCounter
from agent.ports.knowledge import Knowledge, NoKnowledge
from agent.ports.ledger import InMemoryLedger, Ledger
from agent.ports.memory import InMemoryMemory, Memory
from agent.ports.sales import InMemoryResultStore, ResultStore, Sales
from agent.ports.shop import Shop
from agent.understanding.situation import Understander
from agent.wording import Catalogues, Wordings

if TYPE_CHECKING:  # each takes seconds to load
    from langchain_core.callbacks import BaseCallbackHandler
    from langchain_core.language_models import BaseChatModel

    from agent.understanding.encoder import Encoder


class Outage(Exception):
    """From a port: the caller's own storage is down. No step has failed: offer the input again."""


@dataclass(frozen=True)
class Policy:
    shop_name: str = "Stillhere"
    currency: str = "USD"
    refund_auto_limit: Decimal = Decimal(50)
    return_days: int = 30
    return_instructions: str = ""  # when there are any, goods come back before the money does
    reply_hours: int = 24  # within which the team answers a customer who was passed to it
    patience: timedelta = timedelta(hours=24)  # with an unanswered question, unless its flow has its own
    foreign_auto_limits: Mapping[str, Decimal] = field(default_factory=dict)  # by currency
    review_all: bool = False  # every effect needs an operator
    hours: tuple[Span, ...] = ()  # in which the team is in. With none, it always is

    def auto_limit(self, currency: str) -> Decimal | None:
        """How much may go back to a customer unreviewed. None in a currency for which no limit is set."""
        return self.refund_auto_limit if currency == self.currency else self.foreign_auto_limits.get(currency)


@dataclass(frozen=True, kw_only=True)
class ShopPorts:
    """The business: its data, its clock and its mail."""

    shop: Shop
    knowledge: Knowledge = field(default_factory=NoKnowledge)
    sales: Sales | None = None  # for staff only
    now: Callable[[], datetime] = lambda: datetime.now(UTC)  # in the shop's time zone
    mail: Callable[[str, str, str], None] | None = None  # to, subject, body


@dataclass(frozen=True, kw_only=True)
class LanguagePorts:
    """What reads a customer's words."""

    understander: Understander
    model: "BaseChatModel | None" = None  # for open questions
    voice: bool = False  # the model also words the replies
    encoder: "Encoder | None" = None  # for matching by meaning


@dataclass(frozen=True, kw_only=True)
class StoragePorts:
    """What is kept beside the checkpoints."""

    ledger: Ledger = field(default_factory=InMemoryLedger)
    guesses: AttemptCounter = field(default_factory=InMemoryAttemptCounter)
    memory: Memory = field(default_factory=InMemoryMemory)
    shelf: ResultStore = field(default_factory=InMemoryResultStore)


@dataclass(frozen=True, kw_only=True)
class TeamPorts:
    """The owner and the operators: what they have set, and where they stand."""

    policy: Policy = field(default_factory=Policy)
    tuned: Callable[[str], Mapping[str, object]] = lambda flow: {}  # what they have set of its `Flow.rules`
    wordings: Wordings = field(default_factory=dict)
    catalogues: Catalogues = field(default_factory=dict)
    guidance: str = ""  # the owner's instructions to a model: tone, and when to hand over
    team_is_online: Callable[[], bool] = lambda: False
    # Takes back an approval, by its question's id. False if an operator has decided it first.
    withdraw: Callable[[str], bool] = lambda question: True


@dataclass(frozen=True, kw_only=True)
class ObserverPorts:
    """Who watches a turn as it runs. They see what customers write."""

    callbacks: Sequence["BaseCallbackHandler"] = ()  # such as a tracer
    stream: Callable[[str], None] = lambda text: None  # shows the answer so far, which is not kept
    progress: Callable[[str], None] = lambda text: None  # shows what is being done meanwhile


@dataclass(frozen=True, kw_only=True)
class Ports(ShopPorts, LanguagePorts, StoragePorts, TeamPorts, ObserverPorts):
    """All five groups. The defaults suit a script with one customer, and `chat` puts in durable ones."""


# To read threads with, where no step is run.
NO_PORTS = Ports(shop=cast(Shop, None), understander=cast(Understander, None))
