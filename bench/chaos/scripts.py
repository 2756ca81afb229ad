"""What customers ask for, what a good model makes of their words, and what the books must then hold."""

from dataclasses import dataclass

from tests.shop.records import a_line, an_order

APPROVE, REJECT, ATTACH = "approve", "reject", "attach"


@dataclass(frozen=True)
class Say:
    text: str  # {0} to {3} are the customer's orders, and {other} is someone else's
    call: str = ""  # the model's: a tool's name, then its arguments. * is the whole text
    tabs: int = 1  # that send it at once


@dataclass(frozen=True)
class Script:
    lines: list  # a Say, a list of them to send without waiting, or something that is not said
    effects: tuple[str, ...] = ()


def give(name: str, text: str) -> Say:
    return Say(text, f"give name={name} text=*")


def status_of(order: str) -> Say:
    return Say(f"Where is order {order}?", f"start_order_status order={order}")


def orders_of(first: int, email: str) -> list[dict]:
    shirt = [a_line("T-shirt", "20.00", sku="TS-BM")]
    return [
        an_order(f"{first}", email=email, lines=[a_line("Mug", "12.00"), a_line("Lamp", "129.00")]),
        an_order(f"{first + 1}", email=email, status="shipped", tracking=f"SECRET{first}"),
        an_order(f"{first + 2}", email=email, status="pending", lines=shirt),
        an_order(f"{first + 3}", email=email, lines=shirt),
    ]


YES = Say("yes")
REFUND = [Say("I want a refund", "start_refund"), give("order", "{0}")]
LARGE_REFUND = [*REFUND, give("items", "the lamp"), give("reason", "it arrived broken"), YES]
APPLICANT = {
    "full_name": "Ann Lee",
    "phone": "555 010 0199",
    "address": "12 Example Street, Springfield",
    "housing": "I rent it",
    "employment": "Employed",
    "job_years": "3",
    "income": "4000",
    "debts": "none",
}


def application(amount: str) -> list[Say]:
    answers = {"amount": amount, "months": "6", **APPLICANT}
    return [Say("I want to pay in instalments", "start_credit"), *map(give, answers, answers.values()), YES]


SCRIPTS = {
    "approved refund": Script(
        [
            *LARGE_REFUND,
            status_of("{1}"),
            APPROVE,
            Say("Where is my refund for {0}?", "start_refund_status order={0}"),
        ],
        ("refund 129.00",),
    ),
    "rejected refund": Script([*LARGE_REFUND, REJECT]),
    "withdrawn refund": Script([*LARGE_REFUND, Say("withdraw my request", "cancel flow=refund")]),
    "small refund, confirmed in two tabs": Script(
        [
            *REFUND,
            give("items", "the mug"),
            give("reason", "it is chipped"),
            Say("yes", "smalltalk kind=thanks", 2),
        ],
        ("refund 12.00",),
    ),
    "refund that is never confirmed": Script([*LARGE_REFUND[:-1], Say("no")]),
    "cancellation": Script(
        [Say("Please cancel order {2}", "start_cancel_order order={2}"), YES], ("refund 20.00", "cancelled")
    ),
    "change of items": Script(
        [Say("Change an item in order {2}", "start_change_order order={2}"), give("variant", "L"), YES],
        ("changed",),
    ),
    "exchange": Script(
        [Say("Exchange order {3}", "start_exchange order={3}"), give("variant", "L"), YES],
        ("exchanged",),
    ),
    "change of address": Script(
        [
            Say("New address for {2}", "start_change_address order={2}"),
            give("address", "9 Elm Road, Springfield, IL 62704"),
            YES,
        ],
        ("moved",),
    ),
    "item that never came": Script(
        [
            Say("The lamp of {0} never came", "start_order_problem order={0} problem=* items=lamp"),
            give("remedy", "My money back"),
            YES,
            APPROVE,
        ],
        ("refund 129.00",),
    ),
    "small credit": Script(application("600"), ("credit 600.00",)),
    "credit with documents": Script([*application("5000"), *[ATTACH] * 3, APPROVE], ("credit 5000.00",)),
    "shopping": Script([Say("I want a T-shirt under $22", "start_shopping need=*")]),
    "a burst of questions": Script([[status_of(f"{{{n}}}") for n in (1, 0, 3, 2)], status_of("{other}")]),
    "memory": Script(
        [
            Say("my name is Ada", "remember topic=name text=Ada"),
            Say("Can I pay by cheque?", "ask question=*"),
            Say("what's my name?", "recall topic=name"),
        ]
    ),
}
# For examples/trip_desk. The city is the customer's first order number, which tells their bookings apart.
TRIP = [Say("I need a holiday"), Say("{0}")]
TRIPS = {
    "whole trip": Script([*TRIP, Say("anyone there?"), APPROVE, APPROVE], ("flight", "hotel")),
    "half a trip": Script([*TRIP, APPROVE, REJECT], ("flight",)),
}
EVERY = SCRIPTS | TRIPS
