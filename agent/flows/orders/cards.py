from decimal import Decimal
from functools import lru_cache
from typing import Any

from agent.flows.messages import TOTAL, Card
from agent.ports.shop import PRICE_DIFFERENCE, Line, Order, Units, is_item, line_total, order_total
from agent.wording import Reply, Text, day, listing, money, verbatim

MAX_SHOWN = 20  # lines of a card or a picker

ORDER_TITLE = Reply("Order {order}", zh="订单 {order}")
STATUS = {
    "pending": Reply("Not shipped yet", zh="待发货"),
    "shipped": Reply("Shipped", zh="已发货"),
    "delivered": Reply("Delivered", zh="已送达"),
    "cancelled": Reply("Cancelled", zh="已取消"),
}
PLACED = Reply("Placed", zh="下单日期")
DELIVERED = Reply("Delivered", zh="送达日期")
DUE = Reply("Due by", zh="预计送达")
TRACKING = Reply("Tracking", zh="物流单号")
SHIPPING = Reply("Shipping", zh="运费")
DIFFERENCE = Reply(PRICE_DIFFERENCE, zh="差价")
REFUNDED = Reply("{count} refunded", zh="已退款 {count} 件")
EXCHANGED = Reply("{count} exchanged", zh="已换货 {count} 件")
MORE = Reply("{count} more items", zh="另外 {count} 项商品")


def order_card(order: Order) -> Card:
    """It leaves out name and address: an order number and an email are not proof enough for those."""
    currency, is_assumed = order["currency"], order.get("delivery_assumed")
    facts = [
        (PLACED(), day(order["placed_on"])),
        ((DUE if is_assumed else DELIVERED)(), order["delivered_on"] and day(order["delivered_on"])),
        (TRACKING(), order["tracking"]),
        (SHIPPING(), order["shipping"] and money(order["shipping"], currency)),
    ]
    return {
        "kind": "order",
        "title": ORDER_TITLE(order=order["id"]),
        "status": order["status"],
        "status_label": STATUS["shipped" if is_assumed else order["status"]](),
        "facts": [fact for fact in facts if fact[1]],
        "lines": card_lines(order),
        "total": (TOTAL(), money(order_total(order), currency)),
    }


def card_lines(order: Order) -> list[dict[str, Any]]:
    shown, rest = order["lines"][:MAX_SHOWN], order["lines"][MAX_SHOWN:]

    def row(name: Text | str, lines: list[Line], note: Text) -> dict[str, Any]:
        price = money(sum(map(line_total, lines), Decimal(0)), order["currency"])
        return {
            "name": name,
            "quantity": sum(line["quantity"] for line in lines),
            "price": price,
            "note": note,
        }

    others = [row(MORE(count=len(rest)), rest, verbatim(""))] if rest else []
    return [row(shown_name(line), [line], line_note(line)) for line in shown] + others


def price_tag(amount: Decimal, currency: str) -> Text:
    """As `money`, for options: they are listed again for every reading of a message."""
    return _price_tag(amount, currency).copy()


_price_tag = lru_cache(maxsize=1024)(money)


def line_note(line: Line) -> Text:
    counts = [(REFUNDED, line["refunded"]), (EXCHANGED, line["exchanged"])]
    return listing(reply(count=count) for reply, count in counts if count)


def shown_name(line: Line) -> Text | str:
    return line_name(line) if is_item(line) else DIFFERENCE()


def line_name(line: Line) -> str:
    return with_options(line["name"], line["options"])


def with_options(name: str, options: dict[str, str]) -> str:
    return _with_options(name, tuple(options.items())) if options else name


@lru_cache(maxsize=4096)
def _with_options(name: str, options: tuple[tuple[str, str], ...]) -> str:
    words = set(name.casefold().replace(",", " ").split())
    said = [spelt_out(key, value) for key, value in options]
    unsaid = [option for option in said if not set(option.casefold().split()) <= words]
    return f"{name} ({', '.join(unsaid)})" if unsaid else name


def spelt_out(attribute: str, value: str) -> str:
    """A yes or a no says nothing without its attribute: "waterproof", "no backlight"."""
    no = "not " if attribute.endswith(("proof", "able", "less", "ed", "nt")) else "no "
    prefix = {"yes": "", "no": no, "none": "no ", "是": "", "否": "不", "无": "无"}.get(value.casefold())
    return value if prefix is None else prefix + attribute


def line_of(order: Order, units: Units) -> Line:
    return next(line for line in order["lines"] if line["id"] == units["id"])


def units_name(order: Order, units: Units) -> str:
    line = line_of(order, units)
    return line_name(line) if line["quantity"] == 1 else f"{units['quantity']} × {line_name(line)}"
