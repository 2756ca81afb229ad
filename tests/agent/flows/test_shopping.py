import re
from decimal import Decimal

import pytest

from agent.flows.shopping import comparison
from agent.flows.shopping.names import name_of
from shop.backends.in_memory import InMemoryShop
from shop.demo.products import demo_products
from tests.agent.talk import Customer
from tests.shop.records import a_product

GAMING = "I want a fast gaming laptop under $1,500"
OUTDOORS = [
    a_product("T1", "云岭 双人帐篷", "399", category="帐篷", attributes={"重量": "2.6公斤", "人数": "2"}),
    a_product("T2", "雪线 双人帐篷", "899", category="帐篷", attributes={"重量": "1400克", "人数": "2"}),
    a_product("T3", "营地 四人帐篷", "699", category="帐篷", attributes={"重量": "5公斤", "人数": "4"}),
    a_product("P1", "帐篷地钉", "19", category="帐篷", attributes={"重量": "90克"}),
    a_product("M1", "Yoga Mat", "20", attributes={"thickness": "4mm"}),
    a_product("M2", "Yoga Mat", "26", attributes={"thickness": "6mm"}),
    a_product("H1", "Cap", "16", category="Accessories"),
    a_product("H2", "Beanie", "12", category="Accessories"),
]


class Searched(InMemoryShop):
    searches = 0

    def listings(self, **query):
        self.searches += 1
        return super().listings(**query)


@pytest.fixture
def shop():
    return Searched([], demo_products("USD"))


def compared(customer):
    """The products in the last reply's table, the pick first."""
    products = customer.case.state.get("shortlist", [])
    card = customer.last.get("card") or {"columns": [""]}
    names = [name_of(product)[customer.turn.language] for product in products]
    assert [re.split(" [(]|（", heading)[0] for heading in card["columns"][1:]] == names
    return products


def pick(customer):
    return compared(customer)[0]


def test_a_need_gets_a_table_and_a_pick_with_reasons_from_its_attributes(customer):
    reply = customer.says(GAMING)

    assert [product["attributes"]["use"] for product in compared(customer)] == ["gaming"] * 3
    assert "Kestrix Blaze 16 at $1,449.00" in reply and pick(customer)["attributes"]["gpu"] in reply
    assert customer.case.state["completed_steps"] == ["understand", "search", "compare", "recommend"]


def test_a_need_in_chinese_finds_products_that_are_described_in_english():
    customer = Customer(InMemoryShop([], demo_products("CNY")))

    assert "我推荐 凯驰 Blaze 15 笔记本，售价 ¥7,693.00" in customer.says("八千以内打游戏的笔记本")
    assert all(p["price"] <= 8000 and p["attributes"]["use"] == "gaming" for p in compared(customer))


@pytest.mark.parametrize(
    ("need", "least", "most"),
    [
        ("need a labtop for uni, max 600", 0, 600),
        ("laptop w/ 32gb ram, not over 1.2k", 0, 1200),
        ("I'm looking for a fast laptop around 1000", 0, 1000),
        ("laptop between 800 and 1000 thats not heavy", 800, 1000),
        ("my budget is fifteen hundred dollars and i want a laptop for video editing", 0, 1500),
        ("I need a fast laptop. My last one cost $2,000, so under $900", 0, 900),
        ("hedphones with noise canceling <150", 0, 150),
        ("想买个显示器，预算三百美元", 0, 300),
    ],
)
def test_nothing_in_the_table_breaks_the_budget(customer, need, least, most):
    customer.says(need)

    assert compared(customer) and all(least <= product["price"] <= most for product in compared(customer))


def test_a_budget_that_buys_nothing_is_told_so_and_can_be_raised(customer):
    assert "start at $749.00" in customer.says("gaming laptop under 300")
    assert compared(customer) == []

    customer.says("ok 800 then")

    assert pick(customer)["name"] == "Kestrix Spark 15"


def test_a_budget_in_another_currency_is_not_taken_at_face_value(customer):
    assert "can't convert from EUR" in customer.says("I want a laptop under €900")

    customer.says("700")

    assert pick(customer)["price"] <= 700


def test_what_is_sold_out_is_not_offered(customer, shop):
    customer.says(GAMING)
    best = pick(customer)["sku"]
    shop.catalogue[best]["stock"] = 0
    other = customer.elsewhere()

    other.says(GAMING)

    assert len(compared(other)) == 3
    assert all(shop.catalogue[product["sku"]]["stock"] for product in compared(other))


def test_a_sold_out_colour_gets_the_nearest_in_stock(customer):
    reply = customer.says("do u have the blue hush headphones")

    assert "(blue) is sold out" in reply and "Hush Headphones (black)" in reply


def test_a_pick_that_sold_out_since_is_not_recommended_again(customer, shop):
    customer.says(GAMING)
    gone = pick(customer)
    shop.catalogue[gone["sku"]]["stock"] = 0

    reply = customer.says("something zorbly")

    assert gone["name"] not in reply and customer.case.flow.name == "shopping"


def test_goods_that_the_shop_lacks_get_no_pick(customer):
    assert "can't find that" in customer.says("got any tents?")


@pytest.mark.parametrize(
    "messages",
    [
        ["i want to buy something", "laptops", "under 500"],
        ["有啥推荐的", "笔记本", "五百以内"],
        ["recommend a laptop", "dunno"],
    ],
)
def test_a_vague_need_is_asked_about(customer, messages):
    for message in messages[:-1]:
        customer.says(message)
        assert customer.case.asking == "need"

    customer.says(messages[-1])

    assert pick(customer)["category"] == "Laptops" and pick(customer)["price"] <= 500


@pytest.mark.parametrize(("lighter", "cheaper"), [("lighter", "even cheaper pls"), ("轻一点的", "太贵了")])
def test_follow_ups_keep_the_need_and_improve_on_the_last_pick(customer, lighter, cheaper):
    picks = []
    for message in (GAMING, lighter, cheaper):
        customer.says(message)
        picks.append(pick(customer))

    weights = [Decimal(product["attributes"]["weight"].removesuffix(" kg")) for product in picks]
    assert weights[1] < weights[0] and picks[2]["price"] < picks[1]["price"] <= 1500
    assert {product["attributes"]["use"] for product in picks} == {"gaming"}


@pytest.mark.parametrize("message", ["anything else?", "i dont like it", "换一个"])
def test_asked_for_another_it_does_not_repeat_itself(customer, message):
    customer.says(GAMING, message)

    assert "Kestrix Blaze 16" not in [product["name"] for product in compared(customer)]
    assert pick(customer)["price"] <= 1500


@pytest.mark.parametrize(
    ("message", "answer"),
    [
        ("ok i'll take it", "as item DEMO-LT14"),
        ("就要这个", "货号是 DEMO-LT14"),
        ("something more zorbly", "don't mention “zorbly”"),
        ("something zorbly", "still the Kestrix Blaze 16"),
        ("where is my order", "order number"),
    ],
)
def test_what_follows_a_pick_need_not_refine_it(customer, message, answer):
    assert answer in customer.says(GAMING, message)


@pytest.mark.parametrize(
    ("messages", "skus"),
    [
        (["I'm looking for the lightest tent"], ["T2", "T1", "T3"]),
        (["想买个四人帐篷"], ["T3"]),
        (["想买个轻一点的帐篷，500以内", "那900呢"], ["T2", "T1", "T3"]),
        (["I need a yoga mat", "thicker"], ["M2"]),
        (["do you sell hats"], ["H1", "H2"]),
    ],
)
def test_it_reads_the_attributes_of_any_catalogue(messages, skus):
    customer = Customer(InMemoryShop([], OUTDOORS))

    reply = customer.says(*messages)

    assert [product["sku"] for product in compared(customer)] == skus, reply


class Killed(BaseException):
    pass


def test_stopped_during_the_comparison_it_goes_on_from_there(customer, shop, monkeypatch):
    def die(*args):
        raise Killed

    with monkeypatch.context() as dying, pytest.raises(Killed):
        dying.setattr(comparison, "table", die)
        customer.says(GAMING)
    searches = shop.searches

    assert "I recommend the Kestrix Blaze 16" in customer.again()
    assert shop.searches == searches > 0
