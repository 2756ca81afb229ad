"""How often each turn calls the platform: python -m bench.store_calls"""

import time

import jwt

from bench.chaos.outside import Store
from tests.client import Customer, Operator
from tests.shop.stores import STAND_INS
from tests.stack import Stack
from tests.waiting import wait_for

SECRET, APPROVE = "a secret that is long enough for HS256", None
DIALOGUES = {
    "status": ["Where is order {1}?"],
    "own orders": ["Where is my order?"],
    "product": ["Do you have the T-shirt in L?"],
    "refund": ["I want a refund for order {0}", "the mug", "it is chipped", "yes"],
    "approved refund": ["Refund the lamp of order {0}, it arrived broken", "yes", APPROVE],
    "cancellation": ["Cancel order {2}", "yes"],
    "address": ["Change the address of order {2}", "9 Elm Road, Austin, TX 73301", "yes"],
    "change of size": ["Change the T-shirt in order {2} to size L", "yes"],
    "exchange": ["Exchange the T-shirt in order {3} for size L", "yes"],
}


def measure(platform: str) -> None:
    store, every = Store(platform), []
    with store.stand_in.running() as served:
        settings = served.environment | {"STILLHERE_REVIEW_ALL": "off", "STILLHERE_IDENTITY_SECRET": SECRET}
        with Stack(settings, ["--workers", "1"]) as stack:
            wait_for(lambda: stack.run("export_data", "products").stdout, "the catalogue")
            for n, (name, lines) in enumerate(DIALOGUES.items()):
                numbers, counts = store.take_orders(700000 + 10 * n, email := f"c{n}@example.com"), []
                customer = Customer(
                    stack.url, identity=jwt.encode({"email": email, "exp": time.time() + 600}, SECRET)
                )
                for line in lines:
                    served.calls.clear()
                    customer.sends(line.format(*numbers)) if line else Operator(
                        stack.url, stack.admin_token
                    ).approves(customer)
                    customer.waits()
                    counts.append(len(served.calls))
                every += counts
                print(f"{platform:<12} {name:<16} {counts!s:<14} {', '.join(served.effects(*numbers))}")
                time.sleep(1.5)  # for the count of the stock that follows a change, which is no turn's
    print(f"{platform}: {sum(count <= 2 for count in every)} of {len(every)} turns made at most two calls\n")


if __name__ == "__main__":
    for platform in STAND_INS:
        measure(platform)
