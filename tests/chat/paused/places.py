"""A case of every flow version, at each place where it can wait, and how to take it to its end."""

from agent.flows.credit import v1, v2
from tests.chat.applicant import ANSWERS, Applicant
from tests.shop.records import a_line, a_product, an_order, store

REPLIES = ANSWERS | {
    "items": "the lamp",
    "reason": "it is broken",
    "variant": "large",
    "problem": "An item is missing",
    "remedy": "My money back",
    "need": "a T-shirt under $25",
}
CREDIT = ["amount", "full_name", "debts", "confirm", "materials/ask_document", "materials/review"]
# What starts it, and its places.
FLOWS = {
    "order_status": ("Where is my order?", ["order"]),
    "refund": ("I want a refund", ["order", "items", "reason", "confirm", "await_approval"]),
    "refund_status": ("Where is my refund?", ["order"]),
    "order_problem": (
        "I have a problem with my order",
        ["order", "problem", "items", "remedy", "confirm", "await_approval"],
    ),
    "cancel_order": ("Cancel my order", ["order", "confirm"]),
    "change_order": ("I want to change the items in my order", ["variant", "confirm"]),
    "change_address": ("Change my delivery address", ["address", "confirm"]),
    "exchange": ("I want to exchange an item", ["variant", "confirm"]),
    "shopping": ("Help me choose something", ["need"]),
}
CREDIT_MODULES = [v1.__name__, v2.__name__]


def stock():
    sizes = {"TS-M": "medium", "TS-L": "large"}
    store(
        products=[
            a_product(sku, "T-shirt", "20.00", attributes={"size": size}, stock=99)
            for sku, size in sizes.items()
        ]
    )


def paused(flow, place, number):
    customer, opening = Applicant(), FLOWS[flow][0]
    lines = (
        [a_line("Mug", "12.00"), a_line("Lamp", "129.00")]
        if flow in ("refund", "order_problem")
        else [a_line("T-shirt", "20.00", sku="TS-M")]
    )
    status = "pending" if flow in ("cancel_order", "change_order", "change_address") else "delivered"
    store(
        [
            an_order(order, email=customer.email, status=status, lines=lines)
            for order in (number, f"{number}1")
        ]
    )
    customer.says(opening)
    return goes_on(customer, number, until=place)


def goes_on(customer, order, operator=None, until="the end"):
    for _ in range(20):
        case = customer.case
        if until in (case["asking"], case["current_step"]) or (operator and not case["current_step"]):
            return customer
        if case["status"] == "awaiting_approval":
            operator.approves(customer)
        elif case["asking"] == "upload":
            customer.attaches()
        else:
            customer.sends((REPLIES | {"order": order})[case["asking"]])
        customer.waits()
    raise AssertionError(f"It never came to {until}: {customer.bubbles()[-3:]}")
