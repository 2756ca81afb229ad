"""Situations that a customer can be in, and commands written short enough for a table."""

from dataclasses import replace
from datetime import date

from agent.flows import cancel_order, change_address, exchange, order_status, refund, refund_status, shopping
from agent.understanding.situation import OpenCase, Situation
from tests.agent.understanding.goods import LINES, SHIRTS

REFUND, CANCEL, EXCHANGE, MOVE = refund.FLOW, cancel_order.FLOW, exchange.FLOW, change_address.FLOW
SHOPPING = shopping.FLOW
FLOWS = [REFUND, refund_status.FLOW, order_status.FLOW, CANCEL, EXCHANGE, MOVE, SHOPPING]

ANSWERS = {
    "order": "1042",
    "email": "ann@example.com",
    "items": [{"id": "lamp", "quantity": 1}],
    "reason": "too dim",
    "variant": "blue-m",
    "code": "123456",
    "address": "1 Elm Street",
    "need": "a laptop",
}
ASIDE = {"guesses", "words", "another", "follows"}
OPENING = Situation(flows=FLOWS, today=date(2026, 3, 20))


def asked(name, flow=REFUND, **more):
    """Everything before `name` has been answered. With None, the case waits for an operator."""
    names = [value.name for value in flow.values]
    reached = names.index(name) if name in names else len(names)
    options = {
        key: some for key, some in [("items", LINES), ("variant", SHIRTS)] if key in names[: reached + 1]
    }
    known = {key: ANSWERS[key] for key in names[:reached]}
    return replace(OPENING, case=OpenCase(flow, name, "Shall I refund $129.00?", known, options, **more))


def finished(flow):
    return asked(None, flow, finished=True)


def brief(commands):
    """ "start refund; give order 1042", without guesses."""
    return "; ".join(
        " ".join(v for v in c.model_dump(exclude=ASIDE).values() if v and v != "asked") for c in commands
    )


def table(rows):
    """Lines of `what is said | what else is said -> the commands`. A * stands for all that was said."""
    pairs = (line.strip().split(" -> ") for line in rows.strip().splitlines())
    return [(text, commands.replace("*", text)) for texts, commands in pairs for text in texts.split(" | ")]
