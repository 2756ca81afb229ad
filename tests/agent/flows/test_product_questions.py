from decimal import Decimal

import pytest

from agent.flows.shopping import FLOW, memory
from agent.understanding.commands import Give, Start
from shop.backends.in_memory import InMemoryShop
from shop.demo.products import demo_products
from tests.agent.talk import Customer
from tests.shop.records import a_product

GAMING = "I want a fast gaming laptop under $1,500"
TEAS = [
    a_product(
        "A", "西湖龙井 明前特级", "268", category="绿茶", attributes={"净含量": "100克", "保质期": "18个月"}
    ),
    a_product("B", "洞庭碧螺春", "188", category="绿茶", attributes={"净含量": "100克", "保质期": "12个月"}),
    a_product("C", "武夷山大红袍礼盒", "399", category="乌龙茶", stock=0),
    a_product("D", "安溪铁观音", "128", category="乌龙茶", attributes={"产地": "福建安溪"}),
    *(a_product(f"S{n}", "飞跃帆布鞋", "99", category="鞋", attributes={"尺码": str(n)}) for n in (40, 41)),
]
GIFTS = [
    a_product(
        "1",
        "JUMBO BAG RED RETROSPOT",
        "1.95",
        url="https://shop.example/1",
        image="https://shop.example/1.png",
    ),
    a_product("2", "JUMBO BAG PINK POLKADOT", "2.10"),
    a_product(
        "3", "REGENCY CAKESTAND", "12.75", attributes={"care": "Hand wash. " * 8 + "Keep it from frost."}
    ),
]


class Shopper(Customer):
    """Every message reaches the flow: as a request of its own, or as a follow-up."""

    follows_up = False

    def says(self, *texts):
        for text in texts:
            start = [] if self.follows_up and self.cases else [Start(flow="shopping")]
            reply = self.commands(*start, Give(name="need", text=text), text=text)
        return reply


class Articles:
    def search(self, question, language):
        """Like a real search, it finds something for a product's name alone."""
        found = {"title": "Engraving", "text": "We engrave mugs for $5.", "url": "/help/engraving"}
        return [found] if "mug" in question or "engrav" in question else []


class FirstReleaseShop:
    def __init__(self, products):
        shop = InMemoryShop([], products)
        self.variants, self.categories, self.products = shop.variants, shop.categories, shop.products


@pytest.fixture
def shop():
    return InMemoryShop([], demo_products("USD"))


@pytest.fixture(params=["as requests", "as follow-ups"])
def customer(request, shop):
    shopper = Shopper(shop, knowledge=Articles())
    shopper.follows_up = request.param == "as follow-ups"
    return shopper


@pytest.mark.parametrize(
    ("messages", "answer"),
    [
        ([GAMING, "how heavy is it"], "Kestrix Blaze 16 gives weight: 2.5 kg"),
        ([GAMING, "how much is the second one", "and the third?"], "Vantory Edge 14 is $1,349.00"),
        ([GAMING, "which is lightest"], "The Vantory Edge 14 is lighter"),
        ([GAMING, "is the last one in stock", "something cheaper"], "I recommend the Kestrix"),
        (["norvain slate 14 batery?", "what about the 15?"], "Slate 15 gives battery: 9 h"),
        (["difference between hush and hush pro"], "price: $129.00 / $279.00; battery: 35 h / 50 h"),
        (["anything cheaper than the slate 14"], "I recommend the Norvane Slate 11"),
        (["what sizes does the t-shirt come in"], "size: S, M, L, or XL"),
        (["how many tshirt options are there"], "12 versions, with 11 in stock"),
        (["tshirt in black?", "and in S?"], "(black, S) is sold out. The nearest in stock is"),
        (["is the quillon air 15 in stock", "how much ram does it have"], "Air 14 gives ram: 16 GB"),
        (["do you have the quillon air 17"], "can't find “quillon air 17”"),
        (["how much is the kettle", "does it come in red"], "doesn't come in red"),
        (["does it come in gold?", "desk lamp"], "Desk Lamp (gold) in stock, at $49.00"),
        (["how much is the mug", "do you sell air fryers"], "can't find that"),
        (["can you engrave my mug?"], "We engrave mugs"),
        (["is the mug dishwasher safe"], "doesn't say anything about “dishwasher safe”"),
        (["芬尼电热水壶多少钱", "容量多大啊"], "芬尼电热水壶 的资料显示，容量：1.2 L或1.7 L"),
        (["外套有XL吗", "绿色的"], "（绿色，XL） 已售罄"),
        (["推荐一款游戏笔记本", "有背光键盘吗"], "没有提到“背光键盘”"),
    ],
)
def test_a_question_is_answered_from_the_listing(customer, messages, answer):
    assert answer in customer.says(*messages)


@pytest.mark.parametrize(
    ("products", "messages", "answer"),
    [
        (TEAS, ["龙井保质期多久", "碧螺春呢"], "保质期：12个月"),
        (TEAS, ["大红袍还有吗"], "已售罄。最接近的现货是 安溪铁观音"),
        (TEAS, ["铁观音是哪里产的"], "福建安溪"),
        (TEAS, ["帆布鞋有41码吗", "有43的吗"], "没有43的"),
        (GIFTS, ["price of the red retrospot jumbo bag", "does it come in pink"], "PINK POLKADOT at $2.10"),
        (GIFTS, ["can the cakestand take frost?"], "“Keep it from frost.”"),
    ],
)
def test_the_words_are_the_catalogues_own(products, messages, answer):
    assert answer in Shopper(InMemoryShop([], products)).says(*messages)


def test_what_a_listing_lacks_is_admitted_and_is_no_reason_to_sell_something_else(customer):
    reply = customer.says(GAMING, "does it have a backlit keyboard?")

    assert "Kestrix Blaze 16 doesn't say anything about “backlit keyboard”" in reply
    assert "card" not in customer.last and customer.last["choices"] == ["Talk to a person"]


JUMPERS = [
    a_product(sku, "Merino Crew Jumper", price, family="J", stock=stock, attributes={"colour": colour})
    for sku, price, stock, colour in [
        ("J1", "64", 3, "grey"),
        ("J2", "59", 3, "rust"),
        ("J3", "40", 0, "red"),
    ]
]
STORY = "My sister has just moved up north, and a friend was raving about your merino jumper. "


@pytest.mark.parametrize(
    ("messages", "said", "unsaid"),
    [
        ([STORY + "How much is it and what colours are there?"], ["$64.00", "grey, rust"], "north"),
        ([STORY + "Which colours are in stock?"], ["in stock", "red (sold out)"], "moved"),
        (["I want a jumper, grey or rust"], ["$59.00"], "isn't listed"),
        (["what's the cheapest merino crew jumper?"], ["(rust)", "$59.00"], "$40.00"),
        (["how much is the jumper", "is that the cheapest?"], ["cheapest", "(rust)"], "$64.00"),
        (["how much is the jumper", "which options does the $64 one have?"], ["(grey)"], "budget"),
        (["how much is the jumper", "So it's $64 in grey, that's all I needed, thanks"], ["Glad"], "$"),
        (["how much is the jumper", "in rust, thanks"], ["(rust)"], "Glad"),
    ],
)
def test_only_what_is_asked_is_answered(messages, said, unsaid):
    reply = Shopper(InMemoryShop([], JUMPERS)).says(*messages)

    assert all(part in reply for part in said) and unsaid not in reply, reply


@pytest.mark.parametrize("question", ["谢谢，那它能保存多久呢？", "多长时间会坏？"])
def test_an_attribute_is_found_by_its_meaning(question):
    reply = Shopper(InMemoryShop([], TEAS)).says("龙井多少钱", question)

    assert "保质期：18个月" in reply and "净含量" not in reply


def test_no_reply_is_given_twice_running(customer):
    first, second = (customer.says("how much is the mug") for _ in range(2))

    assert first != second and customer.last["choices"] == ["Talk to a person"]


def test_an_answer_has_the_stock_of_now(customer, shop):
    customer.says(GAMING)
    shop.catalogue["DEMO-LT14"]["stock"] = 0

    assert "Kestrix Blaze 16 is sold out" in customer.says("where can I buy it")


def test_the_card_has_the_picture_and_the_page():
    customer = Shopper(InMemoryShop([], GIFTS))

    assert "https://shop.example/1" in customer.says("where do I get the red retrospot bag")
    assert (customer.last["card"]["url"], customer.last["card"]["image"]) == (
        GIFTS[0]["url"],
        GIFTS[0]["image"],
    )


def run(shop, need, **state):
    customer = Shopper(shop)
    done = FLOW.compiled.invoke({"need": need, **state}, context=customer.ports)
    assert done["outcome"] == "done"
    return done["said"][-1]["text"]["en"]


@pytest.mark.parametrize("need", ["does the one I ordered come in black?", "does it come in black?"])
def test_it_can_be_an_item_of_the_order_in_focus(shop, need):
    focus = {"items": {"value": [], "words": ["Fennick Kettle"]}}

    assert "Fennick Kettle (black" in run(shop, need, focus=focus)


@pytest.mark.parametrize("need", ["do you sell laptops?", "help me choose something", "how much is it?"])
def test_it_asks_nothing_while_another_case_waits_for_its_answer(shop, need):
    assert "?" not in run(shop, need, aside=True)


def test_a_pick_that_the_first_release_made_can_be_asked_about(shop):
    earlier = {"goods": None, "wanted": None, "shown": [], "last": shop.catalogue["DEMO-LT01"]}

    assert memory.recall({"earlier": earlier})["current"] == ["DEMO-LT01"]
    assert "1.1 kg" in run(shop, "how heavy is it?", earlier=earlier)


def mugs(prices):
    return [a_product(f"M{n}", f"Mug {n:x}q", str(price), category="Mugs") for n, price in enumerate(prices)]


@pytest.mark.parametrize("shop_of", [lambda products: InMemoryShop([], products), FirstReleaseShop])
def test_the_cheapest_is_that_of_the_whole_catalogue(shop_of):
    customer = Shopper(shop_of(mugs(range(700, 100, -1))))

    customer.says("the cheapest mug")

    assert customer.case.state["shortlist"][0]["price"] == Decimal(101)
    assert "Nothing in stock that meets your other requirements is cheaper" in customer.says("cheaper")


def test_a_shop_that_shows_only_a_part_gets_no_claim_about_the_whole():
    customer = Shopper(FirstReleaseShop(mugs([9] * 300 + [5])))

    reply = customer.says("the cheapest mug", "cheaper")

    assert "Nothing in stock" not in reply and "the shop has more" in reply
