"""The sales port on the built-in shop's tables."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.conf import settings
from django.db.models import BooleanField, Case, Count, DateField, F, Max, Min, Q, Sum, Value, When
from django.db.models.functions import Coalesce, NullIf, Trunc

from agent.ports.sales import Figures, Grouping, Selection
from agent.ports.shop import PRICE_DIFFERENCE
from shop.models import Line, Order, Product, Refund

NET = F("quantity") * F("unit_price") - F("discount")
# Such a line records money that was paid back. Nothing was sold.
SOLD = ~Q(sku="", name=PRICE_DIFFERENCE)


class BuiltinSales:
    def figures(
        self, first: date, last: date, by: Grouping | None, selection: Selection, *, orders: bool
    ) -> list[Figures]:
        placed = _placed(first, last, selection)
        rows = (
            Line.objects.filter(placed, _goods(selection))
            .values(currency=F("order__currency"), key=_key(by))
            .annotate(
                label=Max("name") if by == "product" else Value(""),
                revenue=Sum(NET, filter=SOLD, default=0),
                taxes=Sum("tax"),
                units=Sum("quantity", filter=SOLD, default=0),
                orders=Count("order", distinct=True) if orders else Value(0),
            )
        )
        refunded: dict[tuple[str, Any], Decimal] = defaultdict(Decimal)
        for line, share in _refund_shares(placed, by, selection):
            refunded[line["currency"], line["key"]] += share
        return [
            Figures(
                currency=row["currency"],
                key=str(row["key"]),
                label=row["label"] or str(row["key"]),
                revenue=row["revenue"],
                tax=row["taxes"],
                refunded=round(refunded[row["currency"], row["key"]], 3),
                units=row["units"],
                orders=row["orders"],
            )
            for row in rows.order_by()
        ]

    def span(self) -> tuple[date, date] | None:
        days = Order.objects.filter(demo=_is_demo()).aggregate(first=Min("placed_on"), last=Max("placed_on"))
        return (days["first"], days["last"]) if days["first"] else None

    def categories(self) -> list[str]:
        products = Product.objects.filter(demo=_is_demo()).exclude(category="")
        return list(products.values_list("category", flat=True).distinct())

    def currencies(self) -> list[str]:
        return list(Order.objects.filter(demo=_is_demo()).values_list("currency", flat=True).distinct())

    def products(self) -> list[tuple[str, str]]:
        lines = Line.objects.filter(SOLD, order__demo=_is_demo())
        return list(lines.values_list("sku", "name").order_by().distinct())


def _placed(first: date, last: date, selection: Selection) -> Q:
    """Picks the lines, or the refunds, of the orders that count."""
    cancelled = Q(order__status=Order.Status.CANCELLED)
    placed = Q(order__placed_on__range=(first, last), order__demo=_is_demo())
    for days in selection.skipped:
        placed &= ~Q(order__placed_on__range=days)
    return placed & {"with": Q(), "only": cancelled, "without": ~cancelled}[selection.cancelled]


def _goods(selection: Selection) -> Q:
    def categories(names: list[str]) -> Q:
        return Q(sku__in=Product.objects.filter(category__in=names).values("sku"))

    def products(keys: list[str]) -> Q:
        return Q(name__in=keys) | Q(sku__in=keys)

    goods = ~categories(selection.without_categories) & ~products(selection.without_products)
    goods &= Q() if selection.categories is None else categories(selection.categories)
    return goods & (Q() if selection.products is None else products(selection.products))


def _refund_shares(placed: Q, by: Grouping | None, selection: Selection) -> Iterator[tuple[Any, Decimal]]:
    """An order's refunds are shared by value among its refunded units, or among all if none was."""
    refunds = Refund.objects.filter(placed).order_by()
    amounts = dict(refunds.values_list("order").annotate(Sum("amount")))
    lines = Line.objects.filter(order__in=refunds.values("order"), quantity__gt=0).values(
        "order",
        "refunded",
        "quantity",
        currency=F("order__currency"),
        key=_key(by),
        paid=NET + F("tax"),
        chosen=Case(When(_goods(selection), True), default=False, output_field=BooleanField()),
    )
    for order, group in groupby(lines.order_by("order") if amounts else [], itemgetter("order")):
        own = list(group)
        weights = [line["paid"] * line["refunded"] / line["quantity"] for line in own]
        weights = next(filter(any, [weights, [line["paid"] for line in own], [1] * len(own)]))
        for line, weight in zip(own, weights, strict=True):
            if line["chosen"]:
                yield line, amounts.get(order, 0) * weight / sum(weights)


def _is_demo() -> bool:
    """Demo orders count only until there are real ones."""
    return settings.STILLHERE_DEMO and not Order.objects.filter(demo=False).exists()


def _key(by: Grouping | None) -> Any:
    if by == "product":
        return Coalesce(NullIf("sku", Value("")), "name")
    if by == "category":
        return Coalesce("product__category", Value(""))
    return Trunc("order__placed_on", by, output_field=DateField()) if by else Value("")
