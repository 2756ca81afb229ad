"""Words that the glossary lacks, matched by the sentence encoder if there is one."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from agent.flows.shopping.attributes import evidence
from agent.flows.shopping.need import Need, Trait
from agent.flows.shopping.terms import Word, entry, is_chinese, words_in
from agent.ports.shop import Product

# Cosines. Below the first, the encoder pairs unrelated goods.
SAME_MEANING = 0.72
SURELY_THE_SAME = 0.8
ASKS_FOR = 0.45  # between a question and the name of an attribute
MAX_LABELS = 200  # to encode for one comparison


def closest(words: Sequence[Word], labels: list[str], encoder: Any, least: float) -> tuple[Word, str] | None:
    pairs = [(word, label) for word in words for label in labels[:MAX_LABELS]] if encoder else []

    def likeness(pair: tuple[Word, str]) -> float:
        return float(_vector(encoder, pair[0].written) @ _vector(encoder, pair[1].lower()))

    best = max(pairs, key=likeness, default=None)
    return best if best and likeness(best) >= least else None


def translated(need: Need, products: Sequence[Product], encoder: Any) -> Need:
    """With the catalogue's word for each of the customer's that is in the other language."""
    texts = {text for p in products for text in (p["name"], *p["attributes"], *p["attributes"].values())}
    terms = {w.written: w.term for text in sorted(texts) for w in words_in(text) if not w.section}

    def translate(trait: Trait) -> Trait:
        term = trait["term"]
        if entry(term).section or not term.isalpha() or any(evidence(p, term) is not None for p in products):
            return trait
        foreign = [w for w in terms if w.isalpha() and len(w) > 1 and is_chinese(w) != is_chinese(term)]
        close = closest([Word(term, "", trait["written"])], foreign, encoder, SURELY_THE_SAME)
        return {**trait, "term": terms[close[1]]} if close else trait

    return {**need, "traits": [translate(trait) for trait in need["traits"]]}


@lru_cache(maxsize=2048)
def _vector(encoder: Any, text: str) -> Any:
    return encoder.encode([text])[0]
