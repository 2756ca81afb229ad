"""What of a model's text a customer may see."""

import re
import unicodedata
from decimal import Decimal

from agent.answers.material import Material, in_full
from agent.answers.terms import language_of, terms
from agent.ports.knowledge import Passage
from agent.text import clean
from agent.understanding.completion import ModelFailed, without_thoughts

MAX_ANSWER = 4000
MIN_SHARED = 0.25  # of an answer's terms, which its sources must hold too

_CITATION = re.compile(r" ?[\[【](\d{1,2}(?:[,，] ?\d{1,2})*)[\]】](?!\()")
_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()]*\)")
_TAG = re.compile(r"<(?:[^\s<>]*|[a-zA-Z/!?][^<>]*)>")
# Bare addresses too, as chat clients and customers alike turn them into links.
_ADDRESS = re.compile(
    r"(?:[a-z][a-z0-9+]{1,15}://|(?:[a-z0-9_+-]{1,63}[.@]){1,8}[a-z]{2,24}(?![a-z]))(?:[!-'*-;=?-Z^-~]*[a-z0-9/])?",
    re.IGNORECASE | re.ASCII,
)
_LIST_NUMBER = re.compile(r"^\s*\d{1,2}[.)、](?!\d)", re.MULTILINE)
_FIGURE = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")


def presentable(raw: str, material: Material, question: str) -> str:
    """The text without citation marks, or links of the model's own. A figure of its own spoils all of it."""
    text = clean(without_thoughts(raw))
    if len(text) > MAX_ANSWER:
        raise ModelFailed("oversized answer")
    known = material.facts()
    text = _without_links(_CITATION.sub("", text), known)
    if not _figures(_LIST_NUMBER.sub("", text)) <= _figures(f"{known}\n{question}"):
        raise ModelFailed("a figure in the answer is in no source")
    return text.strip()


def sources_of(raw: str, text: str, material: Material, *, is_foreign: bool = False) -> list[Passage]:
    """The passages that an answer rests on. There are none when it rests on orders alone."""
    numbers = {
        int(n) for marks in _CITATION.findall(without_thoughts(raw)) for n in re.findall(r"\d+", marks)
    }
    cited = [passage for n, passage in enumerate(material.passages, 1) if n in numbers]
    said = set(terms(text))
    if not cited and said & set(terms(material.order_details())):
        return []
    # Small models forget to cite.
    cited = cited or sorted(material.passages, key=lambda one: -len(said & set(terms(in_full(one)))))[:1]
    source = "\n".join([*map(in_full, cited), material.order_facts()])
    translated = bool(numbers) and (is_foreign or language_of(source) != language_of(text))
    if not cited or not (translated or len(said & set(terms(source))) >= MIN_SHARED * len(said)):
        raise ModelFailed("the answer rests on no source")
    return cited


def _without_links(text: str, known: str) -> str:
    allowed = set(_ADDRESS.findall(known))
    before = None
    while text != before:  # taking one out can join its neighbours into another
        before = text
        text = _TAG.sub("", _LINK.sub(r"\1", text))
        text = _ADDRESS.sub(lambda found: found[0] if found[0] in allowed else "", text)
        text = text.replace("[", "(").replace("]", ")")  # Markdown has no link without them
    return text


def _figures(text: str) -> set[Decimal]:
    return {Decimal(one.replace(",", "")) for one in _FIGURE.findall(unicodedata.normalize("NFKC", text))}
