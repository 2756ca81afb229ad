"""Counting every call to the model, and holding the day's tokens to their cap."""

from contextlib import suppress
from uuid import UUID

from django.conf import settings
from django.db import Error, connection
from django.db.models import Sum
from django.utils import timezone

from agent.ports import Outage
from agent.understanding.meter import Call, Meter
from chat.desk.aids.models import Spend
from chat.ports.pooled import pooled
from chat.runtime import hooks

NO_CONVERSATION = UUID(int=0)
ADD = """
    INSERT INTO aids_spend AS so_far (day, conversation, calls, tokens, seconds) VALUES (%s, %s, 1, %s, %s)
    ON CONFLICT (day, conversation) DO UPDATE SET calls = so_far.calls + 1,
        tokens = so_far.tokens + EXCLUDED.tokens, seconds = so_far.seconds + EXCLUDED.seconds
"""


class StoredMeter(Meter):
    """With no database, as in the terminal's chat, it counts nothing and stops nothing."""

    def is_spent(self) -> bool:
        with suppress(Outage, Error):
            return bool(cap := settings.STILLHERE_MODEL_DAILY_TOKENS) and pooled(tokens_today)() >= cap
        return False

    def record(self, call: Call) -> None:
        with suppress(Outage, Error):
            pooled(_add)(call)


def tokens_today() -> int:
    return Spend.objects.filter(day=timezone.localdate()).aggregate(all=Sum("tokens", default=0))["all"]


def _add(call: Call) -> None:
    whose = hooks.running.get() or NO_CONVERSATION
    with connection.cursor() as cursor:
        cursor.execute(
            ADD, [timezone.localdate(), whose, call.input_tokens + call.output_tokens, call.seconds]
        )
