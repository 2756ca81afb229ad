"""The orders that a visitor gets to try, each with something to say about it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import Literal

from agent.ports.shop import Line, Order, Product
from agent.wording import Reply
from shop.demo.products import demo_products, local_price


@dataclass(frozen=True)
class Sample:
    status: Literal["pending", "shipped", "delivered"]
    skus: list[str]
    title: Reply
    hint: Reply
    message: Reply
    extra_days: int = 0  # older than is usual for its status

    @property
    def age(self) -> int:
        return {"pending": 0, "shipped": 2, "delivered": 6}[self.status] + self.extra_days


REFUND = Reply(
    "I'd like a refund for order {order}. My email is {email}", zh="订单 {order} 我想退款，邮箱是 {email}"
)
LARGE_REFUND = Sample(
    "delivered",
    ["DEMO-HP01-BK", "DEMO-KB01-Q", "DEMO-BP01-S"],
    Reply("A refund that needs approval", zh="需要审批的退款"),
    Reply("Each item is above the limit, so an operator decides.", zh="每件商品都超过限额，由客服人员审批。"),
    REFUND,
)
SMALL_REFUND = Sample(
    "delivered",
    ["DEMO-MG01-W"],
    Reply("A small refund", zh="小额退款"),
    Reply("Below the limit, so it is issued at once.", zh="未超过限额，确认后立即办理。"),
    REFUND,
)
SAMPLES = [
    LARGE_REFUND,
    SMALL_REFUND,
    Sample(
        "shipped",
        ["DEMO-MN02"],
        Reply("A parcel on its way", zh="运输中的包裹"),
        Reply("Ask where it is, even while a refund waits.", zh="等待退款审批时，也可以查询物流。"),
        Reply("Where is order {order}? My email is {email}", zh="订单 {order} 到哪了？邮箱是 {email}"),
    ),
    Sample(
        "pending",
        ["DEMO-LP01-W", "DEMO-TS01-BLUE-M"],
        Reply("An order not yet shipped", zh="尚未发货的订单"),
        Reply("Cancel it, or change its items or address.", zh="可以取消订单，或修改商品和收货地址。"),
        Reply("Please cancel order {order}. My email is {email}", zh="请取消订单 {order}，邮箱是 {email}"),
    ),
    Sample(
        "delivered",
        ["DEMO-JK01-BLUE-M"],
        Reply("A jacket that doesn't fit", zh="不合身的外套"),
        Reply("Exchange it for another size or colour.", zh="可以换成其他尺码或颜色。"),
        Reply(
            "I'd like to exchange the jacket in order {order}. My email is {email}",
            zh="订单 {order} 我想换货，邮箱是 {email}",
        ),
    ),
    Sample(
        "shipped",
        ["DEMO-KT01-B"],
        Reply("A late parcel", zh="超时未到的包裹"),
        Reply(
            "Claim your money or another one, or wait and be told.", zh="可以申请退款或补发，也可以再等等。"
        ),
        Reply(
            "Order {order} has not arrived. My email is {email}", zh="订单 {order} 一直没收到，邮箱是 {email}"
        ),
        extra_days=12,
    ),
    Sample(
        "delivered",
        ["DEMO-BT01-B"],
        Reply("Marked as delivered, but not there", zh="显示已送达，却没收到"),
        Reply("Nothing can come back, so an operator decides.", zh="无法退回商品，因此由客服人员审批。"),
        Reply(
            "Order {order} says delivered but I never got it. My email is {email}",
            zh="订单 {order} 显示已送达，但我没收到，邮箱是 {email}",
        ),
    ),
]
OLDEST_DAYS = max(sample.age for sample in SAMPLES)


def demo_order(sample: Sample, number: str, email: str, currency: str, limit: Decimal, today: date) -> Order:
    products = {product["sku"]: product for product in demo_products(currency)}
    return Order(
        id=number,
        email=email,
        name="Demo Customer",
        status=sample.status,
        placed_on=today - timedelta(days=sample.age),
        delivered_on=today - timedelta(days=2) if sample.status == "delivered" else None,
        currency=currency,
        shipping=local_price(Decimal(5), currency),
        address="1 Demo Street, Sampleton",
        tracking="" if sample.status == "pending" else f"DEMO-{number}",
        lines=_lines(sample, products, limit),
        refunds=[],
        stale=False,
        demo=True,
    )


def _lines(sample: Sample, products: Mapping[str, Product], limit: Decimal) -> list[Line]:
    lines = []
    for position, sku in enumerate(sample.skus, 1):
        price = products[sku]["price"]
        # The hints must hold whatever the shop's limit and currency are.
        quantity = int(limit // price) + 1 if sample is LARGE_REFUND else 1
        discount = (
            max(price - int(limit), Decimal(0)) if sample is SMALL_REFUND and limit >= 1 else Decimal(0)
        )
        lines.append(
            Line(
                id=str(position),
                sku=sku,
                name=products[sku]["name"],
                options={},
                quantity=min(quantity, 1000),
                unit_price=price,
                discount=discount,
                tax=Decimal(0),
                refunded=0,
                exchanged=0,
            )
        )
    return lines
