"""The few questions that the adviser may ask back."""

from collections.abc import Sequence
from decimal import Decimal
from statistics import median_high

from langgraph.types import Command

from agent.flows.messages import Message
from agent.flows.shopping import replies
from agent.flows.shopping.endings import end_without_a_pick
from agent.flows.shopping.state import Shopping
from agent.flows.shopping.terms import label
from agent.wording import Text, listing, money, sentences

MAX_QUESTIONS = 3
MAX_CHOICES = 10


def may_ask(state: Shopping, about: str) -> bool:
    asked = state.get("asked", [])
    if state.get("aside"):
        return False
    return len(asked) < MAX_QUESTIONS and asked.count(about) < (2 if about == "goods" else 1)


def ask_about(
    state: Shopping, about: str, text: Text, choices: Sequence[Text] = (), *, otherwise: Text | None = None
) -> Command:
    if not may_ask(state, about):
        return end_without_a_pick(state, otherwise or replies.COME_BACK())
    question = Message(text=text, choices=list(choices))
    return Command(goto="ask", update={"question": question, "asked": [*state.get("asked", []), about]})


def ask_which_goods(state: Shopping, categories: list[str], *, missed: bool) -> Command:
    choices = [label(category) for category in categories if category][:MAX_CHOICES]
    question = replies.WHAT_KIND(categories=listing(choices)) if choices else replies.WHAT_PRODUCT()
    lead = [replies.NO_MATCH()] if missed else []
    on_offer = [replies.WE_HAVE(categories=listing(choices))] if choices else []
    otherwise = sentences(*lead, *on_offer, replies.COME_BACK())
    return ask_about(state, "goods", sentences(*lead, question), choices, otherwise=otherwise)


def ask_what_matters(state: Shopping, prices: list[Decimal], currency: str) -> Command:
    middle = Decimal(f"{median_high(prices):.2g}").quantize(Decimal("0.01"))
    question = replies.WHAT_MATTERS(low=money(min(prices), currency), high=money(max(prices), currency))
    choices = [replies.UP_TO(amount=f"{middle.normalize():f}"), replies.CHEAPEST(), replies.WHATEVER()]
    return ask_about(state, "preferences", question, choices)
