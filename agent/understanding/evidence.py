"""A model may read the customer's words. It may not put words into the customer's mouth."""

import re
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING

from agent.understanding.answers import yes_or_no
from agent.understanding.commands import Cancel, Command, Confirm, Deny, Forget, Give, Remember, Start
from agent.understanding.situation import Situation, Understander
from agent.understanding.tools import open_cases

if TYPE_CHECKING:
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
    """Those of the commands for which code finds evidence in what the customer typed."""
    typed = [text, *(said["text"] for said in situation.window if said["author"] == "customer")]
    flows = [case.flow for case in open_cases(situation)]
    shown = situation.case.options if situation.case else {}

    def read_locally(kind: type[Command]) -> bool:
        return any(isinstance(one, kind) for one in local.understand(text, situation).commands)

    standing: list[Command] = []
    for command in proposed:
        match command:
            case Start():
                flows, shown = [flow for flow in situation.flows if flow.name == command.flow], {}
                stands = True
            case Give():
                value = next(value for flow in flows if (value := flow.value(command.name)))
                stands = _was_given(command.text, value, shown.get(value.name, ()), typed)
            case Remember():
                stands = _has_words(text, command.text)
            case Confirm():
                stands = False  # a yes is read by code, and never comes this far
            case Deny():
                stands = yes_or_no(text) != "yes"
            case Cancel():
                stands = bool(_GIVING_UP.search(text)) or read_locally(Cancel)
            case Forget():
                stands = read_locally(Forget)  # it cannot be undone
            case _:
                stands = True
        if stands and command not in standing[-1:]:
            standing.append(command)
    return standing


def _was_given(words: str, value: "Value", shown: Sequence["Option"], typed: Sequence[str]) -> bool:
    if any(_has_phrase(message, words) or _means_the_same(message, words, value) for message in typed):
        return True
    # A choice is resolved by code among options that the customer is shown, so it may be put loosely.
    labels = " ".join(f"{option['label']['en']} {option['label']['zh']}" for option in shown)
    return (value.read is None or bool(shown)) and _has_words(" ".join([*typed, labels, "and 和"]), words)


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
