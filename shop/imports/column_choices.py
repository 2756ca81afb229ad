"""What the owner said about which column is which, now or at an earlier import."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from shop.imports.layout import Layout
from shop.imports.models import ColumnChoice
from shop.imports.options import Options
from shop.imports.problems import Problem, Rejected
from shop.imports.table import Table

MOST_REMEMBERED = 20  # of each kind


def layouts_to_try(kind: str, layouts: Sequence[Layout], options: Options) -> list[Layout]:
    """A remembered choice fits only a file that has every heading in it."""
    if not options.layout and not options.columns:
        choices = ColumnChoice.objects.filter(kind=kind).order_by("-pk")
        chosen = [_chosen(one, c.headings) for c in choices for one in layouts if one.key == c.layout]
        return [*chosen, *layouts]
    fitting = [
        _chosen(layout, options.columns) if options.layout else layout.with_headings(options.columns)
        for layout in layouts
        if options.layout in ("", layout.key) and set(options.columns) <= {c.name for c in layout.columns}
    ]
    if not fitting:
        plain = next(layout for layout in layouts if layout.key == "plain")
        message = _("These are not all fields of one layout: %(given)s. The plain ones are: %(fields)s.")
        names = {"given": ", ".join(options.columns), "fields": ", ".join(c.name for c in plain.columns)}
        raise Rejected(Problem(message % names, option="columns"))
    return fitting


def _chosen(layout: Layout, headings: dict[str, str]) -> Layout:
    return replace(layout.with_headings(headings), claims=None)


def remember(kind: str, table: Table, options: Options) -> None:
    """With the columns that were recognised too, so that it fits no unlike file."""
    if not options.layout and not options.columns:
        return
    headings = options.columns | {field: table.headings[i] for field, i in table.header.positions.items()}
    ColumnChoice.objects.create(kind=kind, layout=table.layout.key, headings=headings)
    kept = ColumnChoice.objects.filter(kind=kind).order_by("-pk")[:MOST_REMEMBERED]
    ColumnChoice.objects.filter(kind=kind).exclude(pk__in=kept.values("pk")).delete()
