"""An answer while it is being written, with the question as the listings read it."""

import re
from dataclasses import dataclass, field

from agent.flows.messages import Card, Message
from agent.flows.shopping.attributes import evidence
from agent.flows.shopping.findings import Findings
from agent.flows.shopping.memory import Memory
from agent.flows.shopping.names import varying
from agent.flows.shopping.stock import in_stock
from agent.flows.shopping.subject import Subject
from agent.flows.shopping.terms import Word
from agent.ports import Ports
from agent.ports.shop import Product
from agent.understanding.patterns import clauses, is_question
from agent.wording import Text, sentences

_SURELY_OF_PRICE = re.compile(
    r"price|cost|[钱价]|how much(?: (?:is|are|for|it|they)\b.*)?(?: and\b|[,?] ?\w)"
    r"|how much (?:is it|are they)"
)
_HOW_MUCH_IS = re.compile(r"how much (?:is|are|for|it is|they are)\b")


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


class Draft:
    def __init__(self, message: str, subject: Subject, memory: Memory, ports: Ports) -> None:
        self.message, self.subject, self.memory, self.ports = message, subject, memory, ports
        self.findings = found = Findings(subject.inquiry.rest, subject.products, ports.encoder)
        self.aspects = set(subject.inquiry.aspects)
        self.unknown = self._unknown_that_matter()
        # "How much does it weigh?" and "how much is shipping?" do not ask for its price.
        is_of_an_attribute = found.attributes and not _HOW_MUCH_IS.search(message.lower())
        if (is_of_an_attribute or self.unknown) and not _SURELY_OF_PRICE.search(message.lower()):
            self.aspects.discard("price")
        if self.unknown and subject.inquiry.is_of_a_service:
            self.aspects.clear()  # "can you match a price?"
        self.aspects |= {"price"} if found.is_of_price else set()
        if "count" in self.aspects and (
            self.unknown or set(found.attributes) - set(varying(subject.products))
        ):
            self.aspects.remove("count")  # "how many people does it sleep?"
        self.answer = Answer()

    def _unknown_that_matter(self) -> list[Word]:
        """Beside a question that has an answer, a strange word is chatter unless it is what is asked."""
        found, asked, text = self.findings, self.subject.inquiry.aspects, self.subject.text
        if found.is_empty and not asked.keys() - {"options"} and not found.is_of_price:
            said = [text[start:end] for start, end in clauses(text)]
            questions = " ".join(filter(is_question, said)) or text
            return [w for w in found.unknown if w.section or (len(w.written) > 1 and w.written in questions)]
        ends = sorted([*asked.values(), self.subject.at]) if asked else [0, 0]
        between = text[ends[0] : ends[-1]] + " ".join(
            re.findall(r"(?:\band\b|\?)[^,.]*|[^,.。?]*[吗么]", text)
        )
        return [
            w
            for w in found.unknown
            if w.section not in ("", "use") or (len(w.written) > 1 and w.written in between)
        ]

    def chosen(self, family: list[Product], values: dict[str, list[str]]) -> list[Product]:
        return [
            product
            for product in family
            if all(product["attributes"].get(name) in some for name, some in values.items())
            and all(evidence(product, term) is not None for term in self.findings.called)
        ]

    def typical(self, family: list[Product]) -> Product:
        chosen = self.chosen(family, self.findings.values) or family
        pinned = [product for product in self.subject.pinned if product in chosen]
        return (pinned or sorted(in_stock(chosen) or chosen, key=lambda product: product["price"]))[0]
