"""The stretch of days that a question is about, and the one to compare it with."""

from calendar import monthrange
from datetime import date, timedelta
from typing import NamedTuple

from agent.understanding.patterns import pattern
from agent.understanding.values.dates import MONTH
from agent.understanding.values.numbers import CHINESE, ENGLISH, number_in

DAY = timedelta(days=1)
MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4}
IN_MONTHS = {"month": 1, "月": 1, "quarter": 3, "季": 3, "year": 12, "年": 12}
NUMBER = rf"\d{{1,3}}|{ENGLISH}|{CHINESE}"

_DATE = pattern(r"((?:19|20)\d\d)[-/.年](\d\d?)[-/.月](\d\d?)(?!\d)")
_YEAR = pattern(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_YEAR_AND_MONTH = pattern(r"(?<!\d)(?:19|20)\d\d[-/](\d\d?)(?!\d)")
_OTHER_YEAR = {
    0: pattern(r"this year|\bytd\b|year to date|今年|本年"),
    1: pattern("last year|去年"),
    2: pattern("前年"),
}
_QUARTER = pattern(
    r"(?<![a-z])q ?(\d)(?!\d)",
    r"\b(first|second|third|fourth|\d)(?:st|nd|rd|th)? quarter",
    r"quarter (\d)\b",
    r"(?<!上)([一二三四五1-9])季",
)
_HALF = pattern(r"\bh([12])\b", r"\b(first|second) half", "([上下])半年")
_MONTH = pattern(rf"\b(?!may (?:i|we|be)\b)({MONTH})", r"(?<!\d)(\d\d?|十[一二]?|[一二三四五六七八九]) ?月")
_RECENT = pattern(
    rf"\b(?:last|past) ({NUMBER}) (day|week|month|quarter|year)s?",
    rf"(?:近|过去) ?({NUMBER}|半) ?个?(天|周|星期|月|季|年)",
)
_CURRENT = pattern(r"\b(this|last|previous|past) (week|month|quarter)", "(本|这|上)一?个?(周|星期|月|季)")
_ALWAYS = pattern(r"all[ -]time|\bever\b|全部时间|所有时间|历史|有史以来")


class Period(NamedTuple):
    first: date
    last: date


def period_in(text: str, today: date, span: Period | None, near: Period | None) -> Period | None:
    """Raises ValueError for a day, month or quarter that there is not.

    A month or quarter with no year is in the year of `near`, or else the latest that has had sales.
    """
    if days := [date(*map(int, found.groups())) for found in _DATE.finditer(text)]:
        return Period(min(days), max(days))
    if recent := _RECENT.search(text):
        count, unit = filter(None, recent.groups())
        if unit in IN_MONTHS:
            months = IN_MONTHS[unit] // 2 if count == "半" else _number(count) * IN_MONTHS[unit]
            return Period(shifted(today, -months) + DAY, today)
        return Period(today - (_number(count) * (1 if unit in ("day", "天") else 7) - 1) * DAY, today)
    years = [int(year) for year in _YEAR.findall(text)]
    years = years or [today.year - back for back, words in _OTHER_YEAR.items() if words.search(text)]
    if months_named := _months_in(text):
        start, end = months_named
        latest = min(today, span.last) if span else today
        year = years[0] if years else near.first.year if near else latest.year - (start > latest.month)
        length = end - start + 1 + 12 * (years[-1] - year if len(years) > 1 else end < start)
        return _months(date(year, start, 1), length)
    if current := _CURRENT.search(text):
        which, unit = filter(None, current.groups())
        return _around(today, unit) if which in ("this", "本", "这") else before(_around(today, unit))
    if years:
        return Period(date(min(years), 1, 1), date(max(years), 12, 31))
    for back, words in enumerate([("today", "今天"), ("yesterday", "昨天")]):
        if any(word in text for word in words):
            return Period(today - back * DAY, today - back * DAY)
    return span if _ALWAYS.search(text) else None


def _months_in(text: str) -> tuple[int, int] | None:
    """The first and the last."""
    for length, words in ((3, _QUARTER), (6, _HALF), (1, _MONTH), (1, _YEAR_AND_MONTH)):
        if numbers := [_number(next(filter(None, found.groups()))) for found in words.finditer(text)]:
            if not all(1 <= number * length <= 12 for number in numbers):
                raise ValueError(numbers)
            return (numbers[0] - 1) * length + 1, numbers[-1] * length
    return None


def _number(words: str) -> int:
    if words[:3] in MONTHS:
        return MONTHS.index(words[:3]) + 1
    if not (number := (ORDINALS | {"上": 1, "下": 2}).get(words) or number_in(words)):
        raise ValueError(words)
    return int(number)


def _around(day: date, unit: str) -> Period:
    if length := IN_MONTHS.get(unit):
        return _months(date(day.year, day.month - (day.month - 1) % length, 1), length)
    monday = day - day.weekday() * DAY
    return Period(monday, monday + 6 * DAY)


def _months(first: date, count: int) -> Period:
    if count < 1:
        raise ValueError(count)
    return Period(first, shifted(first, count) - DAY)


def shifted(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def before(period: Period) -> Period:
    """As many whole months before it, or else as many days."""
    first, last = period
    if first.day == (last + DAY).day == 1:
        months = (last.year - first.year) * 12 + last.month - first.month + 1
        return Period(shifted(first, -months), first - DAY)
    return Period(first - (last - first) - DAY, first - DAY)


def compared(period: Period, today: date, *, year_on_year: bool) -> tuple[Period, Period]:
    """A period that is not over yet is compared with as many days of the earlier one."""
    a_year_before = Period(shifted(period.first, -12), shifted(period.last + DAY, -12) - DAY)
    earlier = a_year_before if year_on_year else before(period)
    if not period.first <= today < period.last:
        return period, earlier
    as_far = min(earlier.first + (today - period.first), earlier.last)
    return Period(period.first, today), Period(earlier.first, as_far)
