"""What the assistant says, in both languages.

State keeps both wordings, so a question asked in English can be repeated in Chinese a week later.
"""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from datetime import date
from decimal import Decimal
from typing import Any, Literal, TypedDict

from babel.dates import format_date
from babel.lists import format_list
from babel.numbers import format_currency

Language = Literal["en", "zh"]


class Text(TypedDict):
    en: str
    zh: str


@dataclass(frozen=True)
class Reply:
    """A sentence with `{placeholders}`. Call it with their values."""

    en: str
    _: KW_ONLY
    zh: str

    def __call__(self, **values: object) -> Text:
        return Text(
            en=self.en.format_map(localise(values, "en")), zh=self.zh.format_map(localise(values, "zh"))
        )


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
