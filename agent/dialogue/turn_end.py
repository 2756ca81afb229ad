"""How a turn closes: on one question at most, and never on the same words three times running.

Cases run after the conversation's thread is saved. So this is worked out from the two together, once to
show the turn, and again at the start of the next to know what a "yes" would answer.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from agent.cases import Case, successor_of
from agent.dialogue import replies
from agent.dialogue.floor import floor_of
from agent.dialogue.state import Conversation, Echo, Offer
from agent.flows.messages import PERSON, Message
from agent.focus import Focus, refocused
from agent.understanding.commands import Human

BY_THE_CUSTOMER = ("message", "form")
# Saying one of these twice is no sign of being stuck.
PLEASANTRIES = {"smalltalk", "hold", "confirm", "deny", "recall"}


@dataclass(frozen=True)
class Closing:
    case: Case | None = None  # whose question ends the turn
    returns: bool = False  # ... after talk of other things
    offer: Offer | None = None  # or else the conversation's own question
    way_out: Message | None = None  # said when the reply would be the last one over again
    instead: bool = False  # ... in place of that reply
    echo: Echo | None = None

    @property
    def question(self) -> str | None:
        return self.case.question if self.case else self.offer["id"] if self.offer else None


def moved_in(state: Conversation, cases: Sequence[Case]) -> list[Case]:
    """The cases that the saved turn gave something to."""
    ids = {move["deliver"]["case"]["id"] for move in state.get("plan", []) if "deliver" in move}
    for case in cases:
        if case.id in ids and "successor" in case.state:
            ids.add(successor_of(case.id, case.state))
    return [case for case in cases if case.id in ids]


def said_by(case: Case) -> list[Any]:
    return [*case.state.get("said", []), *([case.waits_for] if case.waits_for else [])]


def focus_after(state: Conversation, cases: Sequence[Case]) -> Focus:
    focus = state.get("focus", {})
    for case in moved_in(state, cases):
        focus = refocused(focus, case.flow.focus(case.state)) if case.state else focus
    return focus


def closing_of(state: Conversation, cases: Sequence[Case]) -> Closing:
    """`cases` are the conversation's, as they stand after the turn that `state` planned."""
    closing = _one_question(state, cases)
    if state.get("cause") != "message" or not state["commands"] or state.get("for_staff"):
        return closing
    messages = [move["say"] for move in state["plan"] if "say" in move]
    messages += [message for case in moved_in(state, cases) for message in said_by(case)]
    words = [message["text"]["en"] for message in messages] + [
        str(closing.case and closing.case.waits_for and closing.case.waits_for["text"]["en"])
    ]
    words += [move["aside"] for move in state["plan"] if "aside" in move]
    digest = hashlib.sha256("\0".join(sorted(set(words))).encode()).hexdigest()[:8]
    last = state.get("echo")
    repeats = last["repeats"] + 1 if last and last["digest"] == digest else 0
    closing = replace(closing, echo=Echo(digest=digest, repeats=repeats))
    is_pleasantry = all(command["do"] in PLEASANTRIES for command in state["commands"])
    if repeats <= is_pleasantry or (closing.offer and repeats % 2 == 0):
        return closing
    instead = bool(closing.offer) or repeats % 2 == 0
    if state["with_team"] or any(move.get("call_person") for move in state["plan"]):
        text = replies.ONLY_THE_TEAM if instead else replies.WITH_THE_TEAM
        return Closing(way_out=Message(text=text()), instead=instead, echo=closing.echo)
    way_out = Message(text=(replies.NO_FURTHER if instead else replies.SAME_AGAIN)(), choices=[PERSON()])
    offer = Offer(id=state["consumed"], command=Human().model_dump())
    return Closing(offer=offer, way_out=way_out, instead=instead, echo=closing.echo)


def _one_question(state: Conversation, cases: Sequence[Case]) -> Closing:
    kind, moved, floor = state.get("cause", "message"), moved_in(state, cases), floor_of(cases)
    if any(move.get("call_person") for move in state["plan"]):
        return Closing()  # whoever wants a person is asked for nothing else
    if floor and floor in moved:
        given = [move["deliver"]["case"]["id"] for move in state["plan"] if "deliver" in move]
        is_last = floor.id == given[-1] or floor.id not in given  # or else it is a successor
        is_silent = all(case.asking and not case.state.get("said") for case in moved if case is not floor)
        return Closing(floor, returns=not (is_last or is_silent) or kind == "resume")
    if (offer := state.get("offer")) and offer["id"] == state["consumed"]:
        return Closing(offer=offer)
    if floor is None:
        return Closing()
    if floor.id in state["spoken_of"] and kind != "resume":
        return Closing(floor, returns=len(moved) > 1)
    # A case that the customer has left is brought up once. It still takes its answer, whenever that comes.
    speaks = any("say" in move for move in state["plan"]) or any(case.status != "running" for case in moved)
    is_left = floor.id in state.get("reminded", []) or not (speaks or kind in BY_THE_CUSTOMER)
    if is_left and kind != "resume":
        return Closing()
    return Closing(floor, returns=speaks or kind == "resume")
