"""Dropping old checkpoints. LangGraph's own `prune` keeps only the latest, which leaves nothing to trace."""

from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import connection, transaction
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast, Left
from django.utils import timezone

from chat.console.analyst.models import Result
from chat.models import Case, Conversation, Input
from chat.upkeep.storage import runs
from chat.upkeep.storage.models import Run
from chat.upkeep.storage.tables import batches, threads_of

CHECKPOINTS_AT_ONCE = 2000

# Ids sort by time, and a subgraph's checkpoints come after that of the step which it runs in. So to cut
# at the graph's own N-th last checkpoint is to keep all that those N need. A graph of one's own may need
# more: the checkpoints that a DeltaChannel is rebuilt from, and the last of a subgraph with its own memory.
OLD = """
    SELECT old.* FROM unnest(%(threads)s::text[]) AS thread, LATERAL (
        SELECT thread_id, checkpoint_ns, checkpoint_id FROM checkpoints c
        WHERE thread_id = thread AND (checkpoint ->> 'ts')::timestamptz < %(before)s AND checkpoint_id < (
            SELECT checkpoint_id FROM checkpoints WHERE thread_id = thread AND checkpoint_ns = ''
            AND coalesce(metadata -> 'counters_since_delta_snapshot', '{}') = '{}'
            ORDER BY checkpoint_id DESC OFFSET %(keep)s - 1 LIMIT 1
        ) AND (checkpoint_ns = '' OR strpos(checkpoint_ns, ':') > 0 OR EXISTS (
            SELECT FROM checkpoints later WHERE later.thread_id = thread
            AND later.checkpoint_ns = c.checkpoint_ns AND later.checkpoint_id > c.checkpoint_id
            AND coalesce(later.metadata -> 'counters_since_delta_snapshot', '{}') = '{}'
        )) LIMIT %(most)s
    ) old LIMIT %(most)s
"""
DROP = f"""
    WITH old AS ({OLD}),
    blobs AS (
        DELETE FROM checkpoint_blobs b USING old
        WHERE (b.thread_id, b.checkpoint_ns, b.channel, b.version)
            = (old.thread_id, old.checkpoint_ns, 'whole', old.checkpoint_id)
    ),
    writes AS (
        DELETE FROM checkpoint_writes w USING old
        WHERE (w.thread_id, w.checkpoint_ns, w.checkpoint_id)
            = (old.thread_id, old.checkpoint_ns, old.checkpoint_id)
    )
    DELETE FROM checkpoints c USING old
    WHERE (c.thread_id, c.checkpoint_ns, c.checkpoint_id)
        = (old.thread_id, old.checkpoint_ns, old.checkpoint_id)
"""


def prune(*, everything: bool = True) -> Run:
    """Otherwise it passes over conversations whose every checkpoint was old at the last run."""
    age = timedelta(days=settings.STILLHERE_PRUNE_DAYS)
    earlier = None if everything else runs.last(Run.Job.PRUNE, ended_at__isnull=False)
    with runs.recorded(Run.Job.PRUNE) as run:
        before, run.counts["checkpoints"] = run.began_at - age, 0
        which = candidates(before)
        if earlier:
            # With a day to spare, for those that were busy then.
            which = which.filter(updated_at__gte=earlier.began_at - age - timedelta(days=1))
        for batch in batches(which):
            dropped = CHECKPOINTS_AT_ONCE
            while dropped == CHECKPOINTS_AT_ONCE:
                dropped = _drop(batch, before)
                run.counts["checkpoints"] += dropped
        run.counts["results"] = _drop_results(before)
    return run


def _drop_results(before: datetime) -> int:
    """The sales analyst's. A key begins with its case's id, and an open case still needs them."""
    open_cases = Case.objects.filter(conversation__staff=True).exclude(current_step="")
    old = Result.objects.filter(created_at__lt=before).alias(case=Left("key", 36))
    return old.exclude(case__in=open_cases.values(text=Cast("pk", TextField()))).delete()[0]


def would_prune() -> int:
    before, total = timezone.now() - timedelta(days=settings.STILLHERE_PRUNE_DAYS), 0
    for batch in batches(candidates(before)):
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT count(*) FROM ({OLD}) old", _arguments(batch, before, None))
            total += cursor.fetchone()[0]
    return total


def candidates(before: datetime) -> QuerySet[Conversation]:
    return Conversation.objects.filter(created_at__lt=before, archive="")


@transaction.atomic
def _drop(conversations: list[UUID], before: datetime) -> int:
    """Only of those with no input waiting. While their rows are locked, none can be accepted."""
    rows = Conversation.objects.filter(pk__in=conversations).select_for_update(no_key=True, skip_locked=True)
    locked = set(rows.values_list("pk", flat=True))
    waiting = Input.objects.filter(conversation__in=locked, state=Input.State.PENDING)
    idle = locked - set(waiting.values_list("conversation", flat=True))
    with connection.cursor() as cursor:
        cursor.execute(DROP, _arguments(list(idle), before, CHECKPOINTS_AT_ONCE))
        return int(cursor.rowcount)


def _arguments(conversations: list[UUID], before: datetime, most: int | None) -> dict[str, Any]:
    threads = threads_of(*conversations, finished_cases_only=True)
    return {"threads": threads, "before": before, "keep": settings.STILLHERE_KEEP_CHECKPOINTS, "most": most}
