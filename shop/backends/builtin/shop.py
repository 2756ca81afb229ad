"""The shop port on Stillhere's own tables. It moves no money: it lists what staff must pay and collect."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Case, Expression, QuerySet, Value, When
from django.db.models.functions import Lower
from pydantic import TypeAdapter

from agent.emails import canonical_email
from agent.ports.shop import Order, Product, Refused, Settlement
from shop import models
from shop.backends.builtin.drafts import families, keep_draft, open_draft
from shop.backends.builtin.lines import lines_of
from shop.backends.builtin.records import as_order, as_products
from shop.backends.effects import Effects, Rule
from shop.catalogue import MOST_ORDERS, MOST_PRODUCTS, could_exist, order_key, search_words
from shop.credit.models import CreditLine

ANSWER = TypeAdapter(Settlement)


class BuiltinCatalogue:
    """The part of the port that needs no orders. A connected store keeps a copy of its products here."""

    def variants(self, sku: str) -> list[Product]:
        return as_products(families([sku])) if could_exist(sku) else []

    def categories(self) -> list[str]:
        return sorted(_on_sale().exclude(category="").values_list("category", flat=True).distinct())

    def products(
        self, *, category: str = "", words: Sequence[str] = (), max_price: Decimal | None = None
    ) -> list[Product]:
        return _page(_matching(_on_sale(), category, words, max_price))

    def listings(
        self,
        *,
        category: str = "",
        words: Sequence[str] = (),
        max_price: Decimal | None = None,
        cheapest_first: bool = False,
        offset: int = 0,
    ) -> list[Product]:
        found = _matching(_listed(), category, words, max_price)
        return _page(found.order_by("price", "pk") if cheapest_first else found, offset)

    def open_credit(self, key: str, email: str, amount: Decimal, currency: str, months: int) -> str:
        terms = {"email": email, "amount": amount, "currency": currency, "months": months}
        return str(CreditLine.objects.get_or_create(key=key, defaults=terms)[0])


class BuiltinShop(BuiltinCatalogue, Effects):
    def order(self, order_id: str) -> Order | None:
        return next(iter(_read(_numbered(order_id))), None)

    def orders_of(self, email: str) -> list[Order]:
        if not could_exist(email):
            return []
        theirs = _orders().filter(email=canonical_email(email))
        return _read(theirs.order_by("-placed_on", "-pk")[:MOST_ORDERS])

    @transaction.atomic
    def apply(self, key: str, order_id: str, rule: Rule) -> Settlement:
        # The lock comes first: a second try with this key waits here, and then finds the first one's answer.
        row = _numbered(order_id).select_for_update().first()
        if known := models.Effect.objects.filter(key=key).first():
            return ANSWER.validate_python(known.answer)
        if row is None:
            raise Refused("unknown_order")
        draft = open_draft(row)
        rule(draft)
        answer = keep_draft(row, draft, key)
        row.effects.create(key=key, answer=ANSWER.dump_python(answer, mode="json"))
        return answer


def records_of(email: str) -> dict[str, list[Any]]:
    """All that these tables hold about one customer."""
    if "@" not in email or not could_exist(email):
        return {}
    return {
        "orders": _read(_orders().filter(email=email)),
        "credit_lines": list(CreditLine.objects.filter(email=email).values()),
    }


def _orders() -> QuerySet[models.Order]:
    return models.Order.objects.all() if settings.STILLHERE_DEMO else models.Order.objects.filter(demo=False)


def _numbered(order_id: str) -> QuerySet[models.Order]:
    return _orders().filter(key=order_key(order_id)) if could_exist(order_id) else _orders().none()


def _read(orders: QuerySet[models.Order]) -> list[Order]:
    rows = list(orders.prefetch_related("refunds"))
    lines = lines_of(rows)
    return [as_order(row, lines[row.pk]) for row in rows]


def _listed() -> QuerySet[models.Product]:
    demo = settings.STILLHERE_DEMO and not models.Product.objects.filter(demo=False).exists()
    return models.Product.objects.filter(demo=demo, listed=True)


def _on_sale() -> QuerySet[models.Product]:
    return _listed().filter(stock__gt=0)


def _matching(
    found: QuerySet[models.Product], category: str, words: Sequence[str], max_price: Decimal | None
) -> QuerySet[models.Product]:
    if category:
        found = found.filter(category__iexact=category) if could_exist(category) else found.none()
    if max_price is not None:
        found = found.filter(price__lte=max_price)
    if words:
        return found.alias(matches=_matches(words)).filter(matches__gt=0).order_by("-matches", "pk")
    return found.order_by("pk")


def _page(found: QuerySet[models.Product], offset: int = 0) -> list[Product]:
    return as_products(found[offset : offset + MOST_PRODUCTS])


def _matches(words: Sequence[str]) -> Expression:
    each = (
        Case(When(search_text__contains=Lower(Value(word)), then=1), default=0)
        for word in search_words(words)
    )
    nothing: Expression = Value(0)
    return sum(each, nothing)
