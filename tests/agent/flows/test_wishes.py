"""Which item becomes which variant, from the customer's own words."""

import pickle

import pytest

from tests.agent.flows.wardrobe import Chooser, family
from tests.shop.records import a_line, a_product, an_order


@pytest.mark.parametrize(
    ("item", "wish", "sku"),
    [
        ("Shirt:blue:M", "make it green", "Shirt:green:M"),
        ("Shirt:blue:M", "the large", "Shirt:blue:L"),
        ("Shirt:blue:M", "one size down", "Shirt:blue:S"),
        ("Shirt:blue:S", "two sizes up", "Shirt:blue:L"),
        ("Shirt:blue:M", "M is too small, L please", "Shirt:blue:L"),
        ("Shirt:blue:M", "can I get it in red?", "Shirt:red:M"),
        ("Shirt:blue:M", "another colour, but not red", "Shirt:green:M"),
        ("Shirt:blue:S", "green if you have it, otherwise red", "Shirt:red:S"),
        ("Shirt:blue:S", "没有绿色就红色", "Shirt:red:S"),
        ("Shirt:red:L", "the cheapest in stock", "Shirt:blue:S"),
        ("Shirt:red:L", "the cheapest in the same size", "Shirt:blue:L"),
        ("Shirt:blue:S", "the most expensive red one", "Shirt:red:L"),
        ("Flask", "a bigger one", "Flask:750ml:glass"),
        ("Flask", "1000 ml in steel", "Flask:1L:stainless steel"),
        ("Flask", "the largest", "Flask:1L:glass"),
        ("Desk lamp:high:mains", "a less bright one, battery if possible otherwise USB", "Desk lamp:low:USB"),
        ("Desk lamp:low:USB", "a brighter one (prefer mains > battery > USB)", "Desk lamp:high:mains"),
        ("Boots:9", "same size but leather", "Boots:9:leather:no"),
        ("Boots:9", "a waterproof pair in a 10", "Boots:10:canvas:yes"),
        ("Boots:9:canvas:yes", "ones that aren't waterproof", "Boots:9:canvas:no"),
        ("Laptop:13-inch:8GB:1TB", "one with 16 gb of ram", "Laptop:13-inch:16GB:1TB"),
        ("Laptop", "the 15 inch with more storage", "Laptop:15-inch:8GB:1TB"),
        ("Jigsaw:500:expert", "an easier one with 1000 more pieces", "Jigsaw:1500:beginner"),
        ("保温杯", "大一点的，粉色", "保温杯:樱花粉:500ml"),
        ("龙井茶", "礼盒的吧", "龙井茶:礼盒装"),
    ],
)
@pytest.mark.parametrize("when_asked", [False, True])
def test_a_wish_changes_what_it_speaks_of_and_keeps_the_rest(item, wish, sku, when_asked):
    customer = Chooser.of("exchange", item)

    customer.says(*(["An exchange please", wish] if when_asked else [f"An exchange please: {wish}"]))

    assert customer.proposed == sku


@pytest.mark.parametrize(
    ("messages", "proposed"),
    [
        (["swap the shirt for a red one and the mug for a green one"], "Shirt:red:S, Mug:green"),
        (["shirt in L, mug in red"], "Shirt:blue:L, Mug:red"),
        (["change the shirt and the mug to red"], "Shirt:red:S, Mug:red"),
        (["I want a red mug instead"], "Mug:red"),
        (["make the mug red, it has to match my shirt"], "Mug:red"),
        (["keep the shirt as it is and make the mug green"], "Mug:green"),
        (["change the size to L"], "Shirt:blue:L"),
        (["the backpack for a new one, with a laptop compartment"], "Backpack:laptop"),
        (["T恤换大一码，杯子换成绿色"], "Shirt:blue:M, Mug:green"),
        (["the shirt and the mug", "make the mug red", "L"], "Shirt:blue:L, Mug:red"),
        (["the shirt and the mug to red", "green for the mug"], "Shirt:red:S, Mug:green"),
        (["the shirt and the mug to red", "make it a large"], "Shirt:red:L, Mug:red"),
        (["the shirt and the mug to red", "not the shirt"], "Mug:red"),
        (["the shirt and the mug to red", "only the shirt"], "Shirt:red:S"),
        (["the shirt and the mug", "green in M, and make the mug red"], "Shirt:green:M, Mug:red"),
        (["change the shirt", "never mind the shirt, make the mug red"], "Mug:red"),
        (["the shirt is fine but the mug should be gren"], "Mug:green"),
        (["the shirt to red", "the mug too", "green"], "Shirt:red:S, Mug:green"),
        (["the shirt to red", "and make the mug green"], "Shirt:red:S, Mug:green"),
        (["the shirt to red", "no, I meant the mug", "green"], "Mug:green"),
        (["the shirt to red", "the most expensive"], "Shirt:red:L"),
    ],
)
def test_a_wish_goes_to_the_item_that_was_named(messages, proposed):
    customer = Chooser.of("change_order", "Shirt, Mug, Backpack, Laptop")

    customer.says(*messages)

    assert customer.proposed == proposed


@pytest.mark.parametrize(
    "words",
    [
        "is the red one in stock?",
        "how much is the large?",
        "红色有货吗",
        "talk to a person",
        "thanks",
        "cancel",
    ],
)
def test_words_that_name_no_choice_select_nothing(words):
    customer = Chooser.of("change_order", "Shirt, Mug")

    assert customer.says("change the shirt", words) is None
    assert customer.says("L", words) is None


@pytest.mark.parametrize(
    "words",
    ["Yes, the bigger one", "yes please swap the blue shirt for the red M", "red, M", "好的，换大一号的"],
)
def test_to_repeat_the_choice_is_no_new_one(words):
    customer = Chooser.of("exchange", "Shirt, Mug")

    assert customer.says("exchange the shirt for a bigger red one", words) is None


def test_where_several_fit_it_asks_only_among_those():
    customer = Chooser.of("exchange", "Shirt:blue:M")

    customer.says("exchange it for another colour")
    assert customer.offered == ["Shirt (red, M)", "Shirt (green, M)"]

    customer.says("the second")
    assert customer.proposed == "Shirt:green:M"


def test_a_sold_out_wish_is_named_with_what_comes_closest():
    customer = Chooser.of("exchange", "Shirt:blue:S")

    assert "(green, S) is out of stock" in customer.says("exchange it for a green one")
    assert customer.offered == ["Shirt (green, M)", "Shirt (green, L)"]
    assert "no Shirt like that" in customer.says("purple")


def test_of_two_with_one_name_it_asks_which_and_forgets_nothing():
    customer = Chooser.of("exchange", "Laptop:13-inch, Laptop:15-inch, Mug, Shirt")

    customer.says("exchange the laptop for one with 1TB")
    assert len(customer.offered) == 2

    customer.says("the 15 inch one")
    assert customer.proposed == "Laptop:15-inch:8GB:1TB"


def test_a_faulty_item_is_replaced_for_nothing_whatever_it_costs_today():
    customer = Chooser.of("exchange", "Leather belt")
    customer.shop.catalogue["Leather belt:brown"]["price"] += 10

    assert "price stays the same" in customer.says("the belt snapped, I want a new one")


@pytest.mark.parametrize(("flow", "instead"), [("change_order", "Remove"), ("exchange", "Refund")])
def test_an_item_with_no_other_variant_gets_what_can_be_done(flow, instead):
    customer = Chooser.of(flow, "Leather belt, Mug")
    customer.shop.catalogue["Leather belt:brown"]["stock"] = 0

    customer.says("swap the belt")

    assert customer.last["choices"][0] == f"{instead} Leather belt from order 5001"


def test_variants_that_differ_only_in_name():
    teas = [
        a_product(f"T{n}", name, "5", family="tea") for n, name in enumerate(["Assam tea", "Jasmine tea"])
    ]
    customer = Chooser("exchange", [an_order("5001", lines=[a_line("Assam tea", "5", sku="T0")])], teas)

    customer.says("An exchange please", "the jasmine")

    assert customer.proposed == "T1"


def test_words_in_another_language_than_the_catalogues_are_matched_by_meaning():
    customer = Chooser(
        "exchange",
        [an_order("5001", lines=[a_line("Perfume", "20", sku="Perfume:30ml"), a_line("Mug", "5")])],
        family("Perfume", size="30ml/50ml"),
    )

    customer.says("香水换成大一点的")

    assert customer.proposed == "Perfume:50ml"


@pytest.mark.parametrize(
    ("messages", "items"),
    [
        (["return the pricier of the two laptops"], {"2": 1}),
        (["return the pricier laptop", "no wait, the cheaper one"], {"1": 1}),
        (["return the 15-inch screen laptop"], {"2": 1}),
        (["return both laptops"], {"1": 1, "2": 1}),
        (["return the laptops"], {"1": 1, "2": 1}),
        (["return everything but the laptops"], {"3": 3}),
        (["return one of the three mugs"], {"3": 1}),
        (["return one mug", "yes, return the mug"], {"3": 1}),
        (["return one mug", "make it two"], {"3": 2}),
        (["return the laptop and a mug", "the 13 inch"], {"1": 1, "3": 1}),
        (["return both laptops", "the mugs too", "not the 15 inch laptop"], {"1": 1, "3": 3}),
    ],
)
def test_items_can_be_described_and_revised(messages, items):
    customer = Chooser.of("refund", "Laptop:13-inch, Laptop:15-inch, 3 Mug")

    customer.says(*messages)

    assert {units["id"]: units["quantity"] for units in customer.case.state["items"]} == items


def test_a_product_with_2000_variants_takes_the_room_of_a_small_one_and_any_can_be_named():
    def sizes(colours):
        yarn = family("Yarn", shade="/".join(f"no. {n}" for n in range(100, 100 + colours)), size="S/M/L/XL")
        order = an_order("5001", lines=[a_line("Yarn", "20", sku=yarn[0]["sku"])])
        customer = Chooser("exchange", [order], yarn)
        customer.says("An exchange please")
        measured = len(str(customer.turn.messages)), len(pickle.dumps(customer.case.state))
        customer.says(f"shade {99 + colours} in XL")
        assert customer.proposed == yarn[-1]["sku"]
        return measured

    assert all(large < 1.5 * small for small, large in zip(sizes(5), sizes(500), strict=True))


def test_an_order_of_500_lines_is_shown_in_part_and_any_line_can_be_named():
    def size(count):
        lines = [a_line(f"Gasket {1000 + n}", "2") for n in range(count)]
        customer = Chooser("change_order", [an_order("5001", status="pending", lines=lines)])
        customer.says("remove something")
        measured = len(str(customer.turn.messages))
        customer.says(f"gasket {999 + count}")
        assert customer.proposed == f"-1 Gasket {999 + count}"
        return measured

    assert size(500) < 1.1 * size(20)
