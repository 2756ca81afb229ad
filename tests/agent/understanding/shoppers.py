"""Situations that a customer can be in, and commands written short enough for a table."""

from dataclasses import replace
from datetime import date

from agent.flows import order_status, refund, refund_status
from agent.flows.orders.items import ITEMS
from agent.flows.orders.lookup import EMAIL, ORDER
from agent.flows.value import Value, free_text
from agent.understanding.situation import OpenCase, Situation
from agent.understanding.values import read_address, read_code, spot_address
from agent.wording import Reply
from tests.agent.understanding.goods import LINES, SHIRTS

WHY = Reply("Because.", zh="因为。")
VARIANT = Value("variant", "", why=WHY, read=None, options=lambda state: [])
ADDRESS = Value("address", "", why=WHY, read=read_address, spot=spot_address, called=("地址",))
CODE = Value("code", "", why=WHY, read=read_code)
NEED = Value("need", "", why=WHY, spot=free_text)


def flow(name, zh, *values, **more):
    title = Reply(name.replace("_", " "), zh=zh)
    return replace(refund.FLOW, name=name, title=title, request=title, values=values, examples=(), **more)


REFUND = refund.FLOW
CANCEL = flow("cancel_order", "取消订单", ORDER, EMAIL)
EXCHANGE = flow("exchange", "换货", ORDER, EMAIL, ITEMS, VARIANT)
MOVE = flow("change_address", "修改地址", ORDER, EMAIL, CODE, ADDRESS)
SHOPPING = flow("shopping", "选购建议", NEED, acts=False, follow_ups=True)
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
    return "; ".join(" ".join(filter(None, c.model_dump(exclude={"guesses"}).values())) for c in commands)


def table(rows):
    """Lines of `what is said | what else is said -> the commands`. A * stands for all that was said."""
    pairs = (line.strip().split(" -> ") for line in rows.strip().splitlines())
    return [(text, commands.replace("*", text)) for texts, commands in pairs for text in texts.split(" | ")]
