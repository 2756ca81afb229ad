"""A WooCommerce order as the port's record. Its `refunds` are the whole ones, from their own route."""

from collections import Counter
from decimal import Decimal
from html import unescape
from typing import Any

from agent.addresses import one_line
from agent.emails import canonical_email
from agent.ports.shop import Address, Line, Order, Refund, line_total, whole_coins
from shop.backends.draft import set_total
from shop.stores import sums
from shop.stores.platform import ZERO, Json

NOT_ORDERS = ("trash", "checkout-draft", "auto-draft")
UNSHIPPED = ("pending", "on-hold", "processing")


def meta(record: Json) -> dict[str, Any]:
    return {one["key"]: one["value"] for one in record.get("meta_data") or []}


def amount(record: Json, *names: str) -> Decimal:
    return sum((Decimal(str(record.get(name) or 0)) for name in names), ZERO)


def as_order(raw: Json, site: str) -> tuple[Order, dict[str, str]]:
    currency, billing = raw["currency"], raw["billing"]
    lines = [_line(raw, item) for item in raw["line_items"] if item["quantity"] > 0]
    # Fees go with shipping. A negative one is a discount, and so is a coin lost to rounding.
    rest = whole_coins(amount(raw, "total"), currency) - sum(map(line_total, lines))
    for line in reversed(lines):
        off = min(max(-rest, ZERO), line_total(line))
        set_total(line, line_total(line) - off)
        rest += off
    order = Order(
        id=str(raw["number"]),
        email=canonical_email(billing["email"] or ""),
        name=f"{billing['first_name']} {billing['last_name']}".strip(),
        status="pending",
        placed_on=sums.day(raw["date_created_gmt"]),
        delivered_on=None,
        currency=currency,
        shipping=rest,
        address="",
        tracking="",
        lines=lines,
        refunds=[as_refund(refund, currency) for refund in sorted(raw["refunds"], key=lambda one: one["id"])],
        stale=False,
        demo=False,
        staff_url=f"{site}/wp-admin/post.php?post={raw['id']}&action=edit",
    )
    if raw["shipping"]["address_1"]:
        order["address_parts"] = _address(raw["shipping"])
        order["address"] = one_line(order["address_parts"])
    if not raw["date_paid_gmt"] and raw["status"] not in ("completed", "refunded"):
        sums.hold_to(order, ZERO)
    _note_progress(order, raw)
    return order, {str(i["id"]): str(i["variation_id"] or i["product_id"]) for i in raw["line_items"]}


def as_refund(refund: Json, currency: str) -> Refund:
    return Refund(
        id=str(refund["id"]),
        amount=whole_coins(abs(amount(refund, "amount")), currency),
        currency=currency,
        status="paid" if refund.get("refunded_payment") else "issued",
        issued_on=sums.day(refund["date_created_gmt"]),
    )


def parcels_in(record: Json) -> list[tuple[str, str]]:
    """Of an order, as the common plugins write them, or of one of its fulfilments."""
    found = meta(record)
    tracked = [one for one in found.get("_wc_shipment_tracking_items") or [] if isinstance(one, dict)]
    parcels = [(one.get("tracking_number"), one.get("custom_tracking_link")) for one in tracked]
    parcels.append((found.get("_tracking_number"), found.get("_tracking_url")))
    return [(str(number), str(link or "")) for number, link in parcels if number]


def _line(raw: Json, item: Json) -> Line:
    # Prices in the catalogue are with tax or without, as the shop enters them.
    has_tax, currency = raw.get("prices_include_tax"), raw["currency"]
    listed, paid = (
        amount(item, "subtotal", *["subtotal_tax"] * bool(has_tax)),
        amount(item, "total", "total_tax"),
    )
    name = unescape(item.get("parent_name") or item["name"])
    line = sums.a_line(str(item["id"]), name, item["quantity"], listed, paid, currency)
    line["tax"] = ZERO if has_tax else whole_coins(amount(item, "total_tax"), currency)
    set_total(line, whole_coins(paid, currency))
    line["sku"] = item["sku"] or ""
    shown = [one for one in item["meta_data"] if item["variation_id"] and not one["key"].startswith("_")]
    line["options"] = {
        str(one.get("display_key", one["key"])).lower(): unescape(str(one.get("display_value", one["value"])))
        for one in shown
    }
    refunded = Counter[str]()
    for part in (part for refund in raw["refunds"] for part in refund["line_items"]):
        refunded[str(meta(part).get("_refunded_item_id"))] += abs(part["quantity"])
    line["refunded"] = min(refunded[line["id"]], line["quantity"])
    return line


def _note_progress(order: Order, raw: Json) -> None:
    """No status of WooCommerce's own means delivered. One of a plugin's is taken to mean that it has left."""
    status, completed = raw["status"], raw["date_completed_gmt"]
    parcels = [parcel for record in (raw, *raw.get("fulfillments", [])) for parcel in parcels_in(record)]
    sums.note_tracking(order, parcels)
    if status in ("cancelled", "failed") or (status == "refunded" and not completed):
        order["status"] = "cancelled"
    elif status == "delivered":
        order["status"], order["delivered_on"] = "delivered", sums.day(completed) if completed else None
    elif status not in UNSHIPPED or parcels:
        sums.note_sent(order, sums.day(completed) if completed else None)


def _address(to: Json) -> Address:
    parts = {"street": "address_1", "unit": "address_2", "city": "city", "postcode": "postcode"}
    street, unit, city, postcode = (to[name] or "" for name in parts.values())
    region = "" if to["country"] == "GB" else to["state"] or ""  # a county, which may be left out
    return Address(
        street=street, unit=unit, city=city, region=region, postcode=postcode, country=to["country"]
    )
