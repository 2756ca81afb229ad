import re
from datetime import date, datetime, timedelta
from functools import lru_cache

from django.utils import timezone
from django.utils.translation import gettext as _

from shop.imports.files.source import Cell
from shop.imports.problems import BadValue
from shop.imports.values.convention import Convention
from shop.imports.values.texts import narrow, text_of

TIME = re.compile(
    r"(?:T|,? +(?:at )?|(?<=日))(?:[上下]午 ?)?\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?"
    r"[A-Za-z. ]*(?:[+-]\d\d?:?\d*)?$"
)
YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?) ?[日号.]?|(\d{4})(\d\d)(\d\d)")
YEAR_LAST = re.compile(r"(\d\d?)[-/. ] ?(\d\d?)[-/. ] ?(\d{4}|\d\d)\.?")
SERIAL = re.compile(r"([2-6]\d{4})(?:[.,]\d+)?")
UNIX_TIME = re.compile(r"(1\d{9})(?:\d{3}|\.\d+)?")
SERIAL_ZERO = date(1899, 12, 30)
MONTH_NAME_LANGUAGES = ["en", "zh", "de", "fr", "es", "it", "pt", "nl"]
YEARS = range(1970, 2100)
ANY_ORDER = ""


def parse_date(cell: Cell, order: Convention) -> date:
    """The day as written: a time of day and its zone are dropped."""
    text = _without_time(cell)
    readings = _readings(text, year_first=order.given == "ymd")
    if not readings:
        raise BadValue(_("is not a date. Write it like 2026-03-31."))
    if len(readings) == 1:
        [(way, day)] = readings.items()
        if way != ANY_ORDER:
            order.observe(way)
        return day
    if readings["dmy"] == readings["mdy"]:
        return readings["dmy"]
    # Those who write dates with points put the day first.
    if (settled := order.settle(default="dmy" if "." in text else None)) in readings:
        return readings[settled]
    raise BadValue(
        _("is ambiguous: it could be %(dmy)s (day first) or %(mdy)s (month first).") % readings, "date_order"
    )


def date_order_clue(cell: Cell) -> str | None:
    readings = _readings(_without_time(cell), year_first=False)
    return next(iter(readings)) if len(readings) == 1 else None


def _without_time(cell: Cell) -> str:
    text = narrow(text_of(cell)[:80])
    return TIME.sub("", text) if ":" in text else text


@lru_cache(maxsize=4096)
def _readings(text: str, *, year_first: bool) -> dict[str, date]:
    days: dict[str, date | None]
    if match := YEAR_LAST.fullmatch(text):
        first, second, last = map(int, match.groups())
        if year_first and last < 100:
            days = {"ymd": _day(first, second, last)}
        else:
            days = {"dmy": _day(last, second, first), "mdy": _day(last, first, second)}
    else:
        days = {ANY_ORDER: _clear_date(text)}
    return {way: day for way, day in days.items() if day and day.year in YEARS}


def _clear_date(text: str) -> date | None:
    if match := YEAR_FIRST.fullmatch(text):
        year, month, day = (int(part) for part in match.groups() if part)
        return _day(year, month, day) if year in YEARS else None
    if match := SERIAL.fullmatch(text):
        return SERIAL_ZERO + timedelta(days=int(match[1]))
    if match := UNIX_TIME.fullmatch(text):
        return datetime.fromtimestamp(int(match[1]), timezone.get_default_timezone()).date()
    return _with_month_name(text)


def _day(year: int, month: int, day: int) -> date | None:
    try:
        return date(year + 2000 if year < 70 else year + 1900 if year < 100 else year, month, day)
    except ValueError:
        return None


def _with_month_name(text: str) -> date | None:
    # With three numbers the month is one of them, and dateparser would guess which.
    if len(re.findall(r"\d+", re.sub(r"\d+:\d+(:\d+)?|[+-]\d{4}\b(?<!-[12]\d{3})", "", text))) != 2:
        return None
    import dateparser  # takes a second, and few files need it

    moment = dateparser.parse(
        text, languages=MONTH_NAME_LANGUAGES, settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    )
    return moment.date() if moment and re.search(r"[^\W\d]{3}", text) else None
