"""The ways to name a day or a stretch of days. Each raises ValueError for one that there is not."""

import re
from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from agent.flows.sales.periods import DAY, IN_MONTHS, Period, around, before, months, shifted
from agent.flows.sales.sentence import Entry
from agent.understanding.patterns import pattern
from agent.understanding.values.numbers import CHINESE, ENGLISH, number_in

MONTH_NAMES = "january february march april may june july august september october november december".split()  # noqa: SIM905
NUMBERS = {name[:3]: n for n, name in enumerate(MONTH_NAMES, 1)} | {"fir": 1, "sec": 2, "上": 1, "下": 2}
ORDINALS = {"third": 3, "fourth": 4}
UNITS = {"天": "day", "日": "day", "周": "week", "星期": "week", "月": "month", "季": "quarter", "年": "year"}
YEARS_BACK = {"last year": 1, "去年": 1, "前年": 2}

NUMBER = rf"\d{{1,3}}|{ENGLISH}|{CHINESE}"
YEAR = r"(?<![\d.])(?P<year>(?:19|20)\d\d)(?!\d)"
MONTH = rf"\b(?P<month>{'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in MONTH_NAMES)}|sept)\b"
NOT_A_RANK = r"(?<!top )(?<!best )(?<!worst )(?<!bottom )"
FIRST, LAST = (
    rf"(?:the )?{NOT_A_RANK}\b(?P<{n}>\d\d?)(?:st|nd|rd|th)?\b(?! best| worst)" for n in ("first", "last")
)
TO = " ?(?:[-~—]|to|through|thru|till|until) ?"
ZH, ZH_TO = r"\d\d?|[一二三四五六七八九十]{1,3}", " ?[-~—到至] ?"
ZH_MONTH = rf"(?<!\d)(?P<month>{ZH}) ?月份?"
UNIT = r"(?P<unit>day|week|month|quarter|year)s?\b"
ZH_UNIT = "个?(?P<unit>[天日周月季年]|星期)度?"


class Mention(NamedTuple):
    """A period, as far as its own words tell."""

    in_year: Callable[[int], Period]
    year: int | None = None


def fixed(period: Period) -> Mention:
    return Mention(lambda _: period, period.first.year)


def number(words: str) -> int:
    value = ORDINALS.get(words) or NUMBERS.get(words[:3]) or number_in(words)
    if value is None:
        raise ValueError(words)
    return int(value)


def entries(today: date) -> list[Entry]:
    def recent(found: re.Match[str]) -> Mention:
        unit, count = _unit(found), found["count"] or "1"
        if unit not in IN_MONTHS:
            return fixed(Period(today - (number(count) * (7 if unit == "week" else 1) - 1) * DAY, today))
        length = IN_MONTHS[unit] // 2 if count == "半" else number(count) * IN_MONTHS[unit]
        return fixed(Period(shifted(today, -length) + DAY, today))

    def year(found: re.Match[str]) -> int:
        return today.year - YEARS_BACK.get(found[0], 0)

    def current(found: re.Match[str]) -> Mention:
        return fixed(around(today, _unit(found)))

    def previous(found: re.Match[str]) -> Mention:
        return fixed(before(around(today, _unit(found))))

    def ago(found: re.Match[str]) -> Mention:
        period = around(today, _unit(found))
        for _ in range(min(number(found["count"]), 999)):
            period = before(period)
        return fixed(period)

    table: list[tuple[str, object, list[str]]] = [
        ("period", _days, [rf"{YEAR}[-/.](?P<month>\d\d?)[-/.](?P<first>\d\d?)(?!\d)"]),
        ("period", _either_way, [rf"\b(?P<a>\d\d?)[-/.](?P<b>\d\d?)[-/.]{YEAR}"]),
        ("period", _months(1), [rf"{YEAR}[-/](?P<month>\d\d?)(?!\d)"]),
        (
            "period",
            _end_of_month,
            [
                rf"\b(?P<end>first|last) (?:(?P<count>{NUMBER}) )?(?P<unit>day|week)s? (?:of|in) {MONTH}",
                rf"{ZH_MONTH}的?(?P<end>前|第(?=一)|最后)(?P<count>{ZH})(?P<unit>[天周])",
            ],
        ),
        (
            "period",
            _days,
            [
                rf"between {FIRST} and {LAST} (?:of )?{MONTH}",
                rf"{FIRST}{TO}{LAST} (?:of )?{MONTH}",
                rf"between {MONTH} {FIRST} and {LAST}",
                rf"{MONTH} {FIRST}{TO}{LAST}",
                rf"{MONTH} {FIRST}",
                rf"{FIRST} (?:of )?{MONTH}",
                rf"{ZH_MONTH}(?P<first>{ZH})[日号]?{ZH_TO}(?P<last>{ZH})[日号]",
                rf"{ZH_MONTH}(?P<first>{ZH})[日号]",
            ],
        ),
        (
            "period",
            recent,
            [
                rf"\b(?:last|past|previous) (?P<count>{NUMBER}) {UNIT}",
                rf"\bpast (?P<count>){UNIT}",
                rf"(?:最?近|过去)的? ?(?P<count>{NUMBER}|半) ?{ZH_UNIT}",
            ],
        ),
        ("period", ago, [rf"\b(?P<count>{NUMBER}) {UNIT} ago"]),
        (
            "earlier",
            _unit,
            [
                rf"\b(?:previous|prior|preceding) (?:{UNIT}|period|one)",
                rf"\bthe (?:{UNIT}|period|one) before\b(?! \w)",
                "[上前]一?期|前一(?P<unit>[天周])",
            ],
        ),
        (
            "period",
            previous,
            [r"\blast (?P<unit>week|month|quarter)\b", "上一?个?(?P<unit>[周月季]|星期)度?"],
        ),
        (
            "period",
            _months(3),
            [
                r"(?<![a-z\d])q ?(?P<month>\d)(?!\d)",
                r"\b(?P<month>first|second|third|fourth|\d)(?:st|nd|rd|th)? (?:quarter|qtr)",
                r"quarter (?P<month>\d)\b",
                "第?(?P<month>[一二三四五1-9])季度?",
            ],
        ),
        (
            "period",
            _months(6),
            [
                r"\bh(?P<month>[12])\b",
                r"\b(?P<month>first|second) half(?: of the year)?",
                "(?P<month>[上下])半年",
            ],
        ),
        (
            "period",
            _months(1),
            [
                rf"(?:\b(?:last|this|month of) )?{MONTH}",
                rf"(?<!\d)(?P<month>{ZH}){ZH_TO}(?P<until>{ZH})月份?",
                ZH_MONTH,
            ],
        ),
        ("year", lambda found: int(found["year"]), [rf"(?:\byear )?{YEAR}(?![a-z])(?: ?年度?)?(?:全年)?"]),
        ("year", year, [r"\b(?:this year|last year|ytd|year to date)\b|[今本去前]年"]),
        (
            "period",
            current,
            [
                r"\b(?:this|current) (?P<unit>week|month|quarter)\b",
                "[本这当]一?个?(?P<unit>[周月季]|星期)度?",
            ],
        ),
        ("period", fixed(around(today, "month")), [r"\bmtd\b|\bmonth to date"]),
        ("period", fixed(around(today, "day")), [r"\btoday\b|今[天日]"]),
        ("period", fixed(around(today - DAY, "day")), [r"\byesterday\b|昨[天日]"]),
        ("always", None, [r"\ball[ -]time\b|\bever\b|全部时间|所有时间|历史上?|有史以来"]),
    ]
    return [(kind, value, pattern(one)) for kind, value, patterns in table for one in patterns]


def _unit(found: re.Match[str]) -> str:
    return UNITS.get(found["unit"], found["unit"] or "")


def _year(found: re.Match[str]) -> int | None:
    return int(found["year"]) if "year" in found.groupdict() else None


def _days(found: re.Match[str]) -> Mention:
    month, first = number(found["month"]), number(found["first"])
    last = number(found.groupdict().get("last", found["first"]))
    return Mention(lambda year: Period(date(year, month, first), date(year, month, last)), _year(found))


def _either_way(found: re.Match[str]) -> Mention:
    """03/04/2026 is two different days to two readers, so it is not guessed."""
    month, day = sorted([int(found["a"]), int(found["b"])])
    if month != day <= 12:
        raise ValueError(found[0])
    return fixed(around(date(int(found["year"]), month, day), "day"))


def _months(length: int) -> Callable[[re.Match[str]], Mention]:
    def read(found: re.Match[str]) -> Mention:
        first = number(found["month"])
        count = number(found.groupdict().get("until", found["month"])) - first + 1
        return Mention(
            lambda year: months(date(year, (first - 1) * length + 1, 1), count * length), _year(found)
        )

    return read


def _end_of_month(found: re.Match[str]) -> Mention:
    more = (number(found["count"] or "1") * (7 if _unit(found) == "week" else 1) - 1) * DAY

    def in_year(year: int) -> Period:
        first, last = months(date(year, number(found["month"]), 1), 1)
        return Period(last - more, last) if found["end"] in ("last", "最后") else Period(first, first + more)

    return Mention(in_year)
