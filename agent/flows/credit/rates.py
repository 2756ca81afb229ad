"""A sum and how often it comes. The form holds monthly sums, and people think in weeks or years."""

from decimal import Decimal
from typing import NamedTuple

from agent.understanding.patterns import fold, pattern
from agent.wording import Reply

_EACH = r"(?:\b(?:an?|per|each|every) |/ ?)"


class Period(NamedTuple):
    words: str
    in_a_year: int | None  # None where that depends on how much they work
    name: Reply


# An earlier one takes its words first: "every two weeks" is not weekly.
PERIODS = {
    "fortnight": Period(
        rf"{_EACH}(?:fortnight|(?:two|2|other) weeks?)|fortnightly|bi-?weekly"
        r"|每?(?:两|2)个?(?:周|星期|礼拜)|双周",
        26,
        Reply("a fortnight", zh="每两周"),
    ),
    "half month": Period(
        r"twice a month|semi-?monthly|每?半个?月", 24, Reply("twice a month", zh="每半个月")
    ),
    "week": Period(
        rf"{_EACH}(?:week|wk)\b|weekly|(?<![a-z])p/?w\b|[每一/]个?(?:周|星期|礼拜)|周(?:薪|收入|工资)",
        52,
        Reply("a week", zh="每周"),
    ),
    "quarter": Period(rf"{_EACH}quarter|quarterly|[每一]个?季度?", 4, Reply("a quarter", zh="每季度")),
    "month": Period(
        rf"{_EACH}(?:month|mo)\b|monthly|[每一/]个?月|月(?:薪|收入|入|供)", 12, Reply("a month", zh="每月")
    ),
    "year": Period(
        rf"{_EACH}(?:year|yr|annum)|yearly|annual(?:ly)?|(?<![a-z])p\.?a\b|[每一/全]年|年(?:薪|收入|入)",
        1,
        Reply("a year", zh="每年"),
    ),
    "day": Period(
        rf"{_EACH}day|daily|[每一/][天日]|日(?:薪|收入|结)",
        260,
        Reply("a day, five days a week,", zh="每天（每周五天）"),
    ),
    "hour": Period(
        rf"{_EACH}(?:hour|hr|h)\b|hourly|[每一/]个?小时|时薪", None, Reply("an hour", zh="每小时")
    ),
}
ANY_PERIOD = "|".join(period.words for period in PERIODS.values())
_EVERY_PERIOD = pattern(ANY_PERIOD)
_PATTERNS = {name: pattern(period.words) for name, period in PERIODS.items()}


def split_period(text: str) -> tuple[str, str]:
    """The period that the words name, by default the month, and the words without it."""
    folded = fold(text)
    named = [(found.start(), name) for name, words in _PATTERNS.items() if (found := words.search(folded))]
    return min(named, key=lambda one: one[0])[1] if named else "month", _EVERY_PERIOD.sub(" ", folded)


def monthly(amount: Decimal, period: str) -> Decimal | None:
    times = PERIODS[period].in_a_year
    return amount if times == 12 else round(amount * times / 12, 2) if times else None
