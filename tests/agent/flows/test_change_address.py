import re
from datetime import UTC, datetime, timedelta

import pytest

from agent.understanding.commands import Give
from tests.agent.flows.outfitter import ANN, an_outfitter
from tests.agent.flows.wardrobe import Chooser
from tests.agent.talk import Customer, Operator
from tests.shop.records import an_order

OLD, NEW = "1 Example Street, Springfield", "22 Baker Street, London NW1 6XE"
ASKING = f"Change the delivery address of order 3001, my email is {ANN}"


class Post(list):
    def __call__(self, to, subject, body):
        self.append((to, re.search(r"is (\d{6})", body)[1]))

    @property
    def code(self):
        return self[-1][1]

    @property
    def wrong_code(self):
        return f"{(int(self.code) + 1) % 10**6:06}"


@pytest.fixture
def shop():
    return an_outfitter(status="pending")


@pytest.fixture
def post():
    return Post()


@pytest.fixture
def customer(shop, post):
    return Customer(shop, mail=post)


@pytest.mark.parametrize(
    ("asking", "address", "yes"),
    [(ASKING, NEW, "yes"), (f"订单3001我要改收货地址，邮箱{ANN}", "上海市徐汇区漕溪北路88号502室", "确认")],
)
def test_it_mails_one_code_then_confirms_and_changes_once(customer, shop, post, asking, address, yes):
    customer.says(asking)
    customer.again()
    assert post == [(ANN, post.code)]
    assert post.code not in str(customer.turn.messages) and OLD not in str(customer.turn.messages)

    assert address in customer.says(post.code, address)
    assert shop.orders["3001"]["address"] == OLD
    customer.says(yes)
    assert shop.orders["3001"]["address"] == address

    shop.orders["3001"]["address"] = "changed by the shop"
    customer.again()
    assert shop.orders["3001"]["address"] == "changed by the shop"


def test_an_address_given_at_the_start_still_waits_for_the_code(customer, shop, post):
    customer.says(f"Please ship order 3001 to {NEW} instead. My email is {ANN}", "yes")
    assert (customer.case.asking, shop.orders["3001"]["address"]) == ("code", OLD)

    customer.says(f"it's {post.code}", "yes")
    assert shop.orders["3001"]["address"] == NEW


def test_a_signed_identity_needs_no_code_and_can_correct_the_address(shop, post):
    customer = Customer(shop, signed_email=ANN, mail=post)
    customer.says("Change the address of order 3001", "2 Baker Street, London", f"sorry, it's {NEW}", "yes")

    assert (shop.orders["3001"]["address"], post) == (NEW, [])


def test_an_identity_signed_for_someone_else_is_no_proof(shop, post):
    customer = Customer(shop, signed_email="bob@example.com", mail=post)
    customer.says(ASKING)

    assert customer.case.asking == "code"


def test_a_wrong_code_can_be_put_right(customer, post):
    customer.says(ASKING)

    assert "isn't right" in customer.says(post.wrong_code)
    customer.says(post.code)
    assert customer.case.asking == "address"


def test_five_wrong_codes_close_the_order_to_that_conversation(customer, post):
    customer.says(ASKING)

    assert "too many" in customer.says(*[post.wrong_code] * 5)
    assert "too many" in customer.says(ASKING)
    assert len(post) == 1


def test_an_expired_code_is_replaced(shop, post):
    clock = [datetime.now(UTC)]
    customer = Customer(shop, mail=post, now=lambda: clock[0])
    customer.says(ASKING)
    clock[0] += timedelta(minutes=16)

    assert "expired" in customer.says(post.code)
    assert (customer.case.asking, len(post)) == ("code", 2)
    customer.says(post.code)
    assert customer.case.asking == "address"


@pytest.mark.parametrize(
    "words", ["Send a new code", "I didn't get the code", "重新发送验证码", "没收到验证码"]
)
def test_a_code_that_never_came_is_replaced(customer, post, words):
    customer.says(ASKING, words)
    customer.says(post.code)

    assert (customer.case.asking, len(post)) == ("address", 2)


def test_a_mailbox_cannot_be_flooded(customer, post):
    replies = [customer.elsewhere().says(ASKING) for _ in range(6)]

    assert len(post) == 5 and "too many" in replies[-1]


def test_a_code_opens_the_other_orders_of_its_mailbox(customer, post):
    customer.says(ASKING)
    customer.says(post.code, "sorry, I meant order 3002")

    assert (customer.case.asking, len(post)) == ("address", 1)


def test_a_demo_order_shows_its_code_and_mails_nothing(customer, shop, post):
    shop.orders["3001"]["demo"] = True
    customer.says(re.search(r"\d{6}", customer.says(ASKING))[0])

    assert (customer.case.asking, post) == ("address", [])


def test_without_mail_it_offers_a_person(shop):
    customer = Customer(shop)

    assert "can't send email" in customer.says(ASKING)
    assert customer.last["choices"] == ["Talk to a person"]


def test_no_code_is_sent_for_an_order_that_has_shipped(customer, shop, post):
    shop.orders["3001"]["status"] = "shipped"

    assert "already shipped" in customer.says(ASKING)
    assert post == []


@pytest.mark.parametrize(("meanwhile", "address"), [("pending", NEW), ("shipped", OLD)])
def test_a_stale_order_waits_for_an_operator_and_may_ship_meanwhile(shop, meanwhile, address):
    shop.orders["3001"]["stale"] = True
    customer = Customer(shop, signed_email=ANN)
    customer.says("Change the address of order 3001", NEW, "yes")
    assert shop.orders["3001"]["address"] == OLD

    shop.orders["3001"]["status"] = meanwhile
    Operator(customer).approves()

    assert shop.orders["3001"]["address"] == address


HOME, FLAT = "215 River Road, Suite 991, New York, NY 10083", "上海市徐汇区漕溪北路88号501室"
OTHER = "7 Elm Ave, Washington, DC 20001"


def mover(address):
    orders = [
        an_order("5001", status="pending", address=address),
        an_order("5002", address=OTHER),
        an_order("5003", address="9 Secret Lane, Leeds", email="bob@example.com"),
    ]
    return Chooser("change_address", orders)


@pytest.mark.parametrize(
    ("old", "words", "new"),
    [
        (HOME, "same, just Suite 641", HOME.replace("991", "641")),
        (HOME, "the zip should be 10002", HOME.replace("10083", "10002")),
        (HOME, "251 not 215", HOME.replace("215", "251")),
        (HOME, "the house number is 17 and the city is Albany", "17 River Road, Suite 991, Albany, NY 10083"),
        (OLD, "I forgot the flat number, it's 4b", "1 Example Street, Flat 4B, Springfield"),
        (FLAT, "门牌号改成502", FLAT.replace("501", "502")),
        (FLAT, "不是88号，是86号", FLAT.replace("88", "86")),
        (HOME, "the same as on order 5002", OTHER),
        (HOME, "the address on my other order", OTHER),
        (HOME, "my Washington address", OTHER),
        (FLAT, "跟订单5002一样", OTHER),
    ],
)
@pytest.mark.parametrize("when_asked", [False, True])
def test_an_address_in_part_or_by_reference(old, words, new, when_asked):
    customer = mover(old)

    customer.says(*(["Change the address", words] if when_asked else [f"Change the address: {words}"]), "yes")

    assert customer.shop.orders["5001"]["address"] == new


def test_a_part_corrects_the_address_just_given():
    assert "22 Baker Street, Flat 3, London" in mover(HOME).says("Change the address", NEW, "oh, flat 3")


@pytest.mark.parametrize("words", ["the same as on order 5003", "give me 5 minutes, ok", "等我5分钟"])
def test_neither_chatter_nor_a_strangers_order_is_an_address(words):
    assert mover(HOME).says("Change the address", words) is None


def test_a_part_shows_nothing_of_the_address_before_the_code(customer, post):
    customer.says(ASKING)

    assert "Example" not in customer.commands(Give(name="address", text="same, just Suite 641"))
    assert "1 Example Street, Suite 641" in customer.says(post.code)
