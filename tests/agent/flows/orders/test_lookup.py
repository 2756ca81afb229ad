import pytest

from agent.flows.orders.codes import CODES_PER_MAILBOX, WRONG_CODES_PER_CONVERSATION
from agent.flows.orders.lookup import TRIES_PER_ORDER_OR_EMAIL
from agent.understanding.commands import Give
from shop.backends.in_memory import InMemoryShop
from shop.backends.sample import sample_shop
from tests.agent.flows.orders.requests import ANN, Post, answers, asks, has_no_number, now_at, offered
from tests.agent.talk import Customer
from tests.shop.records import a_line, an_order, days_ago


@pytest.fixture
def shop():
    def order(number, status, days, *names, **fields):
        lines = [a_line(name, "20.00") for name in names]
        return an_order(number, status=status, placed_on=days_ago(days), lines=lines, **fields)

    return InMemoryShop(
        [
            order("5001", "delivered", 60, "Steel kettle", "Mug"),
            order("5002", "delivered", 25, "Desk lamp", "Mug"),
            order("5003", "shipped", 7, "羊毛围巾"),
            order("5004", "pending", 0, "Leather belt"),
            order("6001", "delivered", 9, "Telescope", email="bob@example.com"),
        ]
    )


@pytest.fixture
def post():
    return Post()


@pytest.fixture
def customer(shop, post):
    return Customer(shop, mail=post)


def about(customer):
    return (customer.case.state.get("found") or {}).get("id")


def without_a_number(customer, email=ANN):
    asks(customer, "order_status", "where is my order?")
    has_no_number(customer)
    return answers(customer, email)


DESCRIPTIONS = [
    ("the one with the kettle", "5001"),
    ("my last order", "5004"),
    ("the one that hasn't shipped", "5004"),
    ("the order from last week", "5003"),
    ("my oldest order", "5001"),
    ("有围巾的那单", "5003"),
    ("最近一单", "5004"),
    ("还没发货的那个订单", "5004"),
    ("上周买的那单", "5003"),
]


@pytest.mark.parametrize(("words", "number"), DESCRIPTIONS)
def test_an_order_can_be_described_in_the_request_or_in_answer(shop, words, number):
    first, second = Customer(shop, signed_email=ANN), Customer(shop, signed_email=ANN)

    asks(first, "order_status", f"any news on {words}")
    asks(second, "order_status", "any news?")
    answers(second, words)

    assert (about(first), about(second)) == (number, number)


def test_a_description_that_fits_several_narrows_the_choice(shop):
    customer = Customer(shop, signed_email=ANN)

    asks(customer, "order_status", "any news?")
    answers(customer, "the one with the mug")
    assert offered(customer) == ["5002", "5001"]

    answers(customer, "the second one")
    assert about(customer) == "5001"


@pytest.mark.parametrize(
    "words",
    ["refund it", "I ordered it last week, refund it", "refund the order with the wrong size", "那就退款吧"],
)
def test_a_new_case_starts_from_the_order_in_focus(customer, words):
    asks(customer, "order_status", "where is 5002?")
    asks(customer, "refund", words)

    assert about(customer) == "5002"


@pytest.mark.parametrize("words", ["and my other order?", "where is the one with the kettle", "另一个订单呢"])
def test_another_order_is_asked_for_but_its_email_is_not(customer, words):
    asks(customer, "order_status", "where is 5002?")
    asks(customer, "order_status", words)
    assert now_at(customer) == ("order_status", "order")

    answers(customer, "5001")
    assert about(customer) == "5001"


def test_the_order_in_focus_is_looked_up_afresh(customer, shop):
    asks(customer, "order_status", "where is 5004?")
    shop.orders["5004"]["status"] = "shipped"

    assert "has shipped" in asks(customer, "order_status", "and now?")


def test_an_email_and_a_code_list_the_orders_and_serve_the_whole_conversation(customer, post):
    without_a_number(customer)
    assert "500" not in str([message["text"] for message in customer.turn.messages])

    answers(customer, post.code)
    assert offered(customer) == ["5004", "5003", "5002", "5001"]

    answers(customer, "the lamp")
    asks(customer, "change_address", "change the address of the one that hasn't shipped")
    assert (about(customer), customer.case.asking, len(post)) == ("5004", "address", 1)


def test_an_email_given_for_the_number_gets_a_code_and_the_description_is_kept(customer, post):
    asks(customer, "order_status", "where is the order with the kettle?")
    customer.commands(Give(name="email", text=ANN), text=ANN)
    answers(customer, post.code)

    assert about(customer) == "5001"


def test_nothing_tells_whether_an_email_has_orders_and_a_stranger_gets_no_mail(customer, post):
    known = without_a_number(customer)
    unknown = without_a_number(customer.elsewhere(), "zoe@example.com")

    assert known.replace("ann@", "zoe@") == unknown
    assert [to for to, _ in post] == [ANN]


def test_a_code_proves_only_the_mailbox_that_it_went_to(customer, post):
    without_a_number(customer)
    customer.commands(Give(name="email", text="bob@example.com"), text="bob@example.com")

    assert "isn't right" in answers(customer, post[0][1])


def test_with_no_mail_server_a_person_looks_for_it(shop):
    customer = Customer(shop)
    without_a_number(customer)

    assert customer.turn.wants_person


def test_the_demo_shows_its_code():
    customer = Customer(sample_shop())
    without_a_number(customer, "demo@example.com")
    answers(customer, customer.turn.messages[0]["card"]["code"])

    assert "D1001" in offered(customer)


def test_a_demo_orders_code_opens_no_real_order_of_the_same_email(customer, shop):
    shop.orders["5004"]["demo"] = True
    asks(customer, "change_address", "change the address of order 5004")
    answers(customer, customer.turn.messages[0]["card"]["code"])

    asks(customer, "order_status", "where is my other order?")
    assert "picker" not in customer.last


def test_a_strangers_guesses_do_not_lock_the_owner_out(customer, post):
    for n in range(TRIES_PER_ORDER_OR_EMAIL):
        asks(customer.elsewhere(), "order_status", f"where is 5002? guess{n}@example.com")

    asks(customer, "order_status", "where is 5002?")
    assert about(customer) is None
    assert "was delivered" in answers(customer, post.code)


def test_wrong_codes_stop_only_the_conversation_that_sent_them(customer, post):
    stranger = customer.elsewhere()
    without_a_number(stranger)
    assert "too many" in answers(stranger, *[post.wrong_code] * WRONG_CODES_PER_CONVERSATION)

    without_a_number(customer)
    answers(customer, post.code)
    assert "5001" in offered(customer)


def test_a_mailbox_cannot_be_flooded_and_its_owner_still_has_a_way(customer, post):
    for _ in range(CODES_PER_MAILBOX + 1):
        without_a_number(stranger := customer.elsewhere())
    assert (len(post), stranger.last["choices"]) == (CODES_PER_MAILBOX, ["Talk to a person"])

    asks(customer, "change_address", "change the address of order 5004")
    answers(customer, post.code)
    assert customer.case.asking == "address"
