"""The sales port on the built-in shop's tables."""

from datetime import date
from typing import Any

from django.conf import settings
from django.db.models import Count, DateField, F, Max, Min, Q, Sum, Value
from django.db.models.functions import Coalesce, NullIf, Trunc

from agent.ports.sales import Figures, Grouping
from shop.models import Line, Order, Product

NET = F("quantity") * F("unit_price") - F("discount")


class BuiltinSales:
    def figures(
        self, first: date, last: date, by: Grouping | None, category: str, *, orders: bool
    ) -> list[Figures]:
        lines = Line.objects.filter(order__placed_on__range=(first, last), order__demo=_is_demo())
        lines = lines.exclude(order__status=Order.Status.CANCELLED)
        lines = lines.filter(product__category=category) if category else lines
        rows = lines.values(currency=F("order__currency"), key=_key(by)).annotate(
            label=Max("name") if by == "product" else Value(""),
            revenue=Sum(NET),
            refunds=Sum(NET * F("refunded") / F("quantity"), filter=Q(refunded__gt=0), default=0),
            units=Sum("quantity"),
            orders=Count("order", distinct=True) if orders else Value(0),
        )
        return [
            Figures(
                currency=row["currency"],
                key=str(row["key"]),
                label=row["label"] or str(row["key"]),
                revenue=row["revenue"],
                refunded=row["refunds"],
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


def _is_demo() -> bool:
    """Demo orders count only until there are real ones."""
    return settings.STILLHERE_DEMO and not Order.objects.filter(demo=False).exists()


def _key(by: Grouping | None) -> Any:
    if by == "product":
        return Coalesce(NullIf("sku", Value("")), "name")
    if by == "category":
        return Coalesce("product__category", Value(""))
    return Trunc("order__placed_on", by, output_field=DateField()) if by else Value("")
