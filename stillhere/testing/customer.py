"""A customer who talks straight to the agent's door, with the checkpoints and the shop in memory."""

from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, Self
from uuid import uuid4

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.store.memory import InMemoryStore

from agent.adapter.assistant import GraphAssistant
from agent.adapter.context import Identity
from agent.adapter.graphs import Graph, compiled
from agent.adapter.loading import load, made
from agent.assistant import Assistant
from agent.cases import Case
from agent.flows import Flows
from agent.flows.flow import Flow
from agent.ports import NO_PORTS, Ports
from agent.turn import CaseReport, Turn
from agent.understanding import examples
from agent.understanding.classifier import Classifier
from agent.understanding.encoder import load_encoder
from agent.understanding.local import LocalUnderstander
from config.settings import STILLHERE_CACHE, STILLHERE_ENCODER, STILLHERE_FLOWS
from shop.backends.sample import sample_shop
from stillhere.testing.kills import Killer, MortalLedger, MortalSaver


class StepFailed(AssertionError):
    """A step raised. In production the customer would be told, and the step tried again."""


class Customer:
    """One conversation: with a graph of your own, or with these flows beside the installed ones.

    `ports` replace those of `Ports`.
    """

    turn: Turn  # the last

    def __init__(
        self,
        *tested: Any,
        signed_email: str = "",
        killed: bool = False,
        may_fail: bool = False,
        **ports: Any,
    ) -> None:
        flows = [one for one in tested if isinstance(one, Flow)]
        self.graph = next((_graph(one) for one in tested if not isinstance(one, Flow)), None)
        self.flows = Flows([*Flows.load([] if self.graph else STILLHERE_FLOWS).versions.values(), *flows])
        self.killer, self.store = Killer(), InMemoryStore()
        # As in production, a flow's state comes back as it went in only if it is plain data.
        serde = JsonPlusSerializer(allowed_msgpack_modules=True if self.graph else None)
        self.saver: BaseCheckpointSaver[Any] = InMemorySaver(serde=serde)
        if killed:
            self.saver, ports = (
                MortalSaver(self.killer, serde),
                {"ledger": MortalLedger(self.killer), **ports},
            )
        self.ports = replace(NO_PORTS, **ports) if self.graph else Ports(**_with_defaults(ports, self.flows))
        self.held: list[Any] = []
        self.signed_email, self.may_fail = signed_email, may_fail
        self.conversation, self.ids = uuid4().hex, count(1)
        self.reports: dict[str, CaseReport] = {}

    def says(self, *texts: str, **more: Any) -> str:
        """Sends each in its turn, and returns the answer to the last. `more` may be `files` or `values`."""
        given = {"kind": "message", "signed_email": self.signed_email, **more}
        return [self.offer(text=text, **given) for text in texts][-1]

    def offer(self, **given: Any) -> str:
        """Any input of `agent.inputs`, such as a timer."""
        self.given: Any = {"id": str(next(self.ids)), **given}
        return self.again()

    def again(self) -> str:
        """Offers the last input once more, as a worker does after a crash."""
        said = self._take(self.given)
        if self.turn.releases:
            held, self.held = self.held, []
            said += [text for given in held for text in self._take(given)]
        return "\n".join(said)

    def _take(self, given: Any) -> list[str]:
        assistant = self._assistant()
        self.turn = self.killer.survive(lambda: assistant.turn(given))
        self.reports |= {report.case.id: report for report in self.turn.cases}
        if self.turn.holds and given | {"held": True} not in self.held:
            self.held.append(given | {"held": True})
        failures = [report.failure.traceback for report in self.turn.cases if report.failure]
        if isinstance(assistant, GraphAssistant) and (note := assistant.thread.note_of(given["id"])):
            failures += filter(None, [note.error])
        if failures and not self.may_fail:
            raise StepFailed(failures[0])
        return [message["text"] for message in self.turn.messages]

    def _assistant(self) -> Assistant | GraphAssistant:
        if not self.graph:
            return Assistant(self.conversation, self.flows, self.saver, self.ports)
        identity = Identity(email=self.signed_email, name="") if self.signed_email else None
        options: dict[str, Any] = {"store": self.store, "identity": identity, "settings": {"user_id": "test"}}
        return GraphAssistant(self.conversation, self.graph, self.saver, self.ports, **options)

    def elsewhere(self, **ports: Any) -> Self:
        """The same person in another conversation, or with `memory=` another person."""
        other = copy(self)
        other.ports, other.conversation, other.reports = replace(self.ports, **ports), uuid4().hex, {}
        other.held = []
        return other

    @property
    def shop(self) -> Any:
        return self.ports.shop

    @property
    def cases(self) -> list[Case]:
        return [report.case for report in self.reports.values()]

    @property
    def case(self) -> Case:
        """The newest one."""
        return self.cases[-1]

    @property
    def last(self) -> dict[str, Any]:
        """The last message whole, with any `card`, `choices` and `picker`."""
        return self.turn.messages[-1]


def _graph(given: Any) -> Graph:
    return load(str(given)) if isinstance(given, str | Path) else compiled(made(given))


def _with_defaults(ports: dict[str, Any], flows: Iterable[Flow]) -> dict[str, Any]:
    makers = {
        "shop": sample_shop,
        "encoder": lambda: load_encoder(STILLHERE_ENCODER, STILLHERE_CACHE),
        "understander": lambda: _understander(*flows),
    }
    return {name: make() for name, make in makers.items() if name not in ports} | ports


@cache
def _understander(*flows: Flow) -> LocalUnderstander:
    encoder = load_encoder(STILLHERE_ENCODER, STILLHERE_CACHE)
    return LocalUnderstander(Classifier.learn(examples.for_flows(flows), encoder, STILLHERE_CACHE))
