"""The answer about several products: a comparison, or a line for each."""

from agent.flows.shopping import cards, comparison, facts, replies
from agent.flows.shopping.draft import Draft
from agent.flows.shopping.names import MAX_FAMILIES, families, heading, varying
from agent.flows.shopping.stock import in_stock
from agent.ports.shop import Product


def those_compared(draft: Draft, groups: list[list[Product]]) -> list[Product]:
    inquiry, pinned = draft.subject.inquiry, draft.subject.pinned
    is_of_stock = "stock" in draft.aspects and "compare" not in draft.aspects and not inquiry.graded
    if len(groups) == 1 and (inquiry.is_of_the_cheapest or is_of_stock):
        return []
    asks_which = inquiry.graded or (inquiry.is_of_several and inquiry.need["wishes"])
    asks_which = asks_which or (inquiry.is_of_several and len(pinned) > 1 and not draft.aspects)
    if "compare" not in draft.aspects and not (asks_which and (len(groups) > 1 or inquiry.is_of_several)):
        return []
    if len(groups) > 1:
        return [draft.typical(group) for group in groups]
    if len(pinned) > 1:
        return pinned
    values = draft.findings.values
    named = [p for p in groups[0] if any(p["attributes"].get(n) in some for n, some in values.items())]
    distinct = {tuple(p["attributes"].get(name) for name in values) or p["sku"]: p for p in named[::-1]}
    return list(distinct.values())[::-1] if len(distinct) > 1 else groups[0]


def compare(draft: Draft, products: list[Product]) -> None:
    answer, inquiry = draft.answer, draft.subject.inquiry
    asks_which = inquiry.graded or any(word.section == "quality" for word in inquiry.words)
    wishes = inquiry.need["wishes"] if asks_which else []
    best, verdict = comparison.verdict(products, wishes)
    shown = products[:MAX_FAMILIES]
    shown = [best, *shown[:-1]] if best and best not in shown else shown
    asked = draft.findings.attributes or list(draft.findings.values if len(families(shown)) > 1 else ())
    answer.parts += verdict + comparison.differences(shown, asked, with_price="price" in draft.aspects)
    answer.parts += [replies.SOLD_OUT(name=heading(p, shown)) for p in shown if not p["stock"]]
    answer.card = cards.table(shown, [*asked, *varying(shown)])
    answer.listed, answer.current, answer.pinned = shown, [best] if best else shown, True


def describe_several(draft: Draft, groups: list[list[Product]]) -> None:
    found, answer = draft.findings, draft.answer
    fitting = [(chosen, group) for group in groups if (chosen := draft.chosen(group, found.values))]
    if found.lacking or not fitting:
        answer.parts.append(replies.NONE_OF_THEM())
        fitting = [(group, group) for group in groups]
    fitting.sort(key=lambda pair: len(groups) > MAX_FAMILIES and not in_stock(pair[0]))
    products = [product for chosen, _ in fitting for product in chosen]
    names = [*found.lacking, *found.attributes]
    if len(fitting) > MAX_FAMILIES or "count" in draft.aspects:
        total = replies.FOUND if draft.subject.complete else replies.FOUND_SOME
        left = len(families(in_stock(products)))
        answer.parts.append(total(count=len(fitting), left=left, prices=facts.price_range(products)))
    if len(fitting) > MAX_FAMILIES and names:
        answer.parts.append(replies.AMONG_THEM(details=facts.details(products, names)))
    fitting = fitting[:MAX_FAMILIES]
    each = []
    for chosen, group in fitting:
        meant = [p for p in chosen if p in draft.subject.pinned and not found.values] or chosen
        name = facts.title(meant, group)
        if names and len(groups) <= MAX_FAMILIES:
            answer.parts += facts.attributes(name, meant, names)
        if not names or draft.aspects & {"price", "stock"}:
            entry = replies.AT if in_stock(meant) else replies.AT_SOLD_OUT
            each.append(entry(name=name, price=facts.price_range(in_stock(meant) or meant)))
    answer.parts += [replies.EACH(each=replies.in_a_row(each))] if each else []
    answer.listed = answer.current = [draft.typical(group) for _, group in fitting]
    answer.card = cards.table(answer.listed, names) if len(fitting) > 1 else cards.product(*fitting[0])
