"""What the person who takes over is told, and what the customer is told of them."""

from collections.abc import Sequence
from datetime import datetime
from typing import NotRequired, TypedDict

from agent.cases import Case
from agent.dialogue import replies
from agent.dialogue.state import Conversation
from agent.dialogue.titles import title_of
from agent.dialogue.turn_end import focus_after
from agent.hours import Span, next_opening
from agent.ports import Ports
from agent.wording import Text, day, sentences

QUOTED_MESSAGES = 3


class Handover(TypedDict):
    urgent: bool
    why: NotRequired[str]  # a `Move.why`, unless a case or another agent has called them
    summary: list[Text]  # why, then what the conversation is about


def handover(reasons: list[Text], state: Conversation, cases: Sequence[Case]) -> Handover:
    topics = [topic["label"] for topic in focus_after(state, cases).values() if "label" in topic]
    requests = [replies.LEFT_OPEN(title=title_of(case)) for case in cases if case.is_open]
    theirs = [line["text"] for line in state["window"] if line["author"] == "customer"]
    quoted = [replies.THEY_WROTE(text=text) for text in theirs[-QUOTED_MESSAGES:]]
    return Handover(
        urgent=any(move.get("urgent") for move in state["plan"]),
        why=next((move["why"] for move in state["plan"] if "why" in move), ""),
        summary=[*reasons, *topics, *requests, *quoted],
    )


def when_to_expect_them(ports: Ports) -> Text:
    if back := when_they_are_back(ports.policy.hours, ports.now()):
        return back
    called = replies.PERSON_CALLED if ports.team_is_online() else replies.NOBODY_ONLINE
    return sentences(called(), replies.ANSWER_WITHIN(hours=ports.policy.reply_hours))


def when_they_are_back(hours: tuple[Span, ...], now: datetime) -> Text | None:
    """None within business hours."""
    if (opens := next_opening(hours, now)) is None:
        return None
    return replies.BACK_ON(day=day(opens.date()), time=f"{opens:%H:%M}", zone=_zone_of(opens))


def _zone_of(moment: datetime) -> str:
    name = moment.tzname() or ""
    return name if name.isalpha() else f"UTC{name}"
