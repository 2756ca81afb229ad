"""The ledger of effects and claims, by which an effect happens once."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from decimal import Decimal
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, QuerySet, Sum
from django.db.models.functions import Now

from agent.ports import Outage, ledger
from agent.ports.shop import Refused
from chat.models import Claim, Effect, Input, digest

T = TypeVar("T")


class Overtaken(Outage):
    """This worker was frozen or cut off, and another has finished its input."""


class StoredLedger:
    """The ledger, for one turn."""

    def __init__(self, turn: Input) -> None:
        self.turn = turn

    def reserve(self, case: str, claims: Sequence[ledger.Claim]) -> bool:
        # In one order everywhere, so that two cases cannot deadlock.
        by_subject = dict(sorted((digest(claim.on), claim) for claim in claims))
        with self._unless_overtaken(), connection.cursor() as cursor:
            for subject, claim in by_subject.items():
                cursor.execute("SELECT pg_advisory_xact_lock(hashtext('claim'), hashtext(%s))", [subject])
                others = _counting(claim.until_done).filter(subject=subject).exclude(case_id=case)
                if claim.days:
                    others = others.filter(at__gt=Now() - timedelta(days=claim.days))
                if others.aggregate(sum=Sum("amount", default=0))["sum"] + claim.amount > claim.limit:
                    return False
            Claim.objects.filter(case_id=case, subject__in=by_subject).delete()
            Claim.objects.bulk_create(
                Claim(
                    conversation_id=self.turn.conversation_id,
                    case_id=case,
                    subject=subject,
                    amount=claim.amount,
                )
                for subject, claim in by_subject.items()
            )
        return True

    def claimed(self, subjects: Sequence[str], *, until_done: bool = False) -> dict[str, Decimal]:
        claims = _counting(until_done).filter(subject__in=map(digest, subjects))
        sums = dict(claims.values_list("subject").annotate(Sum("amount")))
        return {subject: sums.get(digest(subject), Decimal(0)) for subject in subjects}

    def release(self, case: str) -> None:
        with self._unless_overtaken():
            Claim.objects.filter(case_id=case).delete()

    def once(self, case: str, name: str, facts: dict[str, Any], act: Callable[[str], T]) -> T:
        key = ledger.effect_key(case, name)
        defaults = {
            "conversation_id": self.turn.conversation_id,
            "case_id": case,
            "name": name,
            "facts": facts,
        }
        with self._unless_overtaken():
            effect, _ = Effect.objects.get_or_create(key=key, defaults=defaults)
        if effect.status == Effect.Status.REFUSED:
            raise Refused(effect.answer)
        if effect.status == Effect.Status.ASKED:
            connection.close()  # a remote shop may take its time
            try:
                effect.answer = act(key)
            except Refused as refusal:
                self._settle(key, Effect.Status.REFUSED, refusal.reason)
                raise
            self._settle(key, Effect.Status.DONE, effect.answer)
        answer: T = effect.answer
        return answer

    def _settle(self, key: str, status: Effect.Status, answer: object) -> None:
        Effect.objects.filter(key=key).exclude(status=Effect.Status.DONE).update(status=status, answer=answer)

    @contextmanager
    def _unless_overtaken(self) -> Iterator[None]:
        """These writes are not on the lock's connection, so a worker that wakes late could make them."""
        with transaction.atomic():
            if (
                not Input.objects.select_for_update()
                .filter(pk=self.turn.pk, state=Input.State.PENDING)
                .exists()
            ):
                raise Overtaken
            yield


def _counting(until_done: bool) -> QuerySet[Claim]:
    done = Effect.objects.filter(case_id=OuterRef("case_id"), status=Effect.Status.DONE)
    return Claim.objects.exclude(Exists(done)) if until_done else Claim.objects.all()
