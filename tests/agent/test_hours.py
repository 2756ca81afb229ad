from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from agent.hours import next_opening, read_hours


def at(day, hour, minute=0):
    """The 2nd is a Monday, and the clocks go forward on the 29th."""
    return datetime(2026, 3, day, hour, minute, tzinfo=ZoneInfo("Europe/Berlin"))


@pytest.mark.parametrize(
    ("hours", "now", "opens"),
    [
        ("", at(2, 3), None),
        ("Mon-Fri 9:00-17:30", at(2, 17, 29), None),
        ("Mon-Fri 9:00-17:30", at(6, 17, 30), at(9, 9)),
        ("Monday - Friday: 9-5", at(2, 18), at(3, 9)),
        ("mon-fri 9am-12pm, 1pm-6pm; Sat 10–14", at(3, 12, 30), at(3, 13)),
        ("Sat-Mon 22:00-06:00", at(3, 5), None),
        ("Mon 9-17", at(23, 18), at(30, 9)),
    ],
)
def test_when_the_team_is_next_in(hours, now, opens):
    assert next_opening(read_hours(hours), now) == opens


@pytest.mark.parametrize("hours", ["weekdays 9-17", "Mon 9-25", "Mon", "Mon 9:70-17"])
def test_what_cannot_be_read_is_refused(hours):
    with pytest.raises(ValueError):
        read_hours(hours)
