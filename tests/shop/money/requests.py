"""Random requests about an order. Each is quoted first and carried out later, when much may have changed."""

from decimal import Decimal

from agent.flows.orders.agreed import on_same_units, refund_units
from agent.flows.orders.cards import line_of
from agent.ports import Policy
from agent.ports.shop import Refused, price_difference, refund_for, refundable, returnable
from tests.agent.talk import Customer, Operator
from tests.shop.money.order_file import ANCHOR, COLOURS, CURRENCIES

POSSIBLE = {
    "pending": ["change"] * 4 + ["remove"] * 2 + ["cancel"],
    "shipped": ["claim", "replace"],
    "delivered": ["refund"] * 3 + ["exchange"] * 2 + ["claim", "replace"],
    "cancelled": ["cancel", "refund"],
}


def choose(chance, order):
    """What to ask for, and about how many units of which line. None if nothing is left."""
    kind = chance.choice(POSSIBLE[order["status"]])
    lines = [line for line in order["lines"] if returnable(line) and line["name"] != ANCHOR]
    if kind in ("change", "exchange"):
        lines = [line for line in lines if line["sku"].partition("-")[0] in COLOURS]
    if not lines:
        return None
    line = chance.choice(lines)
    return kind, line, chance.randint(1, returnable(line))


class AtThePort:
    """Asks the shop directly."""

    def __init__(self, chance, shop):
        self.chance, self.shop = chance, shop

    def ask(self, order, kind, line, quantity):
        """Gives a function that carries it out, and returns the agreed payout, or None if it is refused."""
        shop, key, units = self.shop, str(self.chance.random()), [{"id": line["id"], "quantity": quantity}]
        amount = refundable(order) if kind == "cancel" else refund_for(order, units)
        if kind in ("change", "exchange"):
            variant = self.chance.choice(shop.variants(line["sku"]))
            units[0]["sku"], amount = variant["sku"], -price_difference(line, quantity, variant)
        effect = {
            "refund": lambda: refund_units(shop, key, order, units, amount, ""),
            "claim": lambda: on_same_units(shop, shop.compensate, key, order, units, amount, ""),
            "replace": lambda: on_same_units(shop, shop.replace, key, order, units, ""),
            "remove": lambda: on_same_units(shop, shop.remove_items, key, order, units, amount),
            "change": lambda: on_same_units(shop, shop.change_items, key, order, units, -amount),
            "exchange": lambda: on_same_units(shop, shop.exchange, key, order, units, -amount),
            "cancel": lambda: shop.cancel(key, order["id"], amount, ""),
        }[kind]

        def carry_out():
            try:
                assert effect() == effect()  # as after a lost answer
            except Refused:
                return None
            return Decimal(0) if kind == "replace" else amount

        return carry_out


class InTheChat:
    """Asks the assistant, each time in a conversation of its own."""

    OPENINGS = {
        "refund": "I want to return an item from order {} for a refund, I changed my mind",
        "claim": "An item is missing from order {}",
        "replace": "An item is missing from order {}",
        "remove": "Remove an item from order {}",
        "change": "Change an item in order {}",
        "exchange": "Exchange an item from order {}",
        "cancel": "Cancel order {}",
    }

    def __init__(self, chance, shop):
        limits = dict.fromkeys(CURRENCIES[:1], Decimal(3000))
        self.chance = chance
        self.customer = Customer(
            shop, signed_email="ann@example.com", policy=Policy(foreign_auto_limits=limits)
        )

    def ask(self, order, kind, line, quantity):
        there = self.customer.elsewhere()
        there.says(self.OPENINGS[kind].format(order["id"]))
        for _ in range(5):
            if there.cases and there.case.asking not in (None, "confirm"):
                there.says(self.answer(there.case, kind, line))
        if not there.cases or there.case.asking != "confirm":
            return lambda: None
        if any(line_of(order, units)["name"] == ANCHOR for units in there.case.state.get("items") or []):
            return lambda: None
        if kind in ("claim", "replace") or (there.case.flow.name == "refund" and order["currency"] == "KWD"):
            there.says("yes")  # these wait for an operator instead
        return lambda: self.finish(there)

    def answer(self, case, kind, line):
        if case.asking == "remedy":
            return "Send a replacement" if kind == "replace" else "My money back"
        options = (case.waits_for.get("picker") or {}).get("options", [])
        options = [o for o in options if o["id"] == line["id"]] or [
            o for o in options if ANCHOR not in str(o)
        ]
        return str(self.chance.choice(options)["label"]["en"]) if options else "never mind"

    def finish(self, there):
        if there.case.asking == "confirm":
            there.says("yes")
        if there.case.status == "awaiting_approval":
            Operator(there).approves()
        return self.agreed(there)

    def agreed(self, there):
        if there.case.status != "done":
            assert there.case.status in ("declined", "cancelled"), there.turn.messages
            return None
        terms = there.case.state["confirm"]
        return terms.get("amount", Decimal(0)) * (-1 if "swaps" in terms else 1)
