"""What the scripted customer says. Items and variants go by their names and options, never by ids."""

from collections import Counter
from dataclasses import dataclass

from bench.retail.tasks import Record, Task, address_line

# A task's number picks among the ways to put it. The last is the plainest.
REQUESTS = {
    "cancel_pending_order": [
        "Please cancel order {order}, {reason}.",
        "I'd like to cancel my order {order}",
        "Hi, can you cancel {order}? Reason: {reason}",
    ],
    "return_delivered_order_items": [
        "I want to return {items} from order {order}.",
        "Hi, I'd like a refund for {items}. The order is {order}.",
        "I need to return some things from order {order}",
    ],
    "exchange_delivered_order_items": [
        "I received order {order} and want to exchange {swaps}.",
        "Can I exchange {swaps}? It's order {order}.",
        "I'd like to exchange something from order {order}",
    ],
    "modify_pending_order_items": [
        "Order {order} hasn't shipped yet. Please change {swaps}.",
        "In my pending order {order}, can you change {swaps}?",
        "I want to change an item in order {order}",
    ],
    "modify_pending_order_address": [
        "Please change the delivery address of order {order} to {address}",
        "I've moved. Can you ship order {order} to {address} instead?",
        "I need to update the shipping address on order {order}",
    ],
    "transfer_to_human_agents": ["I'd like to talk to a human agent, please."],
}
ADJECTIVES = ("color", "material", "type", "waterproof")
REASONS = {"no longer needed": "I no longer need it", "ordered by mistake": "I ordered it by mistake"}


@dataclass(frozen=True)
class Script:
    task: Task
    action: Record

    def request(self, *, plainly: bool = False) -> str:
        ways = REQUESTS[self.action["name"]]
        way = ways[-1 if plainly else self.task.id % len(ways)]
        fields = ("order", "reason", "items", "swaps", "address")
        return way.format(**{name: getattr(self, name)() for name in fields if f"{{{name}}}" in way})

    def order(self) -> str:
        return self.task.number(self.action["order_id"])

    def email(self) -> str:
        return self.task.email

    def reason(self) -> str:
        return REASONS[self.action.get("reason", "no longer needed")]

    def address(self) -> str:
        return address_line(self.action)

    def items(self) -> str:
        return listed([self._item(id, count) for id, count in Counter(self.action["item_ids"]).items()])

    def swaps(self) -> str:
        """At first the customer names only the options that are to change."""
        word = "for" if self.action["name"].startswith("exchange") else "to"
        swaps = []
        for place, (old, new) in enumerate(self.pairs()):
            had, wanted = self.task.variants[old]["options"], self.task.variants[new]["options"]
            changes = {name: value for name, value in wanted.items() if had[name] != value}
            item = self._item(old, 1, again=old in self.action["item_ids"][:place])
            swaps.append(f"{item} {word} {described(changes or wanted)}")
        return ", and ".join(swaps)

    def variant(self, item_id: str) -> str:
        return described(self.task.variants[item_id]["options"])

    def pairs(self) -> list[tuple[str, str]]:
        return list(zip(self.action["item_ids"], self.action["new_item_ids"], strict=True))

    def _item(self, item_id: str, count: int, *, again: bool = False) -> str:
        """By its name, and where the order has another of that name, by what sets it apart."""
        bought = self.task.orders[self.action["order_id"]]["items"]
        item = next(one for one in bought if one["item_id"] == item_id)
        name, options = item["name"].lower(), item["options"]
        others = [one for one in bought if one["name"] == item["name"] and one["item_id"] != item_id]
        telling = [o for o in options if all(other["options"][o] != options[o] for other in others)]
        if others:
            name = " ".join([*(option(o, options[o]) for o in telling[:1] or options), name])
        if count == 2:
            return f"both {name}s"
        has_twin = sum(one["item_id"] == item_id for one in bought) > 1
        return f"the {'second' if again else 'first'} {name}" if has_twin else f"the {name}"


def described(options: dict[str, str]) -> str:
    """As in "a black leather one with size 10 and no backlight"."""
    before = [option(name, value) for name, value in options.items() if name in ADJECTIVES]
    after = [option(name, value) for name, value in options.items() if name not in ADJECTIVES]
    one = " ".join(["an" if before[0][0] in "aeiou" else "a", *before, "one"]) if before else "one"
    return f"{one} with {listed(after)}" if after else one


def option(name: str, value: str) -> str:
    """As in "blue", "size 10", "no backlight" and "brown lens color"."""
    if (name, value) == ("waterproof", "no"):
        return "non-waterproof"
    if value in ("yes", "no", "none"):
        return name if value == "yes" else f"no {name}"
    if name == "size":
        return f"size {value}"
    return value if name in (*ADJECTIVES, "features", "brand") else f"{value} {name}"


def listed(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
