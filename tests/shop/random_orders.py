"""Orders with awkward sums, and effects on them, drawn from a seeded generator."""

from decimal import Decimal

from agent.ports.shop import paid_for, price_difference, returnable
from tests.shop.records import a_line, a_product, an_order

VARIANTS = [a_product(price, "Shirt", price, stock=1000) for price in ["0.99", "9.99", "10.01", "33.33"]]


def cents(chance, most):
    return Decimal(chance.randint(0, most)) / 100


def a_random_order(chance, id, status):
    lines = [
        a_line(
            "Shirt",
            variant["price"],
            sku=variant["sku"],
            quantity=chance.randint(1, 7),
            discount=cents(chance, 1500),
            tax=cents(chance, 300),
        )
        for variant in chance.choices(VARIANTS, k=3)
    ]
    return an_order(id, lines=lines, status=status, shipping=cents(chance, 500))


def refunded(order):
    return sum(refund["amount"] for refund in order["refunds"])


def do_something(chance, shop, key, order):
    lines = [line for line in order["lines"] if returnable(line)]
    picks = [(line, chance.randint(1, returnable(line)), chance.choice(VARIANTS)) for line in lines]
    picks = chance.sample(picks, min(len(picks), chance.randint(1, 2)))
    if order["status"] == "delivered" and chance.random() < 0.6:
        units = [{"id": line["id"], "quantity": quantity} for line, quantity, _ in picks]
        amount = sum((paid_for(line, quantity, "USD") for line, quantity, _ in picks), Decimal(0))
        return shop.refund(key, order["id"], units, amount + chance.choice([0, 0, 0, 1]), "")
    swaps = [{"id": line["id"], "quantity": quantity, "sku": new["sku"]} for line, quantity, new in picks]
    effect = shop.change_items if order["status"] == "pending" else shop.exchange
    return effect(key, order["id"], swaps, sum((price_difference(*pick) for pick in picks), Decimal(0)))
