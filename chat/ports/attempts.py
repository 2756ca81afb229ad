from collections.abc import Mapping
from datetime import timedelta

from chat.models import Attempt, digest, sql

REMEMBERED = timedelta(hours=1)
TRIES = "SELECT subject, count(*) FROM chat_attempt WHERE subject = ANY(%s) AND at > now() - %s GROUP BY 1"


class StoredAttempts:
    """Counts tries at a secret, by digests of what was tried."""

    def exhausted(self, limits: Mapping[str, int]) -> bool:
        by_digest = {digest(subject): limit for subject, limit in limits.items()}
        return any(
            tries >= by_digest[subject] for subject, tries in sql.run(TRIES, [[*by_digest], REMEMBERED])
        )

    def count(self, key: str, subjects: list[str]) -> None:
        attempts = [Attempt(subject=digest(subject), key=key) for subject in subjects]
        Attempt.objects.bulk_create(attempts, ignore_conflicts=True)
