import pytest

from agent.understanding.choices import pick
from tests.agent.understanding.goods import LINES, SHIRTS, SHOES, option


def picked(text, options, *, several=True, asked=True):
    return " ".join(f"{p['id']}:{p['quantity']}" for p in pick(text, options, several=several, asked=asked))


ALL = "mug:3 lamp:1 phones:1"


@pytest.mark.parametrize(
    ("text", "picks"),
    [
        ("2 × Ceramic mug; Desk lamp (white)", "mug:2 lamp:1"),
        ("台灯（白色）", "lamp:1"),
        ("phones", "phones:1"),
        ("mug-001", "mug:3"),
        ("the lamp", "lamp:1"),
        ("hedphones", "phones:1"),
        ("the white one", "lamp:1"),
        ("lamp and mugs please", "mug:3 lamp:1"),
        ("mug lamp", "mug:3 lamp:1"),
        ("杯子和耳机", "mug:3 phones:1"),
        ("灯", "lamp:1"),
        ("2", "lamp:1"),
        ("the second one", "lamp:1"),
        ("第二个", "lamp:1"),
        ("last", "phones:1"),
        ("1 and 3", "mug:3 phones:1"),
        ("1,3", "mug:3 phones:1"),
        ("the first two", "mug:3 lamp:1"),
        ("前两个", "mug:3 lamp:1"),
        ("all", ALL),
        ("all three", ALL),
        ("all 3 of them", ALL),
        ("the whole order", ALL),
        ("都退", ALL),
        ("all the mugs", "mug:3"),
        ("all but the mug", "lamp:1 phones:1"),
        ("everything except the mug and the lamp", "phones:1"),
        ("everyting excpet the mug and the lamp", "phones:1"),
        ("除了杯子都退", "lamp:1 phones:1"),
        ("not the mug, the lamp", "lamp:1"),
        ("the lamp not the mug", "lamp:1"),
        ("不是杯子，是台灯", "lamp:1"),
        ("杯子不要了", "mug:3"),
        ("the mug is fine but the lamp is broken", "lamp:1"),
        ("Broken lamp, the mugs are fine. Photo attached. Can I get my money back", "lamp:1"),
        ("I don't want to return the mug, just the lamp", "lamp:1"),
        ("two of the mugs", "mug:2"),
        ("one mug and the lamp", "mug:1 lamp:1"),
        ("mug x2", "mug:2"),
        ("一个杯子", "mug:1"),
        ("9 mugs", "mug:3"),
        ("Yes, but only the mug", "mug:3"),
        ("0 mugs", ""),
        ("4", ""),
        ("both", ""),
        ("the mug or the lamp", ""),
        ("not the mug", ""),
        ("not all of them", ""),
        ("the black lamp", ""),
        ("the sofa", ""),
        ("手机", ""),
        ("one second", ""),
        ("I bought it last week", ""),
        ("that's all", ""),
    ],
)
def test_items_as_an_answer(text, picks):
    assert picked(text, LINES) == picks


@pytest.mark.parametrize(
    ("text", "picks"),
    [
        ("refund the mug from order 1042, it arrived broken", "mug:3"),
        ("refund one mug, it doesn't match my lamp", "mug:1"),
        ("I want to return the mug and the lamp from order 1042", "mug:3 lamp:1"),
        ("return the mug and the lamp because they are ugly", "mug:3 lamp:1"),
        ("refund order 1042 the lamp is broken", "lamp:1"),
        ("refund the whole order 1042", ALL),
        ("订单1042的耳机坏了，要退款", "phones:1"),
        ("swap the mug for a lamp", "mug:3"),
        ("return the mug and the black lamp", ""),
        ("refund order 2", ""),
        ("refund my last order, it doesn't work at all", ""),
        ("refund 1042, it fell off my desk", ""),
        ("refund 1042, everything was late", ""),
        ("refund 1042, lamp@example.com", ""),
    ],
)
def test_items_in_an_earlier_message(text, picks):
    assert picked(text, LINES, asked=False) == picks


@pytest.mark.parametrize(
    ("text", "picks"),
    [
        ("T-Shirt (blue, S, cotton)", "blue-s:1"),
        ("blue, size M", "blue-m:1"),
        ("I'm after the small one", "blue-s:1"),
        ("it's the red one", "red-m:1"),
        ("红色的", "red-m:1"),
        ("蓝色M码", "blue-m:1"),
        ("M but not red", "blue-m:1"),
        ("no wait, make it blue S", "blue-s:1"),
        ("the blue one", ""),
        ("red, S", ""),
        ("red in XL", ""),
        ("all", ""),
        ("1 and 2", ""),
    ],
)
def test_one_of_several_variants(text, picks):
    assert picked(text, SHIRTS, several=False) == picks


def test_an_exchange_names_the_old_variant_and_then_the_new():
    request = "exchange my small blue shirt for a red one"
    assert picked(request, SHIRTS, asked=False) == "blue-s:1"
    assert picked(request, SHIRTS, several=False, asked=False) == "red-m:1"
    assert picked("exchange my red shirt", SHIRTS, several=False, asked=False) == ""


@pytest.mark.parametrize(
    ("text", "picks"), [("9", "size-9:1"), ("size 10", "size-10:1"), ("3", "size-10:1"), ("2", "")]
)
def test_a_number_may_be_a_size(text, picks):
    assert picked(text, SHOES, several=False) == picks


@pytest.mark.parametrize(
    ("text", "picks"),
    [("just one", "mug:1"), ("2", "mug:2"), ("两个", "mug:2"), ("both", "mug:2"), ("all", "mug:3")],
)
def test_with_one_option_a_number_is_a_quantity(text, picks):
    assert picked(text, LINES[:1]) == picks


def test_both_means_two():
    assert picked("both", LINES[1:]) == "lamp:1 phones:1"
    assert picked("both blue shirts", SHIRTS) == "blue-m:1 blue-s:1"


def test_a_number_is_the_place_shown_and_not_a_hidden_id():
    assert picked("2", [option("2", "Mug"), option("3", "Lamp")]) == "3:1"


def test_a_label_may_hold_what_the_picker_joins_with():
    options = [option("a", "2 × 4 brick; red", quantity=5), option("b", "Salt and pepper")]
    assert picked("3 × 2 × 4 brick; red; Salt and pepper", options) == "a:3 b:1"


def test_a_whole_name_beats_part_of_one():
    assert picked("the mug", [option("travel", "Travel mug"), option("plain", "Mug")]) == "plain:1"


def test_the_end_of_a_request_describes_the_new_variant():
    assert picked("a red one, ann@example.com", SHIRTS, several=False, asked=False) == "red-m:1"


@pytest.mark.parametrize(
    "text",
    [
        "I'd like the Earbuds (none, not resistant) please",
        "none, not resistant",
        "case: none, water: not resistant",
    ],
)
def test_attributes_may_be_words_that_would_otherwise_deny(text):
    options = [option("dry", "Earbuds (none, not resistant)"), option("wet", "Earbuds (none, IPX4)")]
    assert picked(text, options, several=False) == "dry:1"


@pytest.mark.parametrize(
    ("text", "picks"),
    [("the shipped one", "b:1"), ("my last order", "a:1"), ("the lamp", "b:1"), ("SO-2026-0099", "")],
)
def test_one_of_the_customers_orders(text, picks):
    orders = [
        option("a", "Order SO-2026-0042", words=["Mug"], detail={"en": "Pending · Mug", "zh": ""}),
        option("b", "Order SO-2025-0007", words=["Lamp"], detail={"en": "Shipped · Lamp", "zh": ""}),
    ]
    assert picked(text, orders, several=False) == picks
