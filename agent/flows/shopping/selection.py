"""From ranked products to a shortlist, or to the reason why there is none."""

from langgraph.types import Command

from agent.flows.shopping import comparison, replies, stock
from agent.flows.shopping.attributes import evidence
from agent.flows.shopping.endings import end_without_a_pick
from agent.flows.shopping.goods import Goods
from agent.flows.shopping.names import heading, name_of
from agent.flows.shopping.ranking import Ranking, affordable
from agent.flows.shopping.state import Shopping
from agent.flows.shopping.terms import entry, is_chinese
from agent.ports.shop import Product
from agent.wording import listing, money, sentences, verbatim


def choose(state: Shopping, ranking: Ranking, found: stock.Candidates) -> Command:
    need, last, currency = ranking.need, ranking.last, ranking.products[0]["currency"]
    goods, suitable = state["goods"], ranking.suitable()
    fitting = [product for product in suitable if affordable(product, need["budget"])]
    caveats = [replies.CANNOT_TELL(words=replies.quoted(ranking.unknown))] if ranking.unknown else []
    unsure = [] if found.complete else [replies.ONLY_SOME(count=len(ranking.products))]
    if not fitting:
        terms = [verbatim(written) for written in dict(ranking.requirements)]
        terms += [replies.budget_in_words(need["budget"], currency)] if need["budget"] else []
        parts = [replies.NOTHING_FITS(terms=replies.in_a_row(terms))]
        gone = [p for p in found.sold_out if ranking.suits(p) and affordable(p, need["budget"])]
        if gone:
            parts = [replies.SOLD_OUT(name=heading(gone[0], [*found.sold_out, *ranking.products]))]
        least = min((product["price"] for product in suitable), default=stock.EVERY_PRICE)
        if suitable and least <= found.known_below:
            parts.append(replies.STARTS_AT(price=money(least, currency)))
        elif nearly := ranking.nearly_suitable():
            missed, product = nearly
            name, price = (
                heading(product, [*ranking.products, *found.sold_out]),
                money(product["price"], currency),
            )
            parts += [replies.NEAREST(name=name, price=price, missed=missed), *unsure]
            return end_without_a_pick(state, sentences(*parts), nearest=product)
        else:
            parts += unsure
        return end_without_a_pick(state, sentences(*parts), could_be_met=bool(suitable))
    if last and any(w["degree"] == "more" and w["written"] in ranking.unknown for w in need["wishes"]):
        return end_without_a_pick(state, caveats[0])

    better = [product for product in fitting if ranking.improves(product)]
    if last and not better:
        ways = [
            replies.BETTER.get((w["term"], w["sign"]), replies.BETTER_THAT_WAY)()
            for w in ranking.comparisons()
        ]
        price = money(last["price"], last["currency"])
        is_cheaper = any((wish["term"], wish["sign"]) == ("cheap", 1) for wish in ranking.comparisons())
        is_sure = found.complete or (is_cheaper and last["price"] <= found.known_below)
        reply = replies.NOTHING_BETTER if is_sure else replies.NOTHING_BETTER_SEEN
        text = reply(better=listing(ways), name=name_of(last), price=price)
        return end_without_a_pick(state, text if is_sure else sentences(text, *unsure))
    seen = [*state["shown"], *([last["family"]] if last else [])]
    if need["another"] and not (better := [p for p in better if p["family"] not in seen]):
        return end_without_a_pick(state, sentences(replies.NOTHING_ELSE(), *unsure))

    shortlist = comparison.shortlist(ranking.best_first(better, goods["listed_as"] if goods else ""))
    if goods and _is_a_stand_in(goods, shortlist[0]):
        caveats.append(replies.NOT_QUITE(name=goods["listed_as"]))
    lacks = [t["written"] for t in ranking.likings if evidence(shortlist[0], t["term"]) is None]
    caveats += [replies.NOT_LISTED_AS(words=replies.quoted(lacks))] if lacks else []
    caveats += [replies.ONLY_ONE()] if len(fitting) == 1 and found.complete and not caveats else []
    extremes = [(wish["term"], wish["sign"]) for wish in need["wishes"] if wish["degree"] == "most"]
    is_cheapest = extremes == [("cheap", 1)] and shortlist[0]["price"] <= found.known_below
    if is_cheapest and len(fitting) > 1 and shortlist[0]["price"] == min(p["price"] for p in fitting):
        pick = shortlist[0]
        name, price = heading(pick, ranking.products), money(pick["price"], currency)
        caveats.insert(0, replies.CHEAPEST_THAT_FITS(name=name, price=price))
        if pick == last:  # "is that the cheapest?"
            return end_without_a_pick(state, sentences(*caveats), choices=[replies.WHERE()])
    caveats += unsure if extremes and not is_cheapest else []
    return Command(goto="compare", update={"wanted": need, "shortlist": shortlist, "caveats": caveats})


def _is_a_stand_in(goods: Goods, pick: Product) -> bool:
    """The category was only near in meaning, within one language: teapots, for 普洱茶."""
    term = goods["listed_as"]
    is_listed = entry(term).section or term in goods["categories"] or evidence(pick, term) is not None
    return not is_listed and is_chinese(term) and is_chinese(pick["category"])
