from agent.flows.messages import TOTAL, Card
from agent.ports.shop import PRICE_DIFFERENCE, Line, Order, Product, Units, line_total, order_total
from agent.wording import Reply, Text, day, listing, money

ORDER_TITLE = Reply("Order {order}", zh="订单 {order}")
STATUS = {
    "pending": Reply("Not shipped yet", zh="待发货"),
    "shipped": Reply("Shipped", zh="已发货"),
    "delivered": Reply("Delivered", zh="已送达"),
    "cancelled": Reply("Cancelled", zh="已取消"),
}
PLACED = Reply("Placed", zh="下单日期")
DELIVERED = Reply("Delivered", zh="送达日期")
TRACKING = Reply("Tracking", zh="物流单号")
SHIPPING = Reply("Shipping", zh="运费")
DIFFERENCE = Reply(PRICE_DIFFERENCE, zh="差价")
REFUNDED = Reply("{count} refunded", zh="已退款 {count} 件")
EXCHANGED = Reply("{count} exchanged", zh="已换货 {count} 件")


def order_card(order: Order) -> Card:
    """It leaves out name and address: an order number and an email are not proof enough for those."""
    currency = order["currency"]
    facts = [
        (PLACED(), day(order["placed_on"])),
        (DELIVERED(), order["delivered_on"] and day(order["delivered_on"])),
        (TRACKING(), order["tracking"]),
        (SHIPPING(), order["shipping"] and money(order["shipping"], currency)),
    ]
    return {
        "kind": "order",
        "title": ORDER_TITLE(order=order["id"]),
        "status": order["status"],
        "status_label": STATUS[order["status"]](),
        "facts": [fact for fact in facts if fact[1]],
        "lines": [
            {
                "name": shown_name(line),
                "quantity": line["quantity"],
                "price": money(line_total(line), currency),
                "note": line_note(line),
            }
            for line in order["lines"]
        ],
        "total": (TOTAL(), money(order_total(order), currency)),
    }


def line_note(line: Line) -> Text:
    counts = [(REFUNDED, line["refunded"]), (EXCHANGED, line["exchanged"])]
    return listing(reply(count=count) for reply, count in counts if count)


def shown_name(line: Line) -> Text | str:
    return DIFFERENCE() if line["name"] == PRICE_DIFFERENCE and not line["sku"] else line_name(line)


def line_name(line: Line) -> str:
    return with_options(line["name"], list(line["options"].values()))


def variant_name(variant: Product, siblings: list[Product]) -> str:
    telling = [
        value
        for name, value in variant["attributes"].items()
        if any(sibling["attributes"].get(name) != value for sibling in siblings)
    ]
    return with_options(variant["name"], telling)


def with_options(name: str, options: list[str]) -> str:
    words = set(name.casefold().replace(",", " ").split())
    unsaid = [option for option in options if not set(option.casefold().split()) <= words]
    return f"{name} ({', '.join(unsaid)})" if unsaid else name


def line_of(order: Order, units: Units) -> Line:
    return next(line for line in order["lines"] if line["id"] == units["id"])


def units_name(order: Order, units: Units) -> str:
    line = line_of(order, units)
    return line_name(line) if line["quantity"] == 1 else f"{units['quantity']} × {line_name(line)}"
