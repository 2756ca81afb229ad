from collections.abc import Iterator

from shop.backends.builtin.records import in_currency
from shop.models import Refund


def export_refunds() -> Iterator[dict[str, str]]:
    """Every refund that the shop has issued, paid or not, oldest first."""
    for number, amount, currency in Refund.objects.values_list(
        "order__number", "amount", "currency"
    ).iterator():
        yield {"order_id": number, "amount": str(in_currency(amount, currency)), "currency": currency}
