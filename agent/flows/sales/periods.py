"""Stretches of days, and the one to compare each with."""

from calendar import monthrange
from datetime import date, timedelta
from typing import NamedTuple

DAY = timedelta(days=1)
IN_MONTHS = {"month": 1, "quarter": 3, "year": 12}


class Period(NamedTuple):
    first: date
    last: date


def around(day: date, unit: str) -> Period:
    """The day, week, month, quarter or year that holds it."""
    if length := IN_MONTHS.get(unit):
        return months(date(day.year, day.month - (day.month - 1) % length, 1), length)
    if unit == "day":
        return Period(day, day)
    monday = day - day.weekday() * DAY
    return Period(monday, monday + 6 * DAY)


def months(first: date, count: int) -> Period:
    if count < 1:
        raise ValueError(count)
    return Period(first, shifted(first, count) - DAY)


def shifted(day: date, count: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + count, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def years_on(period: Period, years: int) -> Period:
    return Period(shifted(period.first, 12 * years), shifted(period.last + DAY, 12 * years) - DAY)


def before(period: Period) -> Period:
    """As many whole months before it, or else as many days."""
    first, last = period
    if first.day == (last + DAY).day == 1:
        count = (last.year - first.year) * 12 + last.month - first.month + 1
        return Period(shifted(first, -count), first - DAY)
    return Period(first - (last - first) - DAY, first - DAY)


def compared(period: Period, today: date, *, year_on_year: bool) -> tuple[Period, Period]:
    """A period that is not over yet is compared with as many days of the earlier one."""
    earlier = years_on(period, -1) if year_on_year else before(period)
    if not period.first <= today < period.last:
        return period, earlier
    as_far = min(earlier.first + (today - period.first), earlier.last)
    return Period(period.first, today), Period(earlier.first, as_far)
