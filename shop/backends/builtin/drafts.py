"""Reading a `Draft` from the database and writing it back, in a transaction that has locked its order."""

from collections.abc import Iterable

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from agent.ports.shop import Order, Refund, Settlement
from shop import models
from shop.backends.builtin.lines import lines_of
from shop.backends.builtin.records import as_order, as_products, as_refund
from shop.backends.draft import ZERO, Draft
from shop.catalogue import options

LINE_FIELDS = ("sku", "name", "quantity", "unit_price", "discount", "tax", "refunded", "exchanged")


def families(skus: Iterable[str]) -> QuerySet[models.Product]:
    """These products and their variants. A demo product is never a variant of a real one."""
    own = models.Product.objects.filter(sku__in=skus, family=OuterRef("family"), demo=OuterRef("demo"))
    return models.Product.objects.filter(Exists(own)).order_by("pk")


def open_draft(row: models.Order) -> Draft:
    # Always locked in the order of their ids, so that two effects cannot deadlock.
    products = as_products(families(row.lines.values_list("sku", flat=True)).select_for_update())
    return Draft(as_order(row, lines_of([row])[row.pk]), {one["sku"]: one for one in products})


def keep_draft(row: models.Order, draft: Draft, key: str) -> Settlement:
    _keep_order(row, draft.order)
    keep_lines(row, draft)
    _keep_owed(row, draft)
    _keep_exchanges(row, draft)
    for sku, units in draft.stock.items():
        models.Product.objects.filter(sku=sku).update(stock=F("stock") + units)
    if draft.cause == "removal":
        models.Order.objects.filter(pk=row.pk).update(items_changed_here=True)
    return Settlement(refund=_keep_refund(row, draft, key) if draft.refund else None, due=draft.due)


def keep_lines(row: models.Order, draft: Draft) -> None:
    stored = {line["line_id"]: line for line in row.lines.values("pk", "line_id", "owed", *LINE_FIELDS)}
    for line in draft.order["lines"]:
        values = {name: value for name, value in line.items() if name in LINE_FIELDS}
        values["owed"] = line.get("owed", ZERO)
        old = stored.get(line["id"])
        if old is None:
            models.Line.objects.create(order=row, line_id=line["id"], **values)
        elif not values.items() <= old.items():
            row.lines.filter(pk=old["pk"]).update(**values)
        if old is None or old["sku"] != line["sku"]:
            models.Order.objects.filter(pk=row.pk).update(items_changed_here=True)


def _keep_order(row: models.Order, order: Order) -> None:
    if order["status"] != row.status:
        models.Order.objects.filter(pk=row.pk).update(status=order["status"], cancelled_here=True)
    if order["address"] != row.address:
        models.Order.objects.filter(pk=row.pk).update(address=order["address"], address_changed_here=True)


def _keep_refund(row: models.Order, draft: Draft, key: str) -> Refund:
    items = ", ".join(f"{n} × {_described(line['name'], line['options'])}" for line, n in draft.refunded)
    return as_refund(
        row.refunds.create(
            key=key, amount=draft.refund, currency=row.currency, cause=draft.cause, items=items
        )
    )


def _keep_owed(row: models.Order, draft: Draft) -> None:
    """One open charge stands for all that the lines owe."""
    owed = sum((line.get("owed", ZERO) for line in draft.order["lines"]), ZERO)
    cause = models.Charge.Cause.CHANGE
    standing = row.charges.filter(cause=cause, collected_at=None, dropped_at=None)
    standing.exclude(amount=owed).update(dropped_at=timezone.now())
    if owed and not standing.exists():
        row.charges.create(cause=cause, amount=owed, currency=row.currency)


def _keep_exchanges(row: models.Order, draft: Draft) -> None:
    for line, quantity, variant in draft.to_send:
        old = _described(line["name"], line["options"])
        if variant is None:
            row.exchanges.create(quantity=quantity, sku=line["sku"], item=old)
            continue
        row.exchanges.create(
            quantity=quantity,
            sku=variant["sku"],
            item=_described(variant["name"], options(variant, draft.products.values())),
            returned_sku=line["sku"],
            returned_item=old,
        )
    if draft.to_send and draft.due:
        row.charges.create(cause=models.Charge.Cause.EXCHANGE, amount=draft.due, currency=row.currency)


def _described(name: str, chosen: dict[str, str]) -> str:
    return f"{name} ({', '.join(chosen.values())})" if chosen else name
