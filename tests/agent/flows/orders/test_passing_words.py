"""Items and orders, as customers speak of them in passing."""

import pytest

from agent.flows.orders.complaints import problem_in, wish_in
from agent.understanding.choices import pick
from agent.understanding.choices.revisions import revised
from agent.wording import verbatim
from config import ports
from shop.backends.in_memory import InMemoryShop
from tests.agent.flows.wardrobe import CATALOGUE, Chooser, lines_of
from tests.agent.talk import Customer
from tests.shop.records import an_order

THINGS = {"Bowl": 4, "Lamp": 1, "Water bottle": 1, "陶瓷餐碗": 4, "保温杯": 1}
OPTIONS = [{"id": name, "label": verbatim(name), "quantity": count} for name, count in THINGS.items()]


def customer(signed_in=True, **orders):
    records = [
        an_order(str(5001 + n), status=name.rstrip("_"), lines=lines_of(contents))
        for n, (name, contents) in enumerate(orders.items())
    ]
    return Customer(InMemoryShop(records, CATALOGUE), signed_email=records[0]["email"] if signed_in else "")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("I bought four bowls and two arrived broken, the lamp is fine", {"Bowl": 2}),
        ("I got a bowl and a lamp. The bowl arrived intact, the lamp is cracked", {"Lamp": 1}),
        ("the lamp is bent, the bowls and the bottle are fine", {"Lamp": 1}),
        ("no, not all of it! Only the lamp and the bottle", {"Lamp": 1, "Water bottle": 1}),
        ("我买了四个碗，有两个已经碎了，保温杯倒是没事", {"陶瓷餐碗": 2}),
        ("四个碗碎了两个，另外两个和保温杯都好好的", {"陶瓷餐碗": 2}),
    ],
)
def test_what_is_fine_is_not_chosen(text, meant):
    assert {one["id"]: one["quantity"] for one in pick(text, OPTIONS, several=True, asked=False)} == meant


@pytest.mark.parametrize(
    "text", ["Nope, I'm keeping the bowls and the water bottle", "bowls and bottle stay"]
)
def test_what_is_kept_leaves_the_choice(text):
    chosen = [{"id": name, "quantity": 1} for name in ("Bowl", "Lamp", "Water bottle")]
    assert revised(text, OPTIONS, chosen) == [{"id": "Lamp", "quantity": 1}]


@pytest.mark.parametrize(
    ("text", "proposed"),
    [
        ("the laptop I ordered already comes with a backpack, so I don't need the extra one", "-1 Backpack"),
        ("remove the laptop's backpack", "-1 Backpack"),
        ("I added a mug to my order by accident", "-1 Mug"),
        ("No swapping. I want the mug and backpack cancelled. Laptop and shirt stay.", "-1 Mug, -1 Backpack"),
        ("我买了衬衫和杯子，想把杯子改成红色的，衬衫我上班穿，就不用动了", "Mug:red"),
    ],
)
def test_a_change_takes_only_what_it_is_for(text, proposed):
    ann = Chooser.of("change_order", "Laptop, Mug, Backpack, Shirt")
    ann.says(text)
    assert ann.proposed == proposed


def test_some_things_are_not_the_whole_order():
    ann = Chooser.of("cancel_order", "Laptop, Mug, Boots")
    assert "Which items shall I take off" in ann.says("cancel only the office things")


def test_several_orders_are_taken_in_turn():
    ann = customer(pending="Mug, Shirt", pending_="Boots, Shirt", delivered="Shirt")
    assert "one at a time" in ann.says("Cancel my order", "Both.")
    first = ann.case.state["order"]
    ann.says("yes", "Now cancel the other one.")
    assert {first, ann.case.state["order"]} == {"5001", "5002"}
    ann.says("yes", "I also want to return the shirt I received")
    assert ann.case.state["order"] == "5003"


def test_an_item_of_another_order_is_not_looked_for_in_this_one():
    ann = customer(signed_in=False, delivered="Mug, Shirt, Boots", delivered_="Backpack")
    ann.says("where is order 5001? my email is ann@example.com")
    assert "order number" in ann.says("I'd like to send back the backpack")


def test_refusing_the_parcel_ends_the_request():
    ann = customer(shipped="Mug")
    reply = ann.says("cancel order 5001", "I understand. I will refuse it at the door then, thank you.")
    assert "Once you have refused" in reply
    assert ann.statuses[-1] == ("order_problem", "done")


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (
            "你好，我买了四个碗，想周末吃饭用的，今天从驿站拿回来一拆，有两个已经碎成好几片了",
            "damaged",
        ),
        (
            "Hi, hope you're well. It was a gift, for my aunt, who is 80. Anyway, the lid is cracked.",
            "damaged",
        ),
        ("Haha no, nothing's missing, everything arrived!", None),
    ],
)
def test_the_problem_is_found_anywhere_in_a_story(text, kind):
    assert problem_in(text, ports.encoder()) == kind


def test_having_looked_is_no_wish_to_wait():
    assert wish_in("checked with the neighbours, nothing. so what do i do", ports.encoder()) is None


def test_saying_that_the_address_is_right_confirms_it():
    ann = customer(pending="Mug")
    ann.says("订单5001的收货地址改成江苏省南京市鼓楼区中山北路120号2单元801")
    assert "已修改" in ann.says("对的，地址没错，就改成这个吧，麻烦你了。")
