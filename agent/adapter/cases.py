"""Each interrupt that waits for an operator is a case of its own, with one step and one approval."""

import json
from typing import Any
from uuid import NAMESPACE_URL, uuid5

from agent.adapter import replies
from agent.adapter.reviews import Review
from agent.adapter.thread import Wait
from agent.cases import Case
from agent.flows.flow import Flow
from agent.flows.graph import CaseGraph
from agent.flows.state import CaseState
from agent.inputs import GRAPHS_FLOW
from agent.text import clean
from agent.turn import CaseReport

MAX_STEP = 100  # as the list of cases stores it
MAX_FACT = 300

FLOW = Flow(
    name=GRAPHS_FLOW,
    title=replies.TITLE,
    about="",
    request=replies.TITLE,
    examples=(),
    values=(),
    graph=CaseGraph(CaseState),
    stages={},
    acts=False,
)


def awaiting(wait: Wait, review: Review, email: str) -> CaseReport:
    title = ", ".join(dict.fromkeys(call["name"] for call in review["calls"])) or wait.node
    asked = {
        "kind": "approval",
        "terms": {"email": email},
        "why": replies.WHY(),
        "facts": _facts(review),
        "lowerable": False,
        "shown": {"title": clean(title)[:MAX_STEP], "review": review},
    }
    return CaseReport(Case(_id(wait.id), FLOW, _state(email), wait.node[:MAX_STEP], wait.id, asked))


def closed(question: str, outcome: str, email: str) -> CaseReport:
    return CaseReport(Case(_id(question), FLOW, {**_state(email), "outcome": outcome}))


def _id(question: str) -> str:
    return str(uuid5(NAMESPACE_URL, f"interrupt:{question}"))


def _state(email: str) -> dict[str, Any]:
    return {"customer": {"signed_email": email}}


def _facts(review: Review) -> list[list[str]]:
    """The gist, for the queue and for finding similar cases."""
    value = review.get("value")
    parts = [call["args"] for call in review["calls"]] or [value if isinstance(value, dict) else {"": value}]
    return [
        [name, (fact if isinstance(fact, str) else json.dumps(fact, ensure_ascii=False))[:MAX_FACT]]
        for part in parts
        for name, fact in part.items()
    ]
