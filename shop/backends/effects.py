from abc import ABC, abstractmethod
from collections.abc import Callable
from decimal import Decimal

from agent.ports.shop import Refund, Refused, Settlement, Swap, Units
from shop.backends import rules
from shop.backends.draft import Draft

Rule = Callable[[Draft], None]


class Effects(ABC):
    """The effects of the shop port, for a shop that can `apply` a rule.

    A customer's `reason` is dropped: it stays with the case, where it is encrypted.
    """

    @abstractmethod
    def apply(self, key: str, order_id: str, rule: Rule) -> Settlement:
        """Run the rule and keep its result, all or nothing. For a known key, repeat the first answer."""

    def refund(self, key: str, order_id: str, units: list[Units], amount: Decimal, reason: str) -> Refund:
        return refund_of(self.apply(key, order_id, lambda draft: rules.refund(draft, units, amount)))

    def compensate(self, key: str, order_id: str, units: list[Units], amount: Decimal, reason: str) -> Refund:
        return refund_of(self.apply(key, order_id, lambda draft: rules.compensate(draft, units, amount)))

    def remove_items(self, key: str, order_id: str, units: list[Units], amount: Decimal) -> Settlement:
        return self.apply(key, order_id, lambda draft: rules.remove_items(draft, units, amount))

    def replace(self, key: str, order_id: str, units: list[Units], reason: str) -> None:
        self.apply(key, order_id, lambda draft: rules.replace(draft, units))

    def cancel(self, key: str, order_id: str, amount: Decimal, reason: str) -> Settlement:
        return self.apply(key, order_id, lambda draft: rules.cancel(draft, amount))

    def change_items(self, key: str, order_id: str, swaps: list[Swap], difference: Decimal) -> Settlement:
        return self.apply(key, order_id, lambda draft: rules.change_items(draft, swaps, difference))

    def exchange(self, key: str, order_id: str, swaps: list[Swap], difference: Decimal) -> Settlement:
        return self.apply(key, order_id, lambda draft: rules.exchange(draft, swaps, difference))

    def change_address(self, key: str, order_id: str, address: str) -> None:
        self.apply(key, order_id, lambda draft: rules.change_address(draft, address))


def refund_of(settlement: Settlement) -> Refund:
    if settlement["refund"] is None:  # the key belongs to another kind of effect
        raise Refused("amount_changed")
    return settlement["refund"]
