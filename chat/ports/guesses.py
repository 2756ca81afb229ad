from collections import Counter
from collections.abc import Mapping
from datetime import timedelta

from django.db.models.functions import Now

from chat.models import Attempt, digest

REMEMBERED = timedelta(hours=1)


class StoredGuesses:
    def exhausted(self, limits: Mapping[str, int]) -> bool:
        by_digest = {digest(subject): limit for subject, limit in limits.items()}
        recent = Attempt.objects.filter(subject__in=by_digest, at__gt=Now() - REMEMBERED)
        tries = Counter(recent.values_list("subject", flat=True))
        return any(tries[subject] >= limit for subject, limit in by_digest.items())

    def count(self, key: str, subjects: list[str]) -> None:
        attempts = [Attempt(subject=digest(subject), key=key) for subject in subjects]
        Attempt.objects.bulk_create(attempts, ignore_conflicts=True)
