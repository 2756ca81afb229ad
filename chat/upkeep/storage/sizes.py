"""What takes the room."""

from collections import Counter
from typing import Any

from django.db import connection
from django.db.models import Sum
from django.utils.translation import gettext_lazy as _

from chat.models import Conversation
from chat.upkeep.storage.tables import threads_of
from chat.web.attachments.models import Attachment

LONGEST, SHOWN = 20, 10
KINDS = {  # by how their tables' names begin
    "checkpoint": _("Checkpoints"),
    "chat_event": _("Transcripts"),
    "chat_input": _("Turns"),
    "store": _("Long-term memory"),
    "chat_": _("Conversations, cases and the ledger"),
    "shop_": _("Orders and products"),
    "knowledge_": _("Articles"),
    "": _("Other tables"),
}


def by_kind() -> list[tuple[Any, int]]:
    """Bytes, with indexes."""
    sizes: Counter[Any] = Counter()
    with connection.cursor() as cursor:
        cursor.execute("SELECT relname, pg_total_relation_size(relid) FROM pg_stat_user_tables")
        for table, size in cursor:
            sizes[next(kind for start, kind in KINDS.items() if table.startswith(start))] += size
    sizes[_("Uploaded files")] = Attachment.objects.aggregate(size=Sum("size", default=0))["size"]
    return sizes.most_common()


def largest_threads() -> list[dict[str, Any]]:
    """Those of the longest conversations, since to measure every thread is to read every checkpoint."""
    longest = list(
        Conversation.objects.filter(archive="").order_by("-last_seq").values_list("pk", flat=True)[:LONGEST]
    )
    with connection.cursor() as cursor:
        cursor.execute(
            """SELECT thread_id, count(*), sum(octet_length(blob)) FROM checkpoint_blobs
            WHERE thread_id = ANY(%s) GROUP BY 1 ORDER BY 3 DESC LIMIT %s""",
            [threads_of(*longest), SHOWN],
        )
        return [
            {"id": name, "key": name.partition("-")[2], "checkpoints": count, "size": size}
            | {"page": "admin:trace_case" if name.startswith("wf-") else "admin:trace_conversation"}
            for name, count, size in cursor
        ]
