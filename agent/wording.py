"""What the assistant says, in both languages.

State keeps both wordings, so a question asked in English can be repeated in Chinese a week later.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import KW_ONLY, dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, TypedDict
from weakref import WeakSet

from babel.dates import format_date
from babel.lists import format_list
from babel.numbers import format_currency

Language = Literal["en", "zh"]
FIXED: tuple[Language, ...] = ("en", "zh")  # the languages that replies are written in


class Text(TypedDict):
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
        return Text(
            en=reply.en.format_map(localise(values, "en")), zh=reply.zh.format_map(localise(values, "zh"))
        )

    @cached_property
    def key(self) -> str:
        return hashlib.sha256(f"{self.en}\0{self.zh}".encode()).hexdigest()[:16]


REPLIES: WeakSet[Reply] = WeakSet()  # every one that has been declared


class Wording(NamedTuple):
    """An owner's words for a reply."""

    en: str
    zh: str


Wordings = Mapping[str, Wording]  # by the reply's key

_in_force: ContextVar[Wordings] = ContextVar("wordings", default=MappingProxyType({}))


@contextmanager
def reworded(wordings: Wordings) -> Iterator[None]:
    """Inside this, and in the steps that it runs, these are said in place of the code's replies."""
    outer = _in_force.set(wordings)
    try:
        yield
    finally:
        _in_force.reset(outer)


def as_declared(text: str) -> str:
    """A quick reply comes back as the customer's words, and is understood by the wording in the code."""
    own = {key: wording for key, wording in _in_force.get().items() if text in wording}
    for reply in list(REPLIES) if own else []:
        if reply.key in own and "{" not in reply.en:
            return reply.en if text == own[reply.key].en else reply.zh
    return text


def verbatim(text: str) -> Text:
    return Text(en=text, zh=text)


def money(amount: Decimal, currency: str) -> Text:
    return Text(
        en=format_currency(amount, currency, locale="en"), zh=format_currency(amount, currency, locale="zh")
    )


def day(when: date) -> Text:
    return Text(en=format_date(when, "long", locale="en"), zh=format_date(when, "long", locale="zh"))


def listing(items: Iterable[Text | str], style: Literal["standard", "or"] = "standard") -> Text:
    both = list(items)
    return Text(
        en=format_list(localise(both, "en"), style, locale="en"),
        zh=format_list(localise(both, "zh"), style, locale="zh"),
    )


def sentences(*parts: Text) -> Text:
    return Text(en=" ".join(localise(parts, "en")), zh="".join(localise(parts, "zh")))


def without_question(text: str) -> str:
    """Without its last sentence, if that asks something and is not all there is."""
    return re.sub(r"(?<=[.!。！])\s*[^.!?。！？]+[?？]$", "", text)


def localise(data: Any, language: Language) -> Any:
    """`data` as JSON, with every Text in it replaced by its wording in one language."""
    match data:
        case {"en": _, "zh": _} if len(data) == 2:
            return data[language]
        case dict():
            return {key: localise(value, language) for key, value in data.items()}
        case list() | tuple():
            return [localise(value, language) for value in data]
        case Decimal():
            return str(data)
        case date():
            return data.isoformat()
    return data
