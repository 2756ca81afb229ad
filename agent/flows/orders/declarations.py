"""What every flow about an order declares to the dialogue: its focus, its button, its answers, its end."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from typing import Any

from agent.flows.flow import Flow
from agent.flows.orders.cards import ORDER_TITLE, STATUS, units_name
from agent.flows.orders.payouts import about_refund
from agent.flows.orders.state import in_focus
from agent.focus import MAX_WORDS, Focus, Topic
from agent.ports import Ports
from agent.ports.shop import Order, Shop, Unavailable, is_item
from agent.wording import Reply, Text, listing, money, sentences

MAX_FAMILIES = 5
MAX_COMPLAINT = 300
MAX_SUMMED = 6
TOPICS = ("order", "items", "variants", "complaint", "mailbox", "orders", "told", "reason")

ORDER_LABEL = Reply("{order} ({status}), {email}", zh="{order}（{status}），{email}")
COMPLAINT_LABEL = Reply("Says: {words}", zh="顾客说：{words}")
ITEMS_LABEL = Reply("Items: {items}", zh="商品：{items}")
MAILBOX_LABEL = Reply("{email} is proved by a code", zh="{email} 已通过验证码验证")
NOW_CANCELLED = Reply(
    "Order {order} is cancelled, so I've closed your other request about it ({title}).",
    zh="订单 {order} 已取消，相关的另一项申请（{title}）也已结束。",
)
TEAM_DECIDES = Reply(
    "Our team decides on it, and I can't say how soon. You'll see their answer here.",
    zh="这需要客服人员审批，具体时间我无法确定，结果会显示在这里。",
)
IN_ALL = Reply("Your {count} refunds come to {amount} in all.", zh="您的 {count} 笔退款合计 {amount}。")
NOTHING_TO_SEND = Reply(
    "It hasn't reached you, so there is nothing to send back.", zh="商品还没有送到，不需要寄回。"
)
SEND_BACK_FIRST = Reply(
    "Yes, it has to come back to us first. {instructions}", zh="需要先把商品寄回。{instructions}"
)


def about_an_order(flow: Flow, offers: Mapping[str, Reply] | None = None) -> Flow:
    """`flow`, which begins with `add_lookup`, with these added to its own declarations.

    `offers` has its quick reply for each status of an order in which it is worth offering.
    """

    def offer(focus: Focus) -> Text | None:
        order = focus["order"]["value"] if "order" in focus else None
        reply = (offers or {}).get(order["status"]) if order else None
        return reply(order=order["id"]) if order and reply else flow.offer(focus)

    def is_moot(state: Any, ports: Ports) -> Text | None:
        order = ports.shop.order(state["found"]["id"]) if state.get("found") else None
        if order and order["status"] == "cancelled":
            return NOW_CANCELLED(order=order["id"], title=flow.title())
        return flow.is_moot(state, ports)

    return replace(
        flow,
        focus=lambda state: {**focus_of(state), **flow.focus(state)},
        takes=(*TOPICS, *flow.takes),
        offer=offer,
        is_moot=is_moot,
        answers={"amount": amount_refunded, "sending_back": sending_back, **flow.answers},
    )


def focus_of(state: Any) -> dict[str, Topic | None]:
    # "told" is what a flow has just said, so as not to say only that again. Any other case outdates it.
    topics: dict[str, Topic | None] = {"told": None}
    if "@" in (email := state.get("verified") or ""):
        topics["mailbox"] = Topic(value=email, words=[], label=MAILBOX_LABEL(email=email))
    if listed := state.get("listed"):
        topics["orders"] = Topic(value=None, words=[name for order in listed for name in order["names"]])
    if not (order := state.get("found")):
        return topics

    before, items = in_focus(state, "order"), state.get("items") or []
    is_same = not before or before["id"] == order["id"]
    status = state.get("left_as") or order["status"]
    names = [line["name"] for line in order["lines"][:MAX_WORDS] if is_item(line)]
    chosen = [units["id"] for units in items] or (in_focus(state, "items") if is_same else None) or []
    traits = (
        value for line in (state.get("traits") or {}).values() for each in line.values() for value in each
    )
    topics["variants"] = Topic(value=None, words=[*traits, *state.get("variant_words", [])])
    topics["items"] = lines = Topic(value=chosen[:MAX_WORDS], words=names)
    if items:
        lines["label"] = ITEMS_LABEL(items=listing(units_name(order, units) for units in items[:10]))
    topics["order"] = Topic(
        value={"id": order["id"], "email": state["email"], "status": status},
        words=[order["id"]],
        label=ORDER_LABEL(
            order=ORDER_TITLE(order=order["id"]), status=STATUS[status](), email=state["email"]
        ),
    )
    return topics if is_same else topics | {"complaint": None}


def complaint(words: str) -> dict[str, Topic | None]:
    words = words[:MAX_COMPLAINT]
    return {"complaint": Topic(value=words, words=[], label=COMPLAINT_LABEL(words=words))}


def variant_words(order: Order, shop: Shop) -> list[str]:
    """The colours, sizes and so on that its first few items come in."""
    values: dict[tuple[str, str], dict[str, None]] = {}
    # A line with no options has no variants, unless its shop never gives options.
    lines = [line for line in order["lines"] if line["options"]] or order["lines"]
    skus = {line["name"]: line["sku"] for line in lines if line["sku"]}
    for sku in list(skus.values())[:MAX_FAMILIES]:
        with suppress(Unavailable):  # they only help to read later messages
            for variant in shop.variants(sku):
                for attribute, value in variant["attributes"].items():
                    values.setdefault((sku, attribute), {})[value] = None
    return [value for choice in values.values() if len(choice) > 1 for value in choice][:MAX_WORDS]


def amount_refunded(state: Any, ports: Ports) -> Text | None:
    """This case's refund, and what it makes with the day's others on the orders that were spoken of."""
    if not (own := state.get("refund")):
        return None
    numbers = {state["found"]["id"], *(proof["order"] for proof in state["customer"]["proofs"][-MAX_SUMMED:])}
    amounts = [
        refund["amount"]
        for order in filter(None, map(ports.shop.order, sorted(numbers)))
        for refund in order["refunds"]
        if (refund["issued_on"], refund["currency"]) == (own["issued_on"], own["currency"])
    ]
    text = about_refund(state["found"]["id"], own)
    total = IN_ALL(count=len(amounts), amount=money(sum(amounts, Decimal(0)), own["currency"]))
    return sentences(total, text) if len(amounts) > 1 else text


def sending_back(state: Any, ports: Ports) -> Text | None:
    """Where the owner has given no instructions, the articles may know."""
    if state.get("found") and state["found"]["status"] in ("pending", "cancelled"):
        return NOTHING_TO_SEND()
    instructions = ports.policy.return_instructions
    return SEND_BACK_FIRST(instructions=instructions) if instructions else None
