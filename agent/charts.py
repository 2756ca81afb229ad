"""A chart as plain data, for a page to draw."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, Literal, NamedTuple

MAX_AXIS_LABELS = 5


class Point(NamedTuple):
    label: Any
    value: Decimal | float
    shown: Any  # the value in words


def chart(title: Any, kind: Literal["bars", "columns"], points: Sequence[Point]) -> dict[str, Any]:
    tallest = max(points, key=lambda point: abs(float(point.value)), default=None)
    full, every = abs(float(tallest.value)) if tallest else 0, -(-len(points) // MAX_AXIS_LABELS)
    return {
        "title": title,
        "kind": kind,
        "most": tallest.shown if tallest else "",
        "points": [
            {
                "label": point.label,
                "shown": point.shown,
                "size": f"{100 * abs(float(point.value)) / full if full else 0:.1f}",
                "negative": point.value < 0,
                "on_axis": n % every == 0,
            }
            for n, point in enumerate(points)
        ],
    }
