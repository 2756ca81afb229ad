"""Leases, by which the scheduler hands a row of work to one task at a time.

The scheduler grants one and queues a task that names it. If the task is lost, the lease runs out and is
granted again. If it is doubled, only one copy can claim the lease.
"""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any, TypeVar
from uuid import UUID, uuid4

from django.db.models import Model, QuerySet
from django.db.models.functions import Now

M = TypeVar("M", bound=Model)
Lease = tuple[int, str]  # a row's key, and the lease's name


@dataclass(frozen=True)
class Leases:
    """The leases of one table, which has a column `lease` and another for when it ends."""

    until: str
    length: timedelta  # longer than any attempt

    def held(self, rows: QuerySet[M]) -> QuerySet[M]:
        return rows.filter(lease__isnull=False, **{f"{self.until}__gt": Now()})

    def free(self, rows: QuerySet[M]) -> QuerySet[M]:
        return rows.exclude(**{f"{self.until}__gt": Now()})

    def grant(self, rows: QuerySet[Any], chosen: list[tuple[int, UUID | None]]) -> list[Lease]:
        """Those of the chosen rows that are still free. Each is given with the lease that it last had."""
        # A lease that ran out keeps its name, so that a task which is only slow to start is still good.
        named = [(pk, str(lease or uuid4())) for pk, lease in chosen]
        return [(pk, name) for pk, name in named if self._hold(self.free(rows).filter(pk=pk), name)]

    def claim(self, rows: QuerySet[Any], pk: int, lease: str) -> str | None:
        """The lease's new name, or None for a task that is late or doubled."""
        mine = str(uuid4())
        return mine if self._hold(rows.filter(pk=pk, lease=lease), mine) else None

    def _hold(self, row: QuerySet[Any], name: str) -> int:
        return row.update(lease=name, **{self.until: Now() + self.length})
