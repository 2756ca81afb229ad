"""A Shopify order as the port's record, in the currency that the customer paid in."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

from agent.addresses import one_line
from agent.emails import canonical_email
from agent.ports.shop import Address, Line, Order, Refund, line_total, whole_coins
from shop.backends.draft import set_total
from shop.stores import sums
from shop.stores.platform import ZERO, Json
from shop.stores.shopify.client import number_of

PAYMENTS = ("SALE", "CAPTURE")
FAILED = ("FAILURE", "ERROR")
# While a carrier reports one of these, no rule says that the parcel has arrived.
UNDER_WAY = {"IN_TRANSIT", "OUT_FOR_DELIVERY", "ATTEMPTED_DELIVERY", "DELAYED", "NOT_DELIVERED", "FAILURE"}


def money(bag: Json) -> Decimal:
    return Decimal(bag["presentmentMoney"]["amount"])


def total(records: Iterable[Json], name: str) -> Decimal:
    return sum((money(record[name]) for record in records), ZERO)


def payments(raw: Json) -> list[Json]:
    return [one for one in raw["transactions"] if one["kind"] in PAYMENTS and one["status"] == "SUCCESS"]


def payouts(refund: Json) -> list[Json]:
    return [one for one in refund["transactions"]["nodes"] if one["kind"] == "REFUND"]


def as_order(raw: Json, store_url: str) -> tuple[Order, dict[str, str]]:
    currency, to = raw["presentmentCurrencyCode"], raw["shippingAddress"] or {}
    items, postage = raw["lineItems"]["nodes"], raw["shippingLines"]["nodes"]
    shipping = total(postage, "discountedPriceSet") + sum((_tax(raw, one) for one in postage), ZERO)
    order = Order(
        id=raw["name"],
        email=canonical_email(raw["email"] or ""),
        name=" ".join(filter(None, [to.get("firstName"), to.get("lastName")])),
        status="pending",
        placed_on=sums.day(raw["createdAt"]),
        delivered_on=None,
        currency=currency,
        shipping=whole_coins(shipping, currency),
        address="",
        tracking="",
        lines=_lines(raw),
        refunds=[as_refund(refund, currency) for refund in raw["refunds"] if payouts(refund)],
        stale=False,
        demo=False,
        staff_url=f"{store_url}/admin/orders/{number_of(raw['id'])}",
    )
    if to:
        order["address_parts"] = _address(to)
        order["address"] = one_line(order["address_parts"])
    if any(item["isGiftCard"] for item in items) or any(p["gateway"] == "gift_card" for p in payments(raw)):
        order["gift_card"] = True
    # An order that was brought over from another system is paid, and has no payment.
    if raw["transactions"] or raw["displayFinancialStatus"] not in ("PAID", "PARTIALLY_REFUNDED", "REFUNDED"):
        sums.hold_to(order, whole_coins(total(payments(raw), "amountSet"), currency))
    _note_progress(order, raw)
    return order, {number_of(i["id"]): number_of(i["variant"]["id"]) for i in items if i["variant"]}


def as_refund(refund: Json, currency: str) -> Refund:
    """One that failed is still owed. If it was tried again, only that try counts."""
    tried = payouts(refund)
    standing = [one for one in tried if one["status"] not in FAILED] or tried
    return Refund(
        id=number_of(refund["id"]),
        amount=whole_coins(total(standing, "amountSet"), currency),
        currency=currency,
        status="paid" if all(one["status"] == "SUCCESS" for one in standing) else "issued",
        issued_on=sums.day(refund["createdAt"]),
    )


def _tax(raw: Json, record: Json) -> Decimal:
    return ZERO if raw["taxesIncluded"] else total(record["taxLines"], "priceSet")


def _lines(raw: Json) -> list[Line]:
    """Shopify records units that an edit took off as a refund with no money. They are left out."""
    removed, returning, lines = Counter[str](), Counter[str](), []
    for refund in raw["refunds"]:
        for part in [] if payouts(refund) else refund["refundLineItems"]["nodes"]:
            removed[part["lineItem"]["id"]] += part["quantity"]
    for back in raw["returns"]["nodes"]:
        for part in back["returnLineItems"]["nodes"] if back["status"] in ("OPEN", "REQUESTED") else []:
            if sent := part.get("fulfillmentLineItem"):
                returning[sent["lineItem"]["id"]] += part["unprocessedQuantity"]
    for item in raw["lineItems"]["nodes"]:
        if (kept := item["quantity"] - (0 if raw["cancelledAt"] else removed[item["id"]])) <= 0:
            continue
        currency, price = raw["presentmentCurrencyCode"], money(item["originalUnitPriceSet"])
        discount = total(item["discountAllocations"], "allocatedAmountSet") * kept / item["quantity"]
        line = sums.a_line(number_of(item["id"]), item["title"], kept, price * kept, price * kept, currency)
        line["tax"] = whole_coins(_tax(raw, item) * kept / item["quantity"], currency)
        set_total(line, line_total(line) - whole_coins(discount, currency))
        line["sku"], line["options"] = item["sku"] or "", options_of(item["variant"] or {})
        line["refunded"] = max(kept - item["currentQuantity"], 0)
        line["exchanged"] = min(returning[item["id"]], kept - line["refunded"])
        if item["unfulfilledQuantity"] and _parcels(raw):
            line["unsent"] = True
        lines.append(line)
    return lines


def options_of(variant: Json) -> dict[str, str]:
    chosen = variant.get("selectedOptions", [])
    return {one["name"].lower(): one["value"] for one in chosen if one["value"] != "Default Title"}


def _parcels(raw: Json) -> list[Json]:
    return [one for one in raw["fulfillments"] if one["status"] == "SUCCESS"]


def _note_progress(order: Order, raw: Json) -> None:
    parcels = _parcels(raw)
    tracking = [info for parcel in parcels for info in parcel["trackingInfo"]]
    sums.note_tracking(order, [(info["number"] or "", info["url"] or "") for info in tracking])
    if raw["cancelledAt"]:
        order["status"] = "cancelled"
    elif parcels and all(parcel["deliveredAt"] for parcel in parcels):
        order["status"], order["delivered_on"] = "delivered", max(sums.day(p["deliveredAt"]) for p in parcels)
    elif parcels:
        is_reported = any(parcel["displayStatus"] in UNDER_WAY for parcel in parcels)
        sums.note_sent(order, None if is_reported else max(sums.day(p["createdAt"]) for p in parcels))


def _address(to: Json) -> Address:
    return Address(
        street=to["address1"] or "",
        unit=to["address2"] or "",
        city=to["city"] or "",
        # Shopify fills in a nation for a British address, which nobody writes on a parcel.
        region="" if to["countryCodeV2"] == "GB" else to["provinceCode"] or "",
        postcode=to["zip"] or "",
        country=to["countryCodeV2"] or "",
    )
