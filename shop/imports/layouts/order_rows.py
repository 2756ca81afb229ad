"""What the order layouts share: each row has one item, and may repeat facts about the whole order."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from agent.emails import canonical_email
from shop.catalogue import order_key
from shop.imports.context import Context
from shop.imports.problems import BadRow, Problem, quoted
from shop.imports.records import LineRecord
from shop.imports.row import Row

EMAIL = re.compile(r"(?:[^<>@]*<|mailto:)?([^\s@<>,;]+@[^\s@<>,;]+)>?")


class OrderRow(NamedTuple):
    line: int
    facts: dict[str, Any]
    item: LineRecord


def order_number(row: Row, field: str) -> str:
    number = row.identifier(field, 64)
    if not 0 < len(order_key(number)) <= 64:
        raise row.bad(field, _("is not an order number."))
    return number


def email(row: Row) -> str:
    if not row.has("email"):
        return ""
    if not (match := EMAIL.fullmatch(canonical_email(row.text("email", 254))[:254])):
        raise row.bad("email", _("is not an email address."))
    return match[1]


def arrival(context: Context, sent_on: date) -> date | None:
    """For an export that says when an order left, but never whether it arrived."""
    if (days := context.options.delivery_days) is None:
        context.note(_("Shipped orders, which cannot be returned unless you give the delivery days"))
        return None
    day = sent_on + timedelta(days=days)
    return day if day <= timezone.localdate() else None


def first(rows: Sequence[OrderRow], field: str) -> Any:
    """The first value that is not empty, or else the first row's."""
    return next((value for row in rows if (value := row.facts.get(field))), rows[0].facts.get(field))


def agreed(rows: Sequence[OrderRow], field: str) -> Any:
    """The one value that the rows give. A row may leave it empty."""
    value = first(rows, field)
    for row in rows:
        if (other := row.facts.get(field)) and other != value:
            line = next(earlier.line for earlier in rows if earlier.facts.get(field))
            message = _("%(other)s disagrees with %(value)s on line %(line)s, of the same order.")
            said = message % {"other": quoted(other), "value": quoted(value), "line": line}
            raise BadRow(Problem(said, row.line, field))
    return value


def needed(rows: Sequence[OrderRow], field: str) -> Any:
    if not (value := agreed(rows, field)):
        raise BadRow(Problem(_("a value is needed."), rows[0].line, field))
    return value
