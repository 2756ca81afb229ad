from collections.abc import Sequence
from decimal import Decimal
from statistics import median_high
from typing import Literal

from langgraph.runtime import Runtime
from langgraph.types import Command, interrupt

from agent.flows.messages import PERSON, Card, Message
from agent.flows.shopping import comparison, replies, stock
from agent.flows.shopping.attributes import evidence, readings, topic_of
from agent.flows.shopping.goods import Goods, identify, those_of
from agent.flows.shopping.meaning import translated
from agent.flows.shopping.need import Need, Request, combine, no_need
from agent.flows.shopping.ranking import Ranking, affordable
from agent.flows.shopping.terms import entry, label
from agent.flows.state import CaseState, Update, finish
from agent.flows.value import Value, free_text
from agent.ports import Ports
from agent.ports.shop import Product
from agent.wording import Reply, Text, listing, money, sentences, verbatim

MAX_QUESTIONS = 3
MAX_CHOICES = 10
MANY_FAMILIES = 6  # with fewer, a table is quicker than a question
MAX_SHOWN = 20

NEED = Value(
    "need",
    "what the customer wants to buy or change about the last suggestion, with any budget, in their own words",
    why=Reply("So that I suggest something that suits you.", zh="这样我才能推荐适合您的商品。"),
    spot=free_text,
)


class Shopping(CaseState, total=False):
    need: str | None  # the customer's latest words, until they are understood
    goods: Goods | None
    wanted: Need | None
    last: Product | None  # the pick that "cheaper" compares with
    shown: list[str]  # the families that have been picked
    question: Message
    asked: list[str]  # what the questions so far were about
    shortlist: list[Product]  # the pick first
    caveats: list[Text]
    table: Card
    reasons: list[Text]


def understand(state: Shopping, runtime: Runtime[Ports]) -> Update:
    known = {**state.get("earlier", {}), **state}
    goods, wanted, last = known.get("goods"), known.get("wanted"), known.get("last")
    request, ports = Request(state.get("need") or ""), runtime.context
    if last and request.takes_the_pick:
        text = replies.WHERE_TO_BUY(name=last["name"], sku=last["sku"])
        return {"handover": state["earlier"], **finish("done", text)}
    attributes = set(map(topic_of, last["attributes"] if last else ())) if goods else None
    named = identify(request, ports.shop, ports.encoder, attributes=attributes)
    shown = known.get("shown", [])
    if named and last and evidence(last, named["term"]) and not named["categories"]:
        named = None  # a word from its attributes, not other goods
    if named and (goods or last) and named["listed_as"] != (goods and goods["listed_as"]):
        # From headphones to earbuds the budget stands. From laptops to tents nothing does.
        nearby = last and those_of(named, ports.shop.products(category=last["category"]))
        budget = wanted["budget"] if wanted and nearby else None
        wanted, last, shown = no_need() | {"budget": budget}, None, []
    goods = named or goods
    wanted = combine(wanted, request.need(goods["term"] if goods else ""), lifts_budget=request.lifts_budget)
    # With `need` empty again, the next answer adds to this one and does not correct it.
    return {"need": None, "goods": goods, "wanted": wanted, "last": last, "shown": shown}


def search(state: Shopping, runtime: Runtime[Ports]) -> Command[Literal["ask", "compare", "__end__"]]:
    shop, goods, need = runtime.context.shop, state["goods"], state["wanted"]
    assert need is not None
    products, complete = stock.candidates(shop, goods, need)
    categories = sorted({product["category"] for product in products})
    if goods and not products:
        offers = [replies.SHOW_ME(category=label(c)) for c in shop.categories()[:MAX_CHOICES]]
        return Command(update=finish("done", replies.NOT_SOLD(), choices=offers))
    if not goods and len(categories) != 1:
        return _ask_which_goods(
            state, categories or shop.categories(), missed=not products and bool(need["traits"])
        )

    currency = stock.currency_of(products, need)
    products = [product for product in products if product["currency"] == currency]
    stated = need["budget"]["currencies"] if need["budget"] else []
    if stated and currency not in stated:
        why = replies.OTHER_CURRENCY(currency=currency, stated=stated[0])
        return _ask(state, "currency", sentences(why, replies.WHAT_BUDGET(currency=currency)), otherwise=why)
    is_open_ended = not any(need.values()) and len({p["family"] for p in products}) >= MANY_FAMILIES
    if is_open_ended and _may_ask(state, "preferences"):
        return _ask_what_matters(state, [product["price"] for product in products], currency)
    need = translated(need, products, runtime.context.encoder)
    last = state["last"]
    if last and last in products and _adds_nothing(need, state["earlier"]["wanted"], products):
        text = replies.WHAT_INSTEAD(name=last["name"])
        return _without_a_pick(state, text, choices=[replies.CHEAPER(), PERSON()])
    return _choose(state, Ranking(need, products, last), complete=complete)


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
    parts = [replies.PICK(name=pick["name"], price=money(pick["price"], currency)), *state["reasons"]]
    if budget:
        parts.append(replies.IN_BUDGET(budget=replies.budget_in_words(budget, currency)))
    choices = [replies.CHEAPER()] if others else []
    choices += [replies.LIGHTER()] if others and any(s.topic == "weight" for s in readings(pick)) else []
    shown = [*state["shown"], pick["family"]][-MAX_SHOWN:]
    return {
        "handover": {"goods": state["goods"], "wanted": state["wanted"], "last": pick, "shown": shown},
        **finish("done", sentences(*parts, *state["caveats"]), card=state["table"], choices=choices),
    }


def _choose(state: Shopping, ranking: Ranking, *, complete: bool) -> Command:
    need, last, currency = ranking.need, ranking.last, ranking.products[0]["currency"]
    goods, suitable = state["goods"], ranking.suitable()
    fitting = [product for product in suitable if affordable(product, need["budget"])]
    caveats = [replies.CANNOT_TELL(words=replies.quoted(ranking.unknown))] if ranking.unknown else []
    if not fitting:
        terms = [verbatim(written) for written in dict(ranking.requirements)]
        terms += [replies.budget_in_words(need["budget"], currency)] if need["budget"] else []
        parts = [replies.NOTHING_FITS(terms=replies.in_a_row(terms))]
        if suitable and complete:
            parts.append(replies.STARTS_AT(price=money(min(p["price"] for p in suitable), currency)))
        elif nearly := ranking.nearly_suitable():
            missed, product = nearly
            name, price = comparison.heading(product, ranking.products), money(product["price"], currency)
            parts.append(replies.NEAREST(name=name, price=price, missed=missed))
        return _without_a_pick(state, sentences(*parts), could_be_met=bool(suitable))
    if last and any(w["degree"] == "more" and w["written"] in ranking.unknown for w in need["wishes"]):
        return _without_a_pick(state, caveats[0])

    better = [product for product in fitting if ranking.improves(product)]
    if last and not better:
        ways = [
            replies.BETTER.get((w["term"], w["sign"]), replies.BETTER_THAT_WAY)()
            for w in ranking.comparisons()
        ]
        price = money(last["price"], last["currency"])
        return _without_a_pick(
            state, replies.NOTHING_BETTER(better=listing(ways), name=last["name"], price=price)
        )
    if need["another"] and not (better := [p for p in better if p["family"] not in state["shown"]]):
        return _without_a_pick(state, replies.NOTHING_ELSE())

    shortlist = comparison.shortlist(ranking.best_first(better, goods["listed_as"] if goods else ""))
    lacks = [t["written"] for t in ranking.likings if evidence(shortlist[0], t["term"]) is None]
    caveats += [replies.NOT_LISTED_AS(words=replies.quoted(lacks))] if lacks else []
    caveats += [replies.ONLY_ONE()] if len(fitting) == 1 and complete and not caveats else []
    return Command(goto="compare", update={"wanted": need, "shortlist": shortlist, "caveats": caveats})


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


def _without_a_pick(
    state: Shopping, text: Text, *, could_be_met: bool = False, choices: list[Text] | None = None
) -> Command:
    """A follow-up that no price could meet is dropped, so that the next one is not held to it."""
    wanted = state["wanted"]
    if wanted and state["last"] and not could_be_met:
        wanted = state["earlier"]["wanted"] | {"budget": wanted["budget"]}
    handover = {"goods": state["goods"], "wanted": wanted, "last": state["last"], "shown": state["shown"]}
    return Command(update={"handover": handover, **finish("done", text, choices=choices)})


def _may_ask(state: Shopping, about: str) -> bool:
    asked = state.get("asked", [])
    return len(asked) < MAX_QUESTIONS and asked.count(about) < (2 if about == "goods" else 1)


def _ask(
    state: Shopping, about: str, text: Text, choices: Sequence[Text] = (), *, otherwise: Text | None = None
) -> Command:
    if not _may_ask(state, about):
        return _without_a_pick(state, otherwise or replies.COME_BACK())
    question = Message(text=text, choices=list(choices))
    return Command(goto="ask", update={"question": question, "asked": [*state.get("asked", []), about]})


def _ask_which_goods(state: Shopping, categories: list[str], *, missed: bool) -> Command:
    choices = [label(category) for category in categories if category][:MAX_CHOICES]
    question = replies.WHAT_KIND(categories=listing(choices)) if choices else replies.WHAT_PRODUCT()
    return _ask(state, "goods", sentences(replies.NO_MATCH(), question) if missed else question, choices)


def _ask_what_matters(state: Shopping, prices: list[Decimal], currency: str) -> Command:
    middle = Decimal(f"{median_high(prices):.2g}").quantize(Decimal("0.01"))
    question = replies.WHAT_MATTERS(low=money(min(prices), currency), high=money(max(prices), currency))
    choices = [replies.UP_TO(amount=f"{middle.normalize():f}"), replies.CHEAPEST(), replies.WHATEVER()]
    return _ask(state, "preferences", question, choices)
