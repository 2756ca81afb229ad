"""Lets one worker at a time write to an order, and only on a look that nobody has outdated.

A platform cannot be locked, and a request whose answer was lost may still be running there. So each write
takes the order for a while, and a look counts only if the order was free when it began.
"""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import F, QuerySet
from django.db.models.functions import Now

from agent.ports.shop import Unavailable
from shop.stores.models import OrderVersion
from shop.stores.wire import TIMEOUT

HELD = timedelta(seconds=2 * TIMEOUT)


@dataclass
class Guard:
    order: str
    version: int
    wait: float  # seconds for which another still had it
    is_held: bool = False

    @classmethod
    def before_a_look(cls, order: str) -> "Guard":
        row = OrderVersion.objects.filter(order=order).annotate(left=F("busy_until") - Now()).first()
        return cls(order, row.version, row.left.total_seconds()) if row else cls(order, 0, 0)

    def take(self) -> None:
        if not self.version:
            OrderVersion.objects.bulk_create([OrderVersion(order=self.order)], ignore_conflicts=True)
        if self.wait > 0 or not self._row().update(version=self.version + 1, busy_until=Now() + HELD):
            raise Unavailable("Another change of this order may be under way", max(self.wait, 0))
        self.version, self.is_held = self.version + 1, True

    def release(self) -> None:
        if self.is_held:
            self._row().update(version=self.version + 1, busy_until=Now())

    def _row(self) -> QuerySet[OrderVersion]:
        return OrderVersion.objects.filter(order=self.order, version=self.version)
