"""What the assistant says, in both languages.

State keeps both wordings, so a question asked in English can be repeated in Chinese a week later.
"""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import KW_ONLY, dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, TypedDict, cast
from weakref import WeakSet

from babel.dates import format_date
from babel.lists import format_list
from babel.numbers import format_currency

Language = Literal["en", "zh"]
FIXED: tuple[Language, ...] = ("en", "zh")  # the languages that replies are written in


class Text(TypedDict):
    """It also has a key for each catalogue that was installed when it was made."""

    en: str
    zh: str


@dataclass(frozen=True)
class Reply:
    """A sentence with `{placeholders}`. Call it with their values. Without `zh` it is said in English."""

    en: str
    _: KW_ONLY
    zh: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "zh", self.zh or self.en)
        REPLIES.add(self)

    def __call__(self, **values: object) -> Text:
        reply = _in_force.get().get(self.key, self)
        own = {code: catalogue.get(self.en, reply.en) for code, catalogue in _catalogues.get().items()}
        forms = {"en": reply.en, "zh": reply.zh, **own}
        return in_each(lambda code: forms[code].format_map(localise(values, code)))

    @cached_property
    def key(self) -> str:
        return hashlib.sha256(f"{self.en}\0{self.zh}".encode()).hexdigest()[:16]


REPLIES: WeakSet[Reply] = WeakSet()  # every one that has been declared


class Wording(NamedTuple):
    """An owner's words for a reply."""

    en: str
    zh: str


Wordings = Mapping[str, Wording]  # by the reply's key

Catalogues = Mapping[str, Mapping[str, str]]  # by a further language's code, its words for each English reply

_in_force: ContextVar[Wordings] = ContextVar("wordings", default=MappingProxyType({}))
_catalogues: ContextVar[Catalogues] = ContextVar("catalogues", default=MappingProxyType({}))


@contextmanager
def reworded(wordings: Wordings, catalogues: Catalogues = MappingProxyType({})) -> Iterator[None]:
    """Inside this, and in the steps that it runs, these are said in place of the code's replies."""
    outer, others = _in_force.set(wordings), _catalogues.set(catalogues)
    try:
        yield
    finally:
        _in_force.reset(outer)
        _catalogues.reset(others)


def as_declared(text: str) -> str:
    """A quick reply comes back as the customer's words, and is understood by the wording in the code."""
    own = {key: wording for key, wording in _in_force.get().items() if text in wording}
    for reply in list(REPLIES) if own else []:
        if reply.key in own and "{" not in reply.en:
            return reply.en if text == own[reply.key].en else reply.zh
    translated = (pair for catalogue in _catalogues.get().values() for pair in catalogue.items())
    return next((english for english, words in translated if words == text and "{" not in words), text)


def in_each(words: Callable[[str], str]) -> Text:
    """`words` gives it in one language, by its code."""
    return cast(Text, {code: words(code) for code in (*FIXED, *_catalogues.get())})


def verbatim(text: str) -> Text:
    return Text(en=text, zh=text)


def money(amount: Decimal, currency: str) -> Text:
    return in_each(lambda code: format_currency(amount, currency, locale=code))


def day(when: date) -> Text:
    return in_each(lambda code: format_date(when, "long", locale=code))


def listing(items: Iterable[Text | str], style: Literal["standard", "or"] = "standard") -> Text:
    every = list(items)
    return in_each(lambda code: format_list(localise(every, code), style, locale=code))


def sentences(*parts: Text) -> Text:
    return in_each(lambda code: ("" if code in ("zh", "ja") else " ").join(localise(parts, code)))


def without_question(text: str) -> str:
    """Without its last sentence, if that asks something and is not all there is."""
    return re.sub(r"(?<=[.!。！])\s*[^.!?。！？]+[?？]$", "", text)


def localise(data: Any, language: str) -> Any:
    """`data` as JSON, with every Text in it replaced by its wording in one language."""
    match data:
        case {"en": english, "zh": _} if all(len(code) <= 3 for code in data):
            return data.get(language, english)
        case dict():
            return {key: localise(value, language) for key, value in data.items()}
        case list() | tuple():
            return [localise(value, language) for value in data]
        case Decimal():
            return str(data)
        case date():
            return data.isoformat()
    return data
