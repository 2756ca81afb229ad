"""Which versions of which flows have open cases, and whether this code can still finish them."""

from collections.abc import Iterator
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.db.models import Count, QuerySet

from agent.flows import Flows
from agent.inputs import GRAPHS_FLOW
from chat.models import Case

NAMED_CASES = 20


class StrandedCases(NamedTuple):
    why: str
    cases: list[str]  # the oldest
    total: int


def open_cases() -> QuerySet[Case]:
    return Case.objects.exclude(current_step="")


def in_use() -> dict[tuple[str, int], int]:
    rows = open_cases().values_list("flow", "version").annotate(Count("pk")).order_by("flow", "version")
    return {(flow, version): count for flow, version, count in rows}


def stranded(flows: Flows) -> Iterator[StrandedCases]:
    """It reads only columns that every release has, so that it can run before the database is migrated."""
    if Case._meta.db_table not in connection.introspection.table_names():
        return
    columns = ["flow", "version", "current_step", "state_fields"]
    for *values, total in open_cases().values_list(*columns).annotate(Count("pk")).order_by(*columns):
        place = dict(zip(columns, values, strict=True))
        if why := what_is_gone(flows, **place):
            ids = open_cases().filter(**place).order_by("created_at").values_list("pk", flat=True)
            yield StrandedCases(why, [str(pk) for pk in ids[:NAMED_CASES]], total)


def what_is_gone(flows: Flows, flow: str, version: int, current_step: str, state_fields: list[str]) -> str:
    installed = flows.versions.get((flow, version))
    if flow == GRAPHS_FLOW and installed is None:
        return "" if settings.STILLHERE_AGENT else "STILLHERE_AGENT names no graph"
    if installed is None:
        return f"version {version} of {flow} is not installed"
    if current_step not in installed.steps:
        return f"version {version} of {flow} no longer has the step {current_step}"
    gone = sorted(set(state_fields) - installed.state_fields)
    return f"version {version} of {flow} no longer has the state {', '.join(gone)}" if gone else ""
