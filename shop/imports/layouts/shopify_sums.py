"""What each line of a Shopify order cost. The export gives only the order's sums, and explains none."""

import re
from decimal import Decimal

from django.utils.translation import gettext as _

from shop.imports.amounts import share_among
from shop.imports.context import Context
from shop.imports.layouts.order_rows import OrderRow, agreed
from shop.imports.records import ZERO, OrderRecord

UNPAID = ("pending", "authorized", "expired", "unpaid", "due")
TIP = re.compile(
    r"(?i)tips?|gratuity|trinkgeld|pourboire|propina|mancia|gorjeta|fooi|dricks|drikkepenge|napiwek|小费|小費|チップ"
)


def account_for_sums(context: Context, order: OrderRecord, rows: list[OrderRow]) -> None:
    """Sets the order's lines: every row but a tip, and those that were edited out."""
    tips = [row for row in rows if _is_tip(row)]
    items = [row for row in rows if row.item.quantity and not _is_tip(row)]
    kept = _not_removed(items, rows)
    # Rows that are no part of the order may or may not still count in its subtotal.
    priced = min([kept, items, kept + tips, items + tips], key=lambda some: _gap(some, rows))
    tip = sum((row.item.total for row in tips), ZERO)
    total = agreed(rows, "Total")
    outside = ZERO if total is None or any(map(_is_tip, priced)) else tip
    _share_sums(order, priced, rows, None if total is None else total - outside)

    order.lines = [row.item for row in kept]
    if order.status == "pending":
        order.shipping += tip  # which only a cancellation pays back
    if len(kept) < len(items):
        context.note(_("Orders with items that were removed before sending, which were left out"))
    if order.status != "cancelled":
        _account_for_payments(context, order, rows)


def _is_tip(row: OrderRow) -> bool:
    return not row.item.sku and row.facts["ships"] is not True and bool(TIP.fullmatch(row.item.name))


def _not_removed(items: list[OrderRow], rows: list[OrderRow]) -> list[OrderRow]:
    """The export keeps a removed line, as one that was never fulfilled."""
    sent = [row for row in items if not row.facts["unsent"] or row.facts["ships"] is False]
    fulfilment = agreed(rows, "Fulfillment Status")
    if sent and (
        fulfilment == "fulfilled" or (fulfilment == "partial" and _gap(sent, rows) < _gap(items, rows))
    ):
        return sent
    return items


def _gap(some: list[OrderRow], rows: list[OrderRow]) -> Decimal:
    """How far these rows are from explaining the subtotal, with or without the discount."""
    list_price = sum((row.item.quantity * row.item.unit_price for row in some), ZERO)
    discount = agreed(rows, "Discount Amount") or ZERO
    if (subtotal := agreed(rows, "Subtotal")) is None:
        return ZERO
    return min(abs(list_price - discount - subtotal), abs(list_price - subtotal))


def _share_sums(
    order: OrderRecord, priced: list[OrderRow], rows: list[OrderRow], total: Decimal | None
) -> None:
    """The export does not say whether prices include tax, or what a discount was for. `Total` tells."""
    lines, subtotal = [row.item for row in priced], agreed(rows, "Subtotal")
    tax, discount = agreed(rows, "Taxes") or ZERO, agreed(rows, "Discount Amount") or ZERO
    list_price = sum(line.quantity * line.unit_price for line in lines)
    goods = sum((line.total for line in lines), ZERO)
    goods_paid = min(goods, max(list_price - discount, ZERO) if subtotal is None else subtotal)
    if total is not None:
        excess = goods_paid + order.shipping + tax - total
        discount_left = max(discount - (list_price - goods_paid), ZERO)
        if excess != discount_left and excess in (tax, tax + discount_left):
            excess, tax = excess - tax, ZERO
        if excess == order.shipping:
            order.shipping = ZERO
        elif excess > 0:
            goods_paid = max(goods_paid - excess, ZERO)

    # No discount code applies to a tip or a gift card.
    discounted = [row.item for row in priced if not _is_tip(row) and not row.item.gift_card]
    if sum(line.total for line in discounted) < goods - goods_paid:
        discounted = lines
    share_among(discounted, "discount", goods - goods_paid, order.currency)
    share_among([row.item for row in priced if row.facts["taxable"]], "tax", tax, order.currency)


def _account_for_payments(context: Context, order: OrderRecord, rows: list[OrderRow]) -> None:
    payment, total = agreed(rows, "Financial Status"), agreed(rows, "Total")
    if total is None:
        total = sum((line.total for line in order.lines), order.shipping)
    refunded: Decimal = agreed(rows, "Refunded Amount") or ZERO
    if payment == "refunded" or refunded >= total > 0:
        order.fully_refunded = True
        return
    unpaid = max(agreed(rows, "Outstanding Balance") or ZERO, total if payment in UNPAID else ZERO)
    order.net_paid = max(total - refunded - unpaid, ZERO)
    if refunded or unpaid:
        context.note(
            _("Orders that are partly refunded or not fully paid, and so refund less than their price")
        )
