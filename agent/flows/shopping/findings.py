"""What the listings say to each word of a question, and which words they say nothing to."""

import re
from collections.abc import Sequence
from typing import Any

from agent.flows.shopping.attributes import (
    PRICE,
    evidence,
    keeps,
    readings,
    scales_for_limit,
    scales_for_wish,
    topic_of,
)
from agent.flows.shopping.bounds import Limit
from agent.flows.shopping.goods import NAMES_OF_GOODS
from agent.flows.shopping.meaning import ASKS_FOR, SURELY_THE_SAME, closest
from agent.flows.shopping.measures import UNITS, measures_of, split_unit
from agent.flows.shopping.names import MAX_VALUE, details, varying
from agent.flows.shopping.need import EXCLUSIVE, Request, Wish, size_term
from agent.flows.shopping.replies import YES_OR_NO
from agent.flows.shopping.terms import Word, canonical, entry, is_chinese, label, same, terms_in, words_in
from agent.ports.shop import Product
from agent.understanding.patterns import PUNCTUATION, blank

_NOUNS = {"big": "size", "small": "size", "heavy": "weight", "light": "weight", "long": "length"}
_AKIN = {"resolution": ("camera",), "storage": ("capacity",)}
_EXTENT = ("size", "length", "width", "height", "screen", "capacity")


class Findings:
    def __init__(self, text: str, products: Sequence[Product], encoder: Any) -> None:
        self.products, self.encoder = products, encoder
        self.names = list(dict.fromkeys(name for product in products for name in details(product)))
        self.attributes: list[str] = []  # that were asked about
        self.values: dict[str, list[str]] = {}  # by attribute, those that were asked for and exist
        self.called: list[str] = []  # terms that only some of their names have
        self.lacking: dict[str, str] = {}  # by attribute, a value that was asked for and does not exist
        self.quotes: list[str] = []  # sentences of a description
        self.unknown: list[Word] = []
        self.is_of_price = self.is_in_the_name = False

        request = Request(self._without_own_words(text))
        self.is_of_price |= request.budget is not None
        for size in request.sizes:
            self._read_word(Word(size["term"], "size", size["written"]))
        for limit in request.limits:
            self._read_limit(limit)
        for phrase in request.phrases:
            words = [word for word in phrase if word.section != "grammar"]
            has_a_topic = self.attributes or any(word.section == "topic" for word in words)
            for word in words:
                # In "how long does the battery last?" the qualities add nothing.
                if word.section != "quality" or not has_a_topic or word.term in ("cheap", "expensive"):
                    self._read_word(word)
        if self.is_empty and self.unknown and not any(word.section for word in self.unknown):
            self._read_by_meaning(text)
        self.attributes = [name for name in dict.fromkeys(self.attributes) if name not in self.lacking]

    @property
    def is_empty(self) -> bool:
        return not (self.attributes or self.values or self.called or self.lacking or self.quotes)

    def _without_own_words(self, text: str) -> str:
        """Take out the attributes' names and values where they stand just as the catalogue writes them."""
        phrases = [(canonical(split_unit(name)[0]).replace("_", " "), name, "") for name in self.names]
        phrases += [
            (canonical(value), name, value)
            for name in varying(self.products)
            for value in dict.fromkeys(p["attributes"].get(name, "") for p in self.products)
            if value.lower() not in YES_OR_NO and len(value) <= MAX_VALUE
        ]
        for phrase, name, value in sorted(phrases, key=lambda one: -len(one[0])):
            if not (words_in(phrase) and (words := re.findall(r"[\d.]+|[^\W\d]+", phrase))):
                continue
            spelled = r"[^\w,?]{0,2}".join(map(re.escape, words))
            if found := re.search(rf"(?<![a-z\d.]){spelled}(?![a-z\d]|\.\d|-shirt)", text):
                text = blank(text, [found.span()])
                (self.values.setdefault(name, []) if value else self.attributes).append(value or name)
        return text

    def _read_word(self, word: Word) -> None:
        term = word.term
        if word.section == "quality" and (sized := self._having(size_term(word.written))):
            self._choose(sized)  # of clothes, "large" is a size
        elif named := [name for name in self.names if term == topic_of(name) or _is_in(term, name)]:
            self.attributes += named
        elif akin := [name for name in self.names if topic_of(name) in _AKIN.get(term, ())]:
            self.attributes += akin
        elif word.section in ("quality", "topic") and self._read_scale(word):
            pass
        elif having := self._having(term):
            self._choose(having, term)
        elif word.section in EXCLUSIVE and (name := self._attribute_for(word.section)):
            if word.section == "connection":
                self.attributes.append(name)
            else:
                self.lacking[name] = word.written
        elif measured := self._measured_in(word.written):
            self.attributes += measured  # "how many litres?"
        elif word.term == "good":
            pass  # "is it any good?" asks for no fact
        elif word.section in ("", "topic") and (
            close := closest([word], self.names, self.encoder, SURELY_THE_SAME)
        ):
            self.attributes.append(close[1])
        else:
            self.unknown.append(_as_a_noun(word))
            self.attributes += [n for n in self.names if word.section == "use" and n in ("use", "用途")]

    def _read_by_meaning(self, text: str) -> None:
        """The question as a whole may ask for an attribute that none of its words names."""
        question = Word("", "", " ".join(text.split()).strip(PUNCTUATION))
        if close := closest([question, *self.unknown], self.names, self.encoder, ASKS_FOR):
            self.attributes, self.unknown = [close[1]], []

    def _having(self, term: str) -> list[tuple[Product, str]]:
        return [(p, name) for p in self.products if (name := evidence(p, term)) is not None]

    def _choose(self, having: list[tuple[Product, str]], term: str = "") -> None:
        for product, name in having:
            value = details(product).get(name)
            if value is None:
                self.is_in_the_name |= entry(term).section not in NAMES_OF_GOODS
                self.called += [term] if len(having) < len(self.products) and term not in self.called else []
            elif len(value) > MAX_VALUE:
                sentences = re.split(r"(?<=[.!?])\s+|(?<=[。！？])|\n", value)
                quote = next((one for one in sentences if _is_in(term, one)), value)
                self.quotes += [quote] if quote not in self.quotes else []
            elif len(having) == len(self.products):
                self.attributes.append(name)
            elif value not in self.values.setdefault(name, []):
                self.values[name].append(value)

    def _read_scale(self, word: Word) -> bool:
        scales = list(dict.fromkeys(scale for product in self.products for scale in readings(product)))
        wish = next(iter(Request(word.written).need("")["wishes"]), None)
        found = scales_for_wish(wish or Wish(term=word.term, sign=1, degree="plain", written=""), scales)
        topics = {scale.topic for scale in found} if word.term != "good" else set()
        if word.term in ("size", "big", "small"):
            topics = {topic for topic in map(topic_of, self.names) if topic in _EXTENT}
        self.is_of_price |= PRICE in found
        self.attributes += [name for name in self.names if topic_of(name) in topics]
        return bool(topics)

    def _read_limit(self, limit: Limit) -> None:
        rows = [readings(product) for product in self.products]
        scales = scales_for_limit(limit, rows)
        names = [name for name in self.names if topic_of(name) in {scale.topic for scale in scales}]
        if not names or re.fullmatch("[345]g", limit["written"]):  # a network, not a weight
            written = limit["written"]
            self._choose(having := self._having(written))
            self.unknown += [] if having else [Word(limit["topic"] or written, "topic", written)]
            return
        kept = [
            (product, names[0])
            for product, row in zip(self.products, rows, strict=True)
            if any(keeps(limit, row[scale]) for scale in scales if scale in row)
        ]
        self._choose(kept)
        self.attributes += [] if kept else names

    def _measured_in(self, unit: str) -> list[str]:
        dimension = UNITS[unit][0] if unit in UNITS else None
        pairs = dict.fromkeys(pair for product in self.products for pair in details(product).items())
        return [
            name for name, value in pairs if len(value) <= MAX_VALUE and dimension in measures_of(name, value)
        ]

    def _attribute_for(self, section: str) -> str | None:
        """The one that holds colours, or sizes."""

        def holds(name: str) -> bool:
            values = (product["attributes"].get(name, "") for product in self.products)
            return any(
                entry(t).section == section for v in values if len(v) <= MAX_VALUE for t in terms_in(v)
            )

        return next((n for n in self.names if topic_of(n) == section), next(filter(holds, self.names), None))


def _as_a_noun(word: Word) -> Word:
    """A listing says nothing about "weight", rather than about "heavy"."""
    topic = _NOUNS.get(
        word.term, word.term if word.term in ("material", "origin", "capacity", "weight") else ""
    )
    written = label(topic)["zh" if is_chinese(word.written) else "en"]
    return Word(topic, "topic", written) if topic else word


def _is_in(term: str, text: str) -> bool:
    return any(same(term, other) for other in terms_in(text))
