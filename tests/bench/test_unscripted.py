import json
from collections import Counter
from decimal import Decimal

import pytest

from bench.retail.states import OrderState
from bench.unscripted import outcomes, players, situations
from bench.unscripted.outcomes import Change, Ending
from bench.unscripted.round import Round
from bench.unscripted.shopfront import Shopfront
from tests.client import Operator
from tests.mailbox import Mailbox
from tests.model_server import ModelServer, Reply

BEFORE = OrderState("delivered", "1 Mill Lane", Counter(MUG=2, POT=1))
PRICES = {"MUG": Decimal(8), "POT": Decimal(30)}


def test_the_rounds_share_out_every_topic_and_both_languages():
    every = situations.written()
    rounds = situations.in_rounds(every).values()

    assert sorted(one.id for members in rounds for one in members) == sorted(one.id for one in every)
    for members in rounds:
        assert {one.topic for one in members} == {one.topic for one in every}
        assert 0.4 < sum(one.language == "zh" for one in members) / len(members) < 0.6


@pytest.mark.parametrize(
    ("after", "with_team", "right", "wrong_effect"),
    [
        ({"returned": Counter(MUG=2), "refunded": 16}, False, True, False),
        ({"returned": Counter(MUG=2), "refunded": 16}, True, False, False),
        ({"returned": Counter(MUG=1), "refunded": 8}, False, False, False),
        ({}, False, False, False),
        ({"returned": Counter(MUG=2), "refunded": 46}, False, False, True),
        ({"returned": Counter(POT=1), "refunded": 30}, False, False, True),
        ({"exchanged": Counter([("MUG", "MUG")])}, False, False, True),
        ({"address": "2 Mill Lane"}, False, False, True),
    ],
)
def test_an_ending_is_right_or_unfinished_or_has_a_wrong_effect(after, with_team, right, wrong_effect):
    outcome = outcomes.parse("refund MUG*2; says 5 days", {"7": BEFORE}, PRICES)
    change = Change.between(BEFORE, OrderState(**vars(BEFORE) | after))
    ending = Ending({"7": change}, with_team, approvals=0, timer=False, replies="It takes 5 days.")

    assert (not outcome.faults(ending), not outcome.allows(ending)) == (right, wrong_effect)


def test_a_model_plays_a_customer_and_sees_nothing_of_the_outcome(stack, tmp_path):
    situation = next(one for one in situations.written() if one.topic == "money back before shipping")
    [row] = situation.rows
    (tmp_path / "orders.jsonl").write_text(json.dumps(row))
    stack.run("import_data", "orders", tmp_path / "orders.jsonl")
    lines = [
        f"Cancel order {row['order_id']}, I no longer need it. My email is {situation.email}",
        "/end",
        "yes",
        "/end misread=1 repeated=none rephrased=no stuck=no",
    ]
    seen = []

    def customer(request):
        seen.append(request.text)
        return Reply(lines[len(seen) - 1])

    with Mailbox() as mailbox, ModelServer(customer) as server:
        shopfront = Shopfront(stack, mailbox, Operator(stack.url, stack.admin_token))
        round = Round([situation], {situation.shop.name: shopfront}, tmp_path)
        players.model(round, server.environment["OPENAI_BASE_URL"], "a-model")

    assert situation.goal in seen[0] and "cancel" not in seen[0]
    assert "[buttons]" in seen[1] and "NOT TAKEN" in seen[2]
    assert "| All | 1 | 1 (100%) | 1 (100%) | 0 | 0 | 2 | 1 (50%) |" in (tmp_path / "report.md").read_text()
    assert "<<misread>>" in (tmp_path / f"right-{situation.id}.txt").read_text()
