"""P7, over seeded random dialogues with the real understander."""

import random
import re
from dataclasses import dataclass
from itertools import pairwise

import pytest

from agent.understanding import examples
from agent.understanding.answers import is_imperative, yes_or_no
from bench.dialogues.customer import Customer as Generated
from bench.dialogues.phrases import phrases
from bench.dialogues.shops import EMAIL, AnyArticle, a_shop
from tests.agent.talk import Customer, Operator

pytestmark = pytest.mark.slow

DIALOGUES = 40
TURNS = 12


@dataclass
class Exchange:
    text: str
    commands: list
    messages: list
    cases: dict
    effects: set  # the keys of those that happened in this turn
    with_team: bool

    @property
    def question(self):
        return self.messages[-1].get("question", {})

    @property
    def reply(self):
        return "\n".join(message["text"] for message in self.messages)


def play(seed):
    chance = random.Random(seed)
    language = chance.choice(["en", "zh"])
    shop, orders, products = a_shop(chance, language)
    author = Generated(language, orders, products, examples.shipped(), phrases(language, held_out=False))
    customer = Customer(shop, knowledge=AnyArticle(), signed_email=chance.choice(["", "", EMAIL]))
    exchanges, text, with_team, insisting = [], "", False, 0
    for _ in range(TURNS):
        if insisting:
            insisting -= 1
        else:
            text = author.speaks(f"{seed} {len(exchanges)}", helpfully=chance.random() < 0.7).text
            insisting = 3 * (chance.random() < 0.08)
        before = set(customer.ports.ledger.effects)
        customer.says(text, language=language, with_team=with_team)
        author.hears(customer.turn)
        with_team |= customer.turn.wants_person
        effects = {key for key in customer.ports.ledger.effects.keys() - before if ":code_" not in key}
        turn = customer.turn
        exchanges.append(
            Exchange(text, customer.saved["commands"], turn.messages, dict(author.cases), effects, with_team)
        )
        if any(case.status == "awaiting_approval" for case in customer.cases) and chance.random() < 0.5:
            Operator(customer).approves()
            author.hears(customer.turn)
            exchanges.append(Exchange("", [], customer.turn.messages, dict(author.cases), set(), with_team))
    return exchanges


@pytest.fixture(scope="module")
def dialogues():
    return [play(seed) for seed in range(DIALOGUES)]


def test_every_message_is_answered_and_no_turn_has_two_questions(dialogues):
    for exchange in (exchange for dialogue in dialogues for exchange in dialogue):
        quoted = exchange.text.rstrip("?？")
        asked = [mark for mark in re.findall(r".{0,20}[?？]", exchange.reply) if mark[:-1] not in quoted]
        assert exchange.messages, exchange.text
        assert len(asked) <= 1, exchange.reply
        assert not any("question" in message for message in exchange.messages[:-1])


def test_no_reply_is_given_three_times_running(dialogues):
    insisted = 0
    for dialogue in dialogues:
        for three in zip(dialogue, dialogue[1:], dialogue[2:], strict=False):
            insisted += len({exchange.text for exchange in three}) == 1
            assert len({exchange.reply for exchange in three}) > 1, [exchange.text for exchange in three]
    assert insisted > 20


def test_no_known_value_is_asked_for(dialogues):
    for dialogue in dialogues:
        has_email = False
        for exchange in dialogue:
            was_disowned = any(command["do"] in ("back", "forget") for command in exchange.commands)
            had_a_miss = any(case.state.get("missed") for case in exchange.cases.values())
            has_email = (has_email or EMAIL in exchange.text) and not was_disowned and not had_a_miss
            if case := exchange.cases.get(exchange.question.get("case")):
                assert case.state.get(case.asking) is None, exchange.reply
                assert not (has_email and case.asking == "email"), [one.text for one in dialogue]


def test_an_effect_follows_only_a_yes_to_its_own_terms(dialogues):
    effects = 0
    for before, exchange in (pair for dialogue in dialogues for pair in pairwise(dialogue)):
        for key in exchange.effects:
            effects += 1
            case = key.partition(":")[0]
            clauses = [*re.split(r"[,.!，。！]", exchange.text), *exchange.text.split()[:1]]
            assert any(yes_or_no(one) == "yes" or is_imperative(one) for one in clauses), exchange.text
            assert yes_or_no(clauses[0]) != "no", exchange.text
            assert (before.question["case"], before.question["name"]) == (case, "confirm")
            assert exchange.cases[case].state["confirm"] == before.cases[case].waits_for["terms"]
    assert effects > 5


def test_whoever_is_not_understood_twice_is_offered_a_person(dialogues):
    offers = 0
    for first, second in (pair for dialogue in dialogues for pair in pairwise(dialogue)):
        misses = [{command["do"] for command in one.commands} == {"unclear"} for one in (first, second)]
        if (
            all(misses)
            and not second.with_team
            and not any("sources" in m for m in first.messages + second.messages)
        ):
            offers += 1
            assert second.question["name"] == "offer"
    assert offers
