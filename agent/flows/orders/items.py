"""Choosing units of an order, and keeping two cases from taking the same ones."""

from collections import Counter
from decimal import Decimal

from agent.flows.orders.cards import line_name, line_of, units_name
from agent.flows.orders.lookup import Lookup
from agent.flows.state import Update
from agent.flows.value import Option, Value
from agent.ports import Ports
from agent.ports.ledger import Claim
from agent.ports.shop import Line, Order, Units, paid_for, returnable
from agent.wording import Reply, Text, listing, money, verbatim

CHOOSE_ITEMS = Reply("Items", zh="商品")
EACH = Reply("{price} each", zh="每件 {price}")


class WithItems(Lookup, total=False):
    eligible: list[Option]
    items: list[Units]


ITEMS = Value(
    "items",
    "which items of the order, and how many",
    why=Reply("So that I only touch the items that you mean.", zh="这样我只会处理您指定的商品。"),
    depends_on=("order",),
    read=None,
    options=lambda state: state.get("eligible", []) if state.get("found") else [],
    several=True,
    called=("item", "items", "product", "商品", "东西"),
)


def known_items(state: WithItems) -> Update:
    """As `ITEMS.known`; and where there is only one thing to choose, it is not asked."""
    first, *others = state["eligible"]
    only = {"items": [Units(id=first["id"], quantity=1)]} if not others and first["quantity"] == 1 else {}
    return ITEMS.known(state) or only


def item_names(state: WithItems) -> Text:
    return listing(units_name(state["found"], units) for units in state["items"])


def as_options(order: Order, quantities: dict[str, int]) -> list[Option]:
    """The lines of which any units can be chosen."""
    options = []
    seen: Counter[str] = Counter()
    for line in order["lines"]:
        if (quantity := quantities.get(line["id"], 0)) <= 0:
            continue
        name = line_name(line)
        seen[name] += 1
        price = money(paid_for(line, 1, order["currency"]), order["currency"])
        options.append(
            Option(
                id=line["id"],
                label=verbatim(name if seen[name] == 1 else f"{name} [{seen[name]}]"),
                detail=price if quantity == 1 else EACH(price=price),
                words=[word for word in (line["sku"], *line["options"].values()) if word],
                quantity=quantity,
            )
        )
    return options


def subject(order: Order, line: Line) -> str:
    return f"line:{order['id']}:{line['id']}"


def unclaimed(order: Order, ports: Ports) -> dict[str, int]:
    """By line, the units that are neither returned nor held by another case."""
    claimed = ports.ledger.claimed([subject(order, line) for line in order["lines"]])
    return {
        line["id"]: min(returnable(line), line["quantity"] - int(claimed[subject(order, line)]))
        for line in order["lines"]
    }


def claims(order: Order, items: list[Units]) -> list[Claim]:
    lines = [(line_of(order, units), units["quantity"]) for units in items]
    return [Claim(subject(order, line), Decimal(taken), Decimal(line["quantity"])) for line, taken in lines]
