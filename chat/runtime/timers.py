"""Firing cases' timers. They are columns of a case's row, and one that is due becomes an input."""

from django.db import transaction
from django.db.models.functions import Now

from chat.models import Case
from chat.runtime import inbox

BATCH = 100


def fire_due() -> None:
    for name in ("expire", "remind"):
        column = f"{name}_at"
        due = Case.objects.filter(**{f"{column}__lte": Now()}, conversation__taken_over=False)
        for case in due.defer("details").order_by(column)[:BATCH]:
            at = getattr(case, column)
            with transaction.atomic():
                key = f"{name}:{case.id}:{at.timestamp()}"
                inbox.accept_for_case(case, key, "timer", name=name, question=case.question)
                # Unless the case has moved meanwhile, and set new ones.
                Case.objects.filter(pk=case.pk, **{column: at}).update(**{"remind_at": None, column: None})
