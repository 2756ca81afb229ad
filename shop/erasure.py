"""Taking one customer out of the shop's tables. Every amount stays, so the books add up as they did."""

from typing import Any

from django.db import connection
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from shop.credit.models import CreditLine
from shop.imports.models import Upload
from shop.models import Charge, Exchange, Order, Refund


def outlook(email: str, **kwargs: Any) -> dict[str, list[str]]:
    """What erasing would take, and what the shop has still to do for them, in an operator's words."""
    theirs = Q(order__email=email)
    numbers = ", ".join(Order.objects.filter(email=email).order_by("pk").values_list("number", flat=True))
    credit = ", ".join(map(str, CreditLine.objects.filter(email=email)))
    unfinished: dict[str, Any] = {
        _("Order %(order)s has not been sent, and will have no address."): [
            (order, order) for order in Order.objects.filter(email=email, status=Order.Status.PENDING)
        ],
        _("Refund %(it)s of order %(order)s is still to pay."): [
            (each, each.order) for each in Refund.objects.filter(theirs, paid_at=None)
        ],
        _("Sum %(it)s of order %(order)s is still to collect."): [
            (each, each.order) for each in Charge.objects.filter(theirs, collected_at=None, dropped_at=None)
        ],
        _("Exchange %(it)s of order %(order)s has not been sent, and will have no address."): [
            (each, each.order) for each in Exchange.objects.filter(theirs, sent_at=None)
        ],
    }
    held = {
        _("The name, email, address and tracking of these orders: %s"): numbers,
        _("The email of these credit lines: %s"): credit,
    }
    waiting = _("The file %s, which has not been imported and may name them")
    return {
        "goes": [line % which for line, which in held.items() if which],
        "goes_too": [waiting % upload for upload in _uploads().exclude(file="")],
        "in_progress": [
            line % {"it": it, "order": order} for line, each in unfinished.items() for it, order in each
        ],
    }


def erase(email: str, **kwargs: Any) -> dict[str, int]:
    """Inside the caller's transaction. It waits for an import, which could write their details again."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended('import orders', 0))")
    orders = Order.objects.filter(email=email).update(erased=True, **dict.fromkeys(Order.PERSONAL, ""))
    CreditLine.objects.filter(email=email).update(email="")
    _uploads().update(problems=[])  # they quote the file
    for upload in _uploads().exclude(file=""):
        upload.as_seen().exclude(status=Upload.Status.IMPORTED).update(status=Upload.Status.DISCARDED)
        upload.delete_file()
    return {"orders": orders}


def _uploads() -> QuerySet[Upload]:
    return Upload.objects.filter(kind=Upload.Kind.ORDERS)
