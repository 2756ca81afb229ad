from typing import Any, Literal

from langgraph.runtime import Runtime
from langgraph.types import Command, interrupt

from agent.flows.messages import PERSON, Message
from agent.flows.shopping import comparison, replies, stock
from agent.flows.shopping.attributes import evidence, readings, topic_of
from agent.flows.shopping.endings import (
    MAX_SHOWN,
    end,
    end_beyond_the_catalogue,
    end_with_an_answer,
    end_without_a_pick,
)
from agent.flows.shopping.gist import gist, is_a_farewell
from agent.flows.shopping.goods import goods_of, identify, those_of
from agent.flows.shopping.inquiry import Inquiry
from agent.flows.shopping.meaning import translated
from agent.flows.shopping.memory import Memory, fetch, recall
from agent.flows.shopping.names import name_of
from agent.flows.shopping.need import Need, Request, combine, no_need
from agent.flows.shopping.questions import MAX_CHOICES, ask_about, ask_what_matters, ask_which_goods, may_ask
from agent.flows.shopping.ranking import Ranking
from agent.flows.shopping.selection import choose
from agent.flows.shopping.state import NEED, Shopping
from agent.flows.shopping.subject import Subject, subject_of
from agent.flows.shopping.terms import canonical, entry, label
from agent.flows.state import Update
from agent.ports import Ports
from agent.ports.shop import Product
from agent.wording import money, sentences

MANY_FAMILIES = 6  # with fewer, a table is quicker than a question


def understand(state: Shopping, runtime: Runtime[Ports]) -> Update:
    text, ports, memory = state.get("need") or "", runtime.context, recall(state)
    if memory.get("current") and not state.get("asked") and is_a_farewell(text):
        return end(state, [Message(text=replies.GLAD_TO_HELP())])
    text = gist(text, ports)
    if state.get("asked", [])[-1:] == ["product"]:
        text = f"the {text}, {state['words']}"  # the question that was waiting for its subject
    subject = subject_of(text, memory, state.get("focus", {}), ports) if text else None
    if subject and not subject.for_advice:
        return end_with_an_answer(state, text, subject, memory, ports)

    request = Request(subject.text if subject else text)
    current = subject.products if subject else fetch(ports.shop, memory.get("current", [])[:1])
    if subject:
        memory = Memory(goods=goods_of(current[0]), current=[current[0]["sku"]], listed=[current[0]["sku"]])
    elif "earlier" not in state and not _refines(request, ports):
        memory, current = Memory(reply=memory.get("reply", "")), []
    known: dict[str, Any] = {**memory, "last": next(iter(current), None), **state}
    goods, wanted, last = known.get("goods"), known.get("wanted"), known.get("last")
    attributes = set(map(topic_of, last["attributes"] if last else ())) if goods else None
    named = identify(request, ports.shop, ports.encoder, attributes=attributes)
    shown = known.get("shown", [])
    is_named_again = named and goods and last and named["listed_as"] == goods["listed_as"]
    if named and is_named_again and not any(request.need(named["term"]).values()):
        goods = wanted = last = None
    if named and last and evidence(last, named["term"]) and not named["categories"]:
        named = None  # a word from its attributes, not other goods
    inquiry = Inquiry(canonical(text))
    is_strange = any(not w.section and last and evidence(last, w.term) is None for w in inquiry.words)
    if not named and is_strange and inquiry.is_of_the_shop and not inquiry.seeks:
        goods = wanted = last = None  # "do you sell doormats?" refines nothing
    if named and (goods or last) and named["listed_as"] != (goods and goods["listed_as"]):
        # From headphones to earbuds the budget stands. From laptops to tents nothing does.
        nearby = last and those_of(named, ports.shop.products(category=last["category"]))
        budget = wanted["budget"] if wanted and nearby else None
        wanted, last, shown = no_need() | {"budget": budget}, None, []
    goods = named or goods
    wanted = combine(wanted, request.need(goods["term"] if goods else ""), lifts_budget=request.lifts_budget)
    # With `need` empty again, the next answer adds to this one and does not correct it.
    understood = {"goods": goods, "wanted": wanted, "last": last, "shown": shown}
    return {"need": None, "words": text, "earlier": memory, **understood}


def search(state: Shopping, runtime: Runtime[Ports]) -> Command[Literal["ask", "compare", "__end__"]]:
    ports, goods, need, last = runtime.context, state["goods"], state["wanted"], state["last"]
    assert need is not None
    found = stock.candidates(ports.shop, goods, need, last)
    products = found.in_stock
    if ending := end_beyond_the_catalogue(state, products, ports):
        return Command(update=ending)
    inquiry = Inquiry(canonical(state.get("words", "")))
    if not (goods or last or inquiry.seeks or state.get("asked")) and inquiry.is_of_something_unnamed:
        return ask_about(state, "product", replies.WHICH_PRODUCT(), otherwise=replies.NAME_THE_PRODUCT())
    categories = sorted({product["category"] for product in products})
    if found.sold_out and not products:
        subject = Subject(found.sold_out, Inquiry(""), "")
        return Command(update=end_with_an_answer(state, "", subject, Memory(), ports))
    if goods and not products:
        offers = [replies.SHOW_ME(category=label(c)) for c in ports.shop.categories()[:MAX_CHOICES]]
        return Command(update=end(state, [Message(text=replies.NOT_SOLD(), choices=[*offers, PERSON()])]))
    if not goods and len(categories) != 1:
        missed = not products and bool(need["traits"])
        return ask_which_goods(state, categories or ports.shop.categories(), missed=missed)

    currency = stock.currency_of(products, need)
    products = [product for product in products if product["currency"] == currency]
    stated = need["budget"]["currencies"] if need["budget"] else []
    if stated and currency not in stated:
        why = replies.OTHER_CURRENCY(currency=currency, stated=stated[0])
        return ask_about(
            state, "currency", sentences(why, replies.WHAT_BUDGET(currency=currency)), otherwise=why
        )
    is_open_ended = not any(need.values()) and len({p["family"] for p in products}) >= MANY_FAMILIES
    if is_open_ended and may_ask(state, "preferences"):
        return ask_what_matters(state, [product["price"] for product in products], currency)
    need = translated(need, products, ports.encoder)
    before = recall(state).get("wanted")
    if last and before and last in products and _adds_nothing(need, before, products):
        text = replies.WHAT_INSTEAD(name=name_of(last))
        return end_without_a_pick(state, text, choices=[replies.CHEAPER(), PERSON()])
    return choose(state, Ranking(need, products, last), found)


def ask(state: Shopping) -> Update:
    question = state["question"]
    return interrupt(NEED.question(state, question["text"], choices=question["choices"]))


def compare(state: Shopping) -> Update:
    products, need = state["shortlist"], state["wanted"]
    assert need is not None
    return {"table": comparison.table(products, need), "reasons": comparison.reasons(products, need)}


def recommend(state: Shopping) -> Update:
    pick, *others = state["shortlist"]
    budget, currency = state["wanted"]["budget"] if state["wanted"] else None, pick["currency"]
    parts = [replies.PICK(name=name_of(pick), price=money(pick["price"], currency)), *state["reasons"]]
    if budget:
        parts.append(replies.IN_BUDGET(budget=replies.budget_in_words(budget, currency)))
    choices = [replies.CHEAPER()] if others else []
    choices += [replies.LIGHTER()] if others and any(s.topic == "weight" for s in readings(pick)) else []
    memory = Memory(
        goods=state["goods"],
        wanted=state["wanted"],
        shown=[*state["shown"], pick["family"]][-MAX_SHOWN:],
        listed=[product["sku"] for product in state["shortlist"]],
        current=[pick["sku"]],
        pinned=True,
    )
    text = sentences(*parts, *state["caveats"])
    message = Message(text=text, card=state["table"], choices=[*choices, replies.WHERE()])
    return end(state, [message], memory, state["shortlist"])


def _refines(request: Request, ports: Ports) -> bool:
    """ "Something cheaper" goes on from the focus. "I need a laptop" and "help me choose" start afresh."""
    return any(request.need("").values()) and not identify(
        request, ports.shop, ports.encoder, attributes=set()
    )


def _adds_nothing(need: Need, before: Need, products: list[Product]) -> bool:
    """A follow-up whose words mean nothing to the glossary or to these products."""
    telling = [
        trait
        for trait in need["traits"]
        if trait in before["traits"]
        or entry(trait["term"]).section
        or any(evidence(product, trait["term"]) is not None for product in products)
    ]
    return {**need, "traits": telling} == combine(before, no_need())
