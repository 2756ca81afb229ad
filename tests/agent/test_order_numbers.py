"""Whatever an import accepts as an order's number or email, its customer can type."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from agent.order_numbers import meant_among
from agent.understanding.values import find_amounts, read_email, read_order
from shop.backends.in_memory import InMemoryShop
from tests.agent.talk import Customer
from tests.shop.records import an_order

NUMBERS = ["2077.3", "PO 3318", "800K", "QHTRWNB", "订单58", "2026-03-04", "RE/26/7", "№ 5512"]
EMAILS = ["q&a@example.com", "renée@example.com", "ann@müller.example", "иван@почта.рф"]


def customer_with(number, email="ann@example.com"):
    return Customer(InMemoryShop([an_order(number, email=email, status="shipped", tracking="ZX99")], []))


@pytest.mark.parametrize("number", NUMBERS)
def test_any_number_is_found_in_an_opening_message_and_as_an_answer(number):
    assert "ZX99" in customer_with(number).says(f"where is order {number}?", "ann@example.com")
    assert "ZX99" in customer_with(number).says("where is my order?", number.lower(), "ann@example.com")


@pytest.mark.parametrize("email", EMAILS)
def test_any_email_is_found_in_an_opening_message_and_as_an_answer(email):
    assert "ZX99" in customer_with("1042", email).says(f"where is order 1042? my email is {email}")
    assert "ZX99" in customer_with("1042", email).says("where is order 1042?", email.upper())


def test_another_spelling_opens_only_an_order_of_that_email():
    assert "ZX99" not in customer_with("PO 3318").says("where is order 3318?", "bob@example.com")


@pytest.mark.parametrize(
    ("typed", "meant"), [("po3318", "PO 3318"), ("3318", None), ("77", "A-77"), ("B77", None)]
)
def test_a_spelling_must_fit_exactly_one_order(typed, meant):
    assert meant_among(typed, ["PO 3318", "SO 3318", "A-77", "A-777"]) == meant


@settings(max_examples=300, derandomize=True)
@given(st.from_regex(r"#?([A-Z]{1,3}[-_/.:]?)?[0-9]{1,12}([-_/.][A-Z0-9]{1,5}){0,3}[KXYZ]?", fullmatch=True))
def test_a_number_that_is_given_alone_is_read_whole(number):
    assume(not find_amounts(number))  # "0.5W" is five thousand to a Chinese customer
    assert meant_among(read_order(number) or "", [number]) == number


@settings(max_examples=200, derandomize=True)
@given(st.from_regex(r"[a-zé0-9][a-zßñ0-9&=+'_/#!-]{0,12}@[a-zü]{1,8}\.(com|co\.uk|рф)", fullmatch=True))
def test_an_email_that_is_given_alone_is_read_whole(email):
    assert read_email(email) == email
