"""What an order of 500 lines, and a product with 2,000 variants, cost a turn beside small ones."""

import gc
import json
import time
from itertools import count, product
from statistics import median
from typing import Any

from bench.scratch import scratch_database

SHAPES = [(3, 12), (500, 12), (3, 2000)]  # lines of the order, variants of the jacket
ROUNDS = 5  # each with new orders and products
GOODS = ["gasket", "bolt", "hinge", "valve", "spring"]
MESSAGES = ["I want to exchange something from order {order}", "the jacket", "shade 101 in XL", "yes"]


def stock(order: str, lines: int, variants: int) -> None:
    from tests.shop.records import a_line, a_product, an_order, store

    kinds = product(range(100, 200), ["cotton", "wool", "down", "nylon"], ["S", "M", "L", "XL", "XXL"])
    jackets = [
        a_product(f"{order}-{n}", "Jacket", "80", family=order, attributes=attributes)
        for n, (shade, material, size) in enumerate(
            sorted(kinds, key=lambda kind: kind[1] != "cotton")[:variants]
        )
        if (attributes := {"shade": f"shade {shade}", "material": material, "size": size})
    ]
    others = [a_product(f"{order}-X{n}", f"{GOODS[n % 5]} {order}{n}", "2") for n in range(lines - 1)]
    bought = [a_line(one["name"], one["price"], sku=one["sku"]) for one in [*others, jackets[0]]]
    store([an_order(order, lines=bought)], [*jackets, *others])


def measure(order: str) -> tuple[float, int, int]:
    """The dearest turn's CPU in seconds; the largest reply and all the stored state, in bytes."""
    from shop.backends.builtin import BuiltinShop
    from tests.agent.talk import Customer

    customer, seconds, reply = Customer(BuiltinShop(), signed_email="ann@example.com"), 0.0, 0
    for message in MESSAGES:
        start = time.process_time()
        customer.says(message.format(order=order))
        seconds = max(seconds, time.process_time() - start)
        reply = max(reply, len(json.dumps(customer.turn.messages, default=str)))
    assert customer.statuses == [("exchange", "done")], customer.turn.messages
    blobs: dict[Any, tuple[str, bytes]] = customer.saver.blobs
    return seconds, reply, sum(len(blob) for _, blob in blobs.values())


def main() -> None:
    stock("9000", *SHAPES[0])
    measure("9000")  # loads the models
    gc.freeze()  # these two as in a worker
    gc.set_threshold(20_000)
    numbers = map(str, count(9001))
    results: dict[tuple[int, int], list[tuple[float, int, int]]] = {shape: [] for shape in SHAPES}
    for shape in SHAPES * ROUNDS:
        stock(order := next(numbers), *shape)
        results[shape].append(measure(order))
    for (lines, variants), rounds in results.items():
        seconds, reply, stored = map(median, zip(*rounds, strict=True))
        print(
            f"{lines} lines, {variants} variants: {seconds * 1000:.0f} ms of CPU in the dearest turn, "
            f"{reply / 1000:.1f} KB in the largest reply, {stored / 1000:.0f} KB of state stored"
        )


if __name__ == "__main__":
    with scratch_database():
        main()
