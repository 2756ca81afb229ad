"""The order reports of Amazon, Etsy and eBay: the plain fields under other headings, and a few habits."""

from collections.abc import Iterable
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from shop.imports.columns import Column
from shop.imports.layout import Layout
from shop.imports.layouts.order_items import ADDRESS_PARTS, SUMS, item, order_facts
from shop.imports.layouts.order_rows import OrderRow
from shop.imports.layouts.order_tables import plain_row, read
from shop.imports.records import ZERO, LineRecord
from shop.imports.row import Row
from shop.imports.values.texts import keyword

ONLY_AT_AMAZON = {"amazonorderid", "quantitypurchased", "itempromotiondiscount", "asin"}
TAX_ON_TOP = ("USD", "CAD")  # elsewhere Amazon's prices include it


def _address(*headings: str) -> Iterable[Column]:
    return map(Column, ADDRESS_PARTS, headings)


def _no_item() -> LineRecord:
    return LineRecord("", "", "", 0, ZERO)


def _is_amazon(names: list[str]) -> bool:
    words = set(map(keyword, names))
    return "item-price" in names or ("itemprice" in words and bool(words & ONLY_AT_AMAZON))


def _amazon_row(row: Row) -> OrderRow | None:
    """Every sum is for the whole row, shipping included."""
    facts = order_facts(row)
    currency = facts["currency"]
    if row.word("item_status") in ("cancelled", "canceled") or row.word("quantity") == "0":
        return OrderRow(row.line, facts, _no_item())
    if facts["status"] == "pending" and not row.has("line_total"):
        row.context.note(_("Rows that have no price yet, which were left out"))
        return None
    if not row.has_column("status") and not row.has_column("shipped_on"):
        row.context.note(_("Rows with no status: a new order is taken to be pending"))
    line = item(row, currency)
    line.unsent = row.word("item_status") == "unshipped" and facts["status"] == "shipped"
    shipping = row.money_or_zero("row_shipping", currency)
    if (currency or row.context.currency) in TAX_ON_TOP:
        shipping += row.money_or_zero("row_shipping_tax", currency)
    else:
        line.tax = ZERO
    off = abs(row.money_or_zero("row_shipping_discount", currency, either_sign=True))
    return OrderRow(row.line, facts | {"row_shipping": max(shipping - off, ZERO)}, line)


def _ebay_row(row: Row) -> OrderRow:
    """An order of several items has a row of its own, with the buyer and the sums."""
    if not row.has("item") and not row.has("sku"):
        return OrderRow(row.line, order_facts(row), _no_item())
    found = plain_row(row)
    for field in () if "order_total" in found.facts else SUMS:
        found.facts.pop(field, None)
    return found


AMAZON = Layout(
    "amazon",
    gettext_lazy("Amazon's order report"),
    (
        Column("order_id", "amazon-order-id", True),
        Column("email", "buyer-email"),
        Column("name", "buyer-name, recipient-name"),
        Column("status", "order-status"),
        Column("item_status"),
        Column("placed_on", "purchase-date, order-date", True, "date"),
        Column("shipped_on", "shipment-date", holds="date"),
        Column("sku", "merchant-sku, seller-sku"),
        Column("item", "product-name, title", True),
        Column("quantity", "quantity-purchased, quantity-shipped, shipped-quantity", True, "count"),
        Column("line_total", "item-price", True, "money"),
        Column("currency"),
        Column("discount", "item-promotion-discount, item-promo-discount", holds="money"),
        Column("tax", "item-tax", holds="money"),
        Column("row_shipping", "shipping-price", holds="money"),
        Column("row_shipping_tax", "shipping-tax", holds="money"),
        Column("row_shipping_discount", "ship-promotion-discount, shipment-promo-discount", holds="money"),
        Column("tracking", "tracking-number"),
        *_address(
            *(f"ship-{p}" for p in ("address-1", "address-2", "city", "state", "postal-code", "country"))
        ),
    ),
    partial(read, read_row=_amazon_row),
    claims=_is_amazon,
)

ETSY = Layout(
    "etsy",
    gettext_lazy("Etsy's sold order items"),
    (
        Column("order_id", required=True),
        Column("email", "Buyer Email"),
        Column("name", "Ship Name, Buyer"),
        Column("placed_on", "Sale Date", True, "date"),
        Column("shipped_on", "Date Shipped, Date Posted, Date Dispatched", holds="date"),
        Column("sku"),
        Column("item", "Item Name", True),
        Column("quantity", required=True, holds="count"),
        Column("unit_price", "Price", True, "money"),
        Column("currency"),
        Column("order_discount", "Discount Amount", holds="money"),
        Column("order_tax", "Order Sales Tax", holds="money"),
        Column("shipping", "Order Shipping, Order Delivery", holds="money"),
        Column("shipping_discount", "Delivery Discount", holds="money"),
        *_address(*(f"Ship {p}" for p in ("Address1", "Address2", "City", "State", "Zipcode", "Country"))),
    ),
    read,
    claims=lambda names: {"saledate", "itemname", "buyer"} <= set(map(keyword, names)),
)

EBAY = Layout(
    "ebay",
    gettext_lazy("eBay's order report"),
    (
        Column("order_id", "Order Number", True),
        Column("email", "Buyer Email"),
        Column("name", "Buyer Name"),
        Column("placed_on", "Sale Date", True, "date"),
        Column("shipped_on", "Shipped On Date, Dispatched On Date", holds="date"),
        Column("sku", "Custom Label"),
        Column("item", "Item Title", True),
        Column("quantity", required=True, holds="count"),
        Column("unit_price", "Sold For", True, "money"),
        Column("shipping", "Shipping And Handling, Postage And Packaging", holds="money"),
        Column("order_tax", "eBay Collected Tax", holds="money"),
        Column("order_total", "Total Price", holds="money"),
        Column("tracking", "Tracking Number"),
        *_address(
            *(f"Ship To {p}, Post To {p}" for p in ("Address 1", "Address 2", "City", "State")),
            "Ship To Zip, Post To Postcode",
            "Ship To Country, Post To Country",
        ),
    ),
    partial(read, read_row=_ebay_row),
    claims=lambda names: "soldfor" in map(keyword, names),
)

LAYOUTS = [AMAZON, ETSY, EBAY]
