"""From a platform's figures and dates to the port's, in the same way for each."""

from datetime import UTC, date, datetime, timedelta
from decimal import ROUND_UP, Decimal

from django.conf import settings
from django.utils import timezone

from agent.ports.shop import Line, Order, line_total, order_total, smallest_coin, whole_coins
from shop.backends.draft import Draft, set_owed, set_total
from shop.catalogue import is_web_address
from shop.stores.platform import ZERO


def moment(text: str) -> datetime:
    when = datetime.fromisoformat(text)
    return when if when.tzinfo else when.replace(tzinfo=UTC)


def day(text: str) -> date:
    return timezone.localdate(moment(text))


def a_line(id: str, name: str, quantity: int, listed: Decimal, paid: Decimal, currency: str) -> Line:
    """`listed` is what all the units cost in the catalogue's terms, and `paid` what they came to."""
    unit_price = (listed / quantity).quantize(smallest_coin(currency), ROUND_UP)
    line = Line(
        id=id,
        sku="",
        name=name,
        options={},
        quantity=quantity,
        unit_price=unit_price,
        discount=ZERO,
        tax=ZERO,
        refunded=0,
        exchanged=0,
    )
    set_total(line, whole_coins(paid, currency))
    return line


def hold_to(order: Order, received: Decimal) -> None:
    """Makes the order's total what the store has received, so that no more than that can go back."""
    short = order_total(order) - received
    if short < 0:  # paid for something that has since been taken off
        Draft(order, {}).add_price_difference(-short)
    for line in reversed(order["lines"] if short > 0 else []):
        owed = min(short, line_total(line))
        set_total(line, line_total(line) - owed)
        set_owed(line, owed)
        short -= owed
    order["shipping"] -= max(short, ZERO)


def note_sent(order: Order, sent_on: date | None) -> None:
    """It has left, and no carrier says where it is. After the owner's number of days it has arrived."""
    order["status"] = "shipped"
    due = sent_on and sent_on + timedelta(days=settings.STILLHERE_DELIVERY_DAYS)
    if due and due <= timezone.localdate():
        order["status"], order["delivered_on"], order["delivery_assumed"] = "delivered", due, True


def note_tracking(order: Order, parcels: list[tuple[str, str]]) -> None:
    """Of each parcel its number and the carrier's link."""
    order["tracking"] = ", ".join(dict.fromkeys(number for number, _ in parcels if number))
    if links := [link for _, link in parcels if is_web_address(link)]:
        order["tracking_url"] = links[-1]
