"""The answer to a question about products."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from agent.flows.messages import PERSON, Card, Message
from agent.flows.shopping import cards, comparison, facts, replies, stock
from agent.flows.shopping.articles import article
from agent.flows.shopping.attributes import evidence
from agent.flows.shopping.findings import Findings
from agent.flows.shopping.memory import Memory
from agent.flows.shopping.names import MAX_FAMILIES, details, families, family_of, heading, name_of, varying
from agent.flows.shopping.stock import in_stock
from agent.flows.shopping.subject import Subject
from agent.flows.shopping.terms import Word, words_in
from agent.ports import Ports
from agent.ports.shop import Product
from agent.wording import Text, sentences

_SURELY_OF_PRICE = re.compile(r"price|cost|how much (?:is|are|for)\b.*\band\b|[钱价]")
MAX_DETAILS = 6
_OF_VARIANTS = re.compile(r"colou?r|size|other|颜色|尺码|别的|其他|哪些")


@dataclass
class Answer:
    parts: list[Text] = field(default_factory=list)
    card: Card | None = None
    choices: list[Text] = field(default_factory=list)
    article: Message | None = None
    listed: list[Product] = field(default_factory=list)  # in the order in which it names them
    current: list[Product] = field(default_factory=list)
    pinned: bool = False
    values: dict[str, list[str]] = field(default_factory=dict)

    def messages(self) -> list[Message]:
        own = (
            [Message(text=sentences(*self.parts), card=self.card, choices=self.choices)] if self.parts else []
        )
        return [*own, *filter(None, [self.article])]


class Answerer:
    def __init__(self, message: str, subject: Subject, memory: Memory, ports: Ports) -> None:
        self.message, self.subject, self.memory, self.ports = message, subject, memory, ports
        self.findings = found = Findings(subject.inquiry.rest, subject.products, ports.encoder)
        self.aspects = set(subject.inquiry.aspects)
        self.unknown = self._unknown_that_matter()
        # "How much does it weigh?" and "how much is shipping?" do not ask for its price.
        if (found.attributes or self.unknown) and not _SURELY_OF_PRICE.search(message.lower()):
            self.aspects.discard("price")
        self.aspects |= {"price"} if found.is_of_price else set()
        if "count" in self.aspects and (
            self.unknown or set(found.attributes) - set(varying(subject.products))
        ):
            self.aspects.remove("count")  # "how many people does it sleep?"
        self.answer = Answer()

    def write(self) -> Answer:
        subject, answer = self.subject, self.answer
        groups = families(subject.products)
        answer.listed = answer.current = [self._typical(group) for group in groups[:MAX_FAMILIES]]
        answer.pinned = bool(subject.pinned)
        if subject.missing:
            answer.parts.append(replies.NO_SUCH(name=subject.missing))
        if self.unknown and self.findings.is_empty and not self.aspects - {"stock", "options"}:
            pass  # there is only what the listing lacks to speak of
        elif len(compared := self._compared(groups)) > 1:
            self._compare(compared)
        elif len(groups) > 1:
            self._of_several(groups)
        else:
            self._of_one(groups[0])
        if self.unknown:
            self._admit(groups)
        if len(groups) == 1:
            self._offer_what_it_lacks(groups[0][0])
        return answer

    def _unknown_that_matter(self) -> list[Word]:
        """Beside a question that has an answer, a strange word is chatter unless it is what is asked."""
        found, asked, text = self.findings, self.subject.inquiry.aspects, self.subject.text
        if found.is_empty and not asked.keys() - {"options"} and not found.is_of_price:
            return found.unknown
        ends = sorted([*asked.values(), self.subject.at]) if asked else [0, 0]
        between = text[ends[0] : ends[-1]] + " ".join(re.findall(r"\band\b.*", text))
        return [
            w
            for w in found.unknown
            if w.section not in ("", "use") or (len(w.written) > 1 and w.written in between)
        ]

    def _chosen(self, family: list[Product], values: dict[str, list[str]]) -> list[Product]:
        return [
            product
            for product in family
            if all(product["attributes"].get(name) in some for name, some in values.items())
            and all(evidence(product, term) is not None for term in self.findings.called)
        ]

    def _typical(self, family: list[Product]) -> Product:
        chosen = self._chosen(family, self.findings.values) or family
        pinned = [product for product in self.subject.pinned if product in chosen]
        return (pinned or sorted(in_stock(chosen) or chosen, key=lambda product: product["price"]))[0]

    def _compared(self, groups: list[list[Product]]) -> list[Product]:
        inquiry, pinned = self.subject.inquiry, self.subject.pinned
        asks_which = inquiry.graded or (inquiry.is_of_several and inquiry.need["wishes"])
        asks_which = asks_which or (inquiry.is_of_several and len(pinned) > 1 and not self.aspects)
        if "compare" not in self.aspects and not (asks_which and (len(groups) > 1 or inquiry.is_of_several)):
            return []
        if len(groups) > 1:
            return [self._typical(group) for group in groups]
        if len(pinned) > 1:
            return pinned
        values = self.findings.values
        named = [p for p in groups[0] if any(p["attributes"].get(n) in some for n, some in values.items())]
        distinct = {tuple(p["attributes"].get(name) for name in values) or p["sku"]: p for p in named[::-1]}
        return list(distinct.values())[::-1] if len(distinct) > 1 else groups[0]

    def _compare(self, products: list[Product]) -> None:
        answer, inquiry = self.answer, self.subject.inquiry
        asks_which = inquiry.graded or any(word.section == "quality" for word in inquiry.words)
        wishes = inquiry.need["wishes"] if asks_which else []
        best, verdict = comparison.verdict(products, wishes)
        shown = products[:MAX_FAMILIES]
        shown = [best, *shown[:-1]] if best and best not in shown else shown
        asked = self.findings.attributes or list(self.findings.values if len(families(shown)) > 1 else ())
        answer.parts += verdict + comparison.differences(shown, asked, with_price="price" in self.aspects)
        answer.parts += [replies.SOLD_OUT(name=heading(p, shown)) for p in shown if not p["stock"]]
        answer.card = cards.table(shown, [*asked, *varying(shown)])
        answer.listed, answer.current, answer.pinned = shown, [best] if best else shown, True

    def _of_several(self, groups: list[list[Product]]) -> None:
        found, answer = self.findings, self.answer
        fitting = [(chosen, group) for group in groups if (chosen := self._chosen(group, found.values))]
        if found.lacking or not fitting:
            answer.parts.append(replies.NONE_OF_THEM())
            fitting = [(group, group) for group in groups]
        fitting.sort(key=lambda pair: len(groups) > MAX_FAMILIES and not in_stock(pair[0]))
        products = [product for chosen, _ in fitting for product in chosen]
        names = [*found.lacking, *found.attributes]
        if len(fitting) > MAX_FAMILIES or "count" in self.aspects:
            total = replies.FOUND if self.subject.complete else replies.FOUND_SOME
            left = len(families(in_stock(products)))
            answer.parts.append(total(count=len(fitting), left=left, prices=facts.price_range(products)))
        if len(fitting) > MAX_FAMILIES and names:
            answer.parts.append(replies.AMONG_THEM(details=facts.details(products, names)))
        fitting = fitting[:MAX_FAMILIES]
        each = []
        for chosen, group in fitting:
            meant = [p for p in chosen if p in self.subject.pinned and not found.values] or chosen
            name = facts.title(meant, group)
            if names and len(groups) <= MAX_FAMILIES:
                answer.parts += facts.attributes(name, meant, names)
            if not names or self.aspects & {"price", "stock"}:
                entry = replies.AT if in_stock(meant) else replies.AT_SOLD_OUT
                each.append(entry(name=name, price=facts.price_range(in_stock(meant) or meant)))
        answer.parts += [replies.EACH(each=replies.in_a_row(each))] if each else []
        answer.listed = answer.current = [self._typical(group) for _, group in fitting]
        answer.card = cards.table(answer.listed, names) if len(fitting) > 1 else cards.product(*fitting[0])

    def _of_one(self, family: list[Product]) -> None:
        found, answer, aspects = self.findings, self.answer, self.aspects
        is_new = not any(product["sku"] in self.memory.get("current", []) for product in family)
        chosen, name = self._variants(family, is_new=is_new), name_of(family[0])
        for attribute, value in found.lacking.items():
            answer.parts.append(replies.NOT_IN(name=name, value=value))
            answer.parts += facts.attributes(None, family, [attribute])
        if not chosen:
            answer.parts.append(replies.NO_SUCH_VARIANT(name=name))
            answer.parts += facts.attributes(None, family, list(found.values))
            chosen, aspects = family, set()
        asked = [one for one in found.attributes if one not in found.values]
        is_bare = not (aspects or asked or found.quotes or answer.parts)
        if aspects & {"count", "options"} and not (asked or found.values or found.lacking):
            chosen, asked = family, varying(family)
            answer.parts.append(facts.count(family, []))
        elif "count" in aspects:
            answer.parts.append(facts.count(chosen, asked))
        if "overview" in aspects and not asked:
            asked = list(details(chosen[0]))[:MAX_DETAILS]
        if is_bare and found.is_in_the_name and not found.values and self.subject.inquiry.pronoun:
            answer.parts += [replies.ONLY_ITS_NAME(name=name), replies.TEAM_CAN_TELL()]
            answer.choices, is_bare = [PERSON()], False

        wants_it = is_bare or bool(self.subject.missing or aspects & {"stock", "buy", "units", "overview"})
        wants_it |= bool(found.values) and "price" not in aspects
        on_sale, title = in_stock(chosen), facts.title(chosen, family)
        if on_sale and "units" in aspects:
            answer.parts.append(facts.units(chosen, family))
        elif on_sale and wants_it and not (asked and aspects == {"stock"}) and "count" not in aspects:
            answer.parts.append(replies.IN_STOCK(name=title, price=facts.price_range(on_sale)))
            asked = asked or varying(chosen)
        elif "price" in aspects:
            answer.parts.append(facts.price(chosen, family))
        answer.parts += facts.attributes(None if answer.parts else title, chosen, asked)
        answer.parts += [replies.SAYS(quote=quote) for quote in found.quotes[:2]]
        if on_sale and "buy" in aspects:
            answer.parts.append(facts.where_to_buy(on_sale, family))
        if "picture" in aspects:
            has_one = any(product.get("image") for product in chosen)
            answer.parts.append((replies.PICTURE if has_one else replies.NO_PICTURE)(name=title))
        if not answer.parts and on_sale:
            answer.parts.append(replies.IN_STOCK(name=title, price=facts.price_range(on_sale)))

        answer.listed = answer.current = [self._typical(chosen)]
        answer.pinned = len(chosen) == 1
        if is_new or aspects & {"buy", "picture", "overview"} or is_bare:
            answer.card = cards.product(chosen, family)
        if on_sale and "buy" not in aspects:
            answer.choices.append(replies.WHERE())
        if not on_sale:
            self._sold_out(chosen, family, offers_another=is_new or wants_it, moves_on=wants_it)

    def _variants(self, family: list[Product], *, is_new: bool) -> list[Product]:
        """Those meant. After "in black?", "and in L?" is about the black L."""
        found, pinned = self.findings, [p for p in self.subject.pinned if p in family]
        earlier = {} if is_new else self.memory.get("values", {})
        earlier = {name: some for name, some in earlier.items() if name not in found.attributes}
        for values in (earlier | found.values, found.values):
            if found.values and (chosen := self._chosen(family, values)):
                self.answer.values = values
                return chosen
        if found.values:
            return []
        self.answer.values = earlier
        is_of_variants = self.aspects & {"options", "count"} or _OF_VARIANTS.search(self.message.lower())
        return pinned if pinned and not is_of_variants else self._chosen(family, earlier) or family

    def _sold_out(
        self, chosen: list[Product], family: list[Product], *, offers_another: bool, moves_on: bool
    ) -> None:
        answer = self.answer
        answer.parts.append(replies.SOLD_OUT(name=facts.title(chosen, family)))
        if re.search(r"\bwhen\b|restock|back in|什么时候|啥时候|何时|补货", self.message.lower()):
            answer.parts.append(replies.NO_DATE())
            answer.choices.append(PERSON())
        if not offers_another:
            return
        if not (other := stock.nearest(self.ports.shop, chosen[0])):
            answer.parts.append(replies.NOTHING_LIKE_IT())
            answer.choices = [PERSON()]
            return
        siblings = (
            family if family_of(other) == family_of(family[0]) else self.ports.shop.variants(other["sku"])
        )
        name = heading(other, siblings)
        answer.parts.append(replies.NEAREST_IN_STOCK(name=name, price=facts.price_range([other])))
        answer.listed = [chosen[0], other]
        if moves_on:
            answer.card, answer.current, answer.pinned = cards.product([other], siblings), [other], True
            answer.choices.insert(0, replies.WHERE())

    def _offer_what_it_lacks(self, product: Product) -> None:
        """Many catalogues list each colour as a product of its own."""
        words = [
            *self.unknown,
            *(word for value in self.findings.lacking.values() for word in words_in(value)),
        ]
        terms = [word.term for word in words if word.section in ("colour", "material")]
        if terms and (other := stock.nearest(self.ports.shop, product, terms)):
            siblings = self.ports.shop.variants(other["sku"])
            name, price = heading(other, siblings), facts.price_range([other])
            self.answer.parts.append(replies.NEAREST_IN_STOCK(name=name, price=price))
            self.answer.listed = [self.answer.current[0], other]
            self.answer.card = cards.product([other], siblings)

    def _admit(self, groups: Sequence[list[Product]]) -> None:
        """What the listing does not say, an article may. Otherwise a person can find out."""
        answer, is_of_a_service = self.answer, self.subject.inquiry.is_of_a_service
        terms = [] if is_of_a_service else [word.term for word in self.unknown]
        answer.article = article(self.ports.knowledge, self.message, terms)
        if answer.article and (is_of_a_service or not any(word.section for word in self.unknown)):
            return
        words = replies.quoted(_phrases(self.unknown, self.subject.text))
        reply = (
            replies.NO_SERVICE if is_of_a_service else replies.NONE_SAYS if groups[1:] else replies.NOT_SAID
        )
        answer.parts.append(reply(name=name_of(groups[0][0]), words=words))
        answer.parts.append(replies.BUT_AN_ARTICLE() if answer.article else replies.TEAM_CAN_TELL())
        answer.choices = [PERSON()]


def _phrases(words: Sequence[Word], text: str) -> list[Text | str]:
    """Neighbours stay together, as the customer wrote them: "backlit keyboard"."""
    found: list[str] = []
    for word in words:
        joined = found and re.search(rf"{re.escape(found[-1])}[ -]?{re.escape(word.written)}", text)
        found = [*found[:-1], joined[0]] if joined else [*found, word.written]
    return list(found[:3])
