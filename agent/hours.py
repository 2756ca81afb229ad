"""Business hours: "Mon-Fri 9:00-17:30, Sat 10-14"."""

import re
from datetime import datetime, timedelta
from typing import NamedTuple

DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_TIME = r"(\d\d?)(?:[:.]([0-5]\d))? ?([ap]m)?"
_SPAN = re.compile(rf"(?:([a-z]{{3}})[a-z]*(?: ?- ?([a-z]{{3}})[a-z]*)?:? )?{_TIME} ?- ?{_TIME}")


class Span(NamedTuple):
    weekday: int
    opens: timedelta  # after midnight
    closes: timedelta  # past a day, for a night shift


def read_hours(text: str) -> tuple[Span, ...]:
    """Times with no days before them are for the days last named. Raises ValueError."""
    spans: list[Span] = []
    days = list(range(7))
    for part in filter(str.strip, re.split("[,;]", re.sub("–| to ", "-", text.lower()))):
        if not (found := _SPAN.fullmatch(" ".join(part.split()))):
            raise ValueError(part)
        if found[1]:
            first, last = DAYS.index(found[1]), DAYS.index(found[2] or found[1])
            days = [(first + n) % 7 for n in range((last - first) % 7 + 1)]
        opens, closes = _time(*found.group(3, 4, 5)), _time(*found.group(6, 7, 8))
        if closes <= opens < timedelta(hours=12) and not found[8]:  # "9-5"
            closes += timedelta(hours=12)
        spans += [Span(day, opens, closes if closes > opens else closes + timedelta(days=1)) for day in days]
    return tuple(spans)


def _time(hour: str, minute: str | None, half: str | None) -> timedelta:
    if int(hour) > (12 if half else 24):
        raise ValueError(hour)
    return timedelta(
        hours=int(hour) % 12 + 12 * (half == "pm") if half else int(hour), minutes=int(minute or 0)
    )


def next_opening(hours: tuple[Span, ...], now: datetime) -> datetime | None:
    """None while the team is in, as it always is with no hours. `now` is in the shop's time zone."""
    today = now.replace(hour=0, minute=0, second=0, microsecond=0)
    days = [today + timedelta(days=n) for n in range(-1, 8)]
    spans = [(day + s.opens, day + s.closes) for day in days for s in hours if s.weekday == day.weekday()]
    first = min((opens for opens, closes in spans if closes > now), default=now)
    return first if first > now else None
