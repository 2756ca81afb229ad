"""The demo catalogue. Its brands and products are invented, and its prices are given in dollars."""

import csv
from decimal import Decimal
from importlib.resources import files

from agent.ports.shop import Product, smallest_coin

# Not exchange rates: only enough for prices to look at home in the shop's currency.
PRICE_SCALE = {
    **dict.fromkeys(["BRL", "MYR", "PLN"], 5),
    **dict.fromkeys(["CNY", "DKK", "HKD"], 7),
    **dict.fromkeys(["NOK", "SEK"], 10),
    **dict.fromkeys(["CZK", "MXN", "ZAR"], 20),
    **dict.fromkeys(["THB", "TRY", "TWD"], 30),
    **{"PHP": 60, "INR": 80, "RUB": 90, "JPY": 150, "HUF": 350, "KRW": 1400, "IDR": 16000, "VND": 25000},
}


def local_price(dollars: Decimal, currency: str) -> Decimal:
    return (dollars * PRICE_SCALE.get(currency, 1)).quantize(smallest_coin(currency))


def demo_products(currency: str) -> list[Product]:
    rows = csv.DictReader(files(__package__).joinpath("products.csv").read_text("utf-8").splitlines())
    return [
        Product(
            sku=f"DEMO-{row['sku']}",
            name=row["name"],
            family=row["name"],
            category=row["category"],
            price=local_price(Decimal(row["price"]), currency),
            currency=currency,
            stock=int(row["stock"]),
            attributes=dict(pair.split("=") for pair in row["attributes"].split("; "))
            | {"name_zh": row["name_zh"]},
        )
        for row in rows
    ]
