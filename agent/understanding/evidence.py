"""A model may read the customer's words. It may not put words into the customer's mouth."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from agent.understanding.answers import yes_or_no
from agent.understanding.commands import (
    Cancel,
    Command,
    Confirm,
    Deny,
    Foreign,
    Forget,
    Give,
    Help,
    Hold,
    Remember,
    Start,
)
from agent.understanding.language import may_be_in
from agent.understanding.situation import Situation, Understander
from agent.wording import FIXED

if TYPE_CHECKING:
    from agent.flows.flow import Flow
    from agent.flows.value import Option, Value

# An email is one piece and so is a number, so that no part of either passes for the whole.
_PIECE = re.compile(r"[a-z0-9._%+'-]{1,64}@[a-z0-9-]+(?:\.[a-z0-9-]+)+|[a-z]+|\d+(?:[.,]\d+)*|[^\W_]")
_GIVING_UP = re.compile(
    r"cancel|withdraw|\bstop|\bdrop|\bscrap|\babort|\bquit|never ?mind|forget|no longer|any ?more|my mind"
    r"|\bkeep|\bleave it|\bcall\b.{0,20}\boff\b|取消|撤|算了|放弃|停|不.{1,4}了",
    re.IGNORECASE,
)


def borne_out(
    proposed: Sequence[Command], text: str, situation: Situation, local: Understander
) -> list[Command]:
    """Those of the commands for which code finds evidence, in the customer's words or their own orders."""
    tongue = situation.tongue
    languages = [one for one in proposed if isinstance(one, Foreign) and may_be_in(text, one.code)][:1]
    if languages:
        tongue = "" if languages[0].code in FIXED else languages[0].code
    evidence = Evidence(
        typed=[text, *(said["text"] for said in situation.window if said["author"] == "customer")],
        on_record=situation.records.own_words() if situation.records else [],
        is_translated=bool(tongue),
    )
    cases = [case for case in (situation.case, *situation.others) if case]
    flows = [*(case.flow for case in cases), *situation.flows]
    shown = situation.case.options if situation.case else {}

    def read_locally(kind: type[Command]) -> bool:
        return any(isinstance(one, kind) for one in local.understand(text, situation).commands)

    standing: list[Command] = []
    for command in proposed:
        stands = True
        match command:
            case Start():
                flows, shown = [flow for flow in situation.flows if flow.name == command.flow], {}
                command.words = command.words if evidence.allows_request(command.words, flows[0]) else ""
                if not command.words and sum(isinstance(one, Start) for one in proposed) > 1:
                    command.words = flows[0].request.en  # or it would read the other requests' words too
            case Give():
                flow, value = next((flow, value) for flow in flows if (value := flow.value(command.name)))
                stands = evidence.allows(command.text, value, flow, shown.get(value.name, ()))
            case Remember():
                stands = _has_words(text, command.text)
            case Confirm() if not read_locally(Confirm):
                # Only code reads a yes. The customer is asked for a plain one, unless they gave more to do.
                command, stands = Hold(agrees=True), not any(isinstance(c, Give | Start) for c in proposed)
            case Deny():
                stands = yes_or_no(text) != "yes"
            case Cancel():
                stands = bool(tongue or _GIVING_UP.search(text)) or read_locally(Cancel)
            case Forget():
                stands = read_locally(Forget)  # it cannot be undone
            case Foreign():
                stands = False
        if stands and command not in standing[-1:]:
            standing.append(command)
    return [*languages, *(standing or [Help()] * len(languages))]


@dataclass(frozen=True)
class Evidence:
    """The words that a value may be made of."""

    typed: Sequence[str]
    on_record: Sequence[str]  # never a product's or an article's: someone else wrote those
    is_translated: bool

    def allows(self, words: str, value: "Value", flow: "Flow", shown: Sequence["Option"]) -> bool:
        if value.read is None:
            return True  # a choice, which the flow finds among the shop's data or not at all
        if any(
            _has_phrase(message, words) or _means_the_same(message, words, value) for message in self.typed
        ):
            return True
        if value.is_free_text and (self.is_translated or not flow.acts):
            return not flow.acts or self._has_its_figures(words)
        labels = [str(label) for option in shown for label in option["label"].values()]
        return _has_words(" ".join([*self.typed, *self.on_record, *labels, "and 和"]), words)

    def allows_request(self, words: str, flow: "Flow") -> bool:
        """A flow reads values from its request too, so one that is put in other words must add none."""
        spotted = [(value, value.spot(words)) for value in flow.values if value.spot]
        return all(self.allows(text, value, flow, ()) for value, text in spotted if text and _figures(text))

    def _has_its_figures(self, words: str) -> bool:
        return _figures(words) <= _figures(" ".join([*self.typed, *self.on_record]))


def _figures(text: str) -> set[str]:
    return {piece for piece in _pieces(text) if not piece.isalpha()}


def _means_the_same(message: str, words: str, value: "Value") -> bool:
    """As "8000" does for "八千块"."""
    if not (value.spot and value.read and (spotted := value.spot(message))):
        return False
    meant = value.read(spotted)
    return meant is not None and meant == value.read(words)


def _pieces(text: str) -> list[str]:
    return _PIECE.findall(unicodedata.normalize("NFKC", text).casefold())


def _has_phrase(message: str, words: str) -> bool:
    wanted = " ".join(_pieces(words))
    return bool(wanted) and f" {wanted} " in f" {' '.join(_pieces(message))} "


def _has_words(message: str, words: str) -> bool:
    wanted = set(_pieces(words))
    return bool(wanted) and wanted <= set(_pieces(message))
