"""Our record of each effect on the store, and of what it leaves for staff."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from pydantic import TypeAdapter

from agent.ports.shop import Order, Settlement, Unsupported
from shop.backends.builtin.shop import ANSWER
from shop.backends.draft import Draft
from shop.catalogue import order_key
from shop.signals import refund_paid
from shop.stores.models import Attempt, Listing, Task
from shop.stores.platform import Outcome, Plan, Platform

PLAN = TypeAdapter(Plan)


def earlier(key: str) -> tuple[Plan | None, Settlement | None]:
    if (attempt := Attempt.objects.filter(key=key).first()) is None:
        return None, None
    if attempt.answer is None and Task.objects.filter(key=key).exists():
        raise Unsupported
    return PLAN.validate_python(attempt.plan), attempt.answer and ANSWER.validate_python(attempt.answer)


def begin(plan: Plan, order: Order) -> None:
    attempt = Attempt(key=plan.key, order=order_key(order["id"]), plan=PLAN.dump_python(plan, mode="json"))
    Attempt.objects.bulk_create(
        [attempt], update_conflicts=True, unique_fields=["key"], update_fields=["plan"]
    )


@transaction.atomic
def finish(plan: Plan, order: Order, outcome: Outcome) -> Settlement:
    answer = Settlement(refund=outcome.refund, due=plan.due)
    is_unpaid = outcome.refund is not None and outcome.refund["status"] != "paid"
    stored = ANSWER.dump_python(answer, mode="json")
    Attempt.objects.filter(key=plan.key).update(answer=stored, is_unpaid=is_unpaid)
    if outcome.task:
        leave_to_staff(plan, order, outcome.task, outcome.why)
    return answer


def leave_to_staff(plan: Plan, order: Order, kind: str, why: str) -> None:
    task = {"order": order["id"], "url": order["staff_url"], "kind": kind, "details": plan.details}
    Task.objects.get_or_create(key=plan.key, defaults=task | {"why": why[:500]})


def in_words(plan: Plan, order: Order, draft: Draft) -> str:
    """As in "2 × Shirt [M] → L; −5.00 USD"."""
    lines = {line["id"]: f"{line['name']} [{line['sku']}]" for line in order["lines"]}
    skus = dict(Listing.objects.filter(pk__in=[s.variant for s in plan.swaps]).values_list("pk", "sku"))
    parts = [f"{units['quantity']} × {lines[units['id']]}" for units in plan.units]
    parts += [f"{swap.quantity} × {lines[swap.line]} → {skus.get(swap.variant)}" for swap in plan.swaps]
    parts += [f"{sign}{n} {order['currency']}" for sign, n in (("−", draft.refund), ("+", draft.due)) if n]
    return "; ".join(parts)


def watch_refunds(platform: Platform) -> int:
    """Tells customers of those that the store has now paid. Returns how many are still unpaid."""
    for attempt in Attempt.objects.filter(is_unpaid=True).order_by("at"):
        if raw := platform.find(attempt.order):
            plan = PLAN.validate_python(attempt.plan)
            outcome = platform.outcome(raw, plan)
            if outcome.refund and outcome.refund["status"] == "paid":
                _note_paid(attempt.key)
            elif outcome.task:
                leave_to_staff(plan, platform.as_order(raw)[0], outcome.task, outcome.why)
    return Attempt.objects.filter(is_unpaid=True).count()


@transaction.atomic
def mark_done(task: Task, operator: User) -> bool:
    if not Task.objects.filter(pk=task.pk, done_at=None).update(done_at=timezone.now(), done_by=operator):
        return False
    if task.kind == Task.Kind.PAY:
        _note_paid(task.key)
    return True


@transaction.atomic
def _note_paid(key: str) -> None:
    if Attempt.objects.filter(key=key, is_unpaid=True).update(is_unpaid=False):
        Task.objects.filter(key=key, done_at=None).update(done_at=timezone.now())
        refund = ANSWER.validate_python(Attempt.objects.get(key=key).answer)["refund"]
        refund_paid.send(Attempt, key=key, refund={**(refund or {}), "status": "paid"})
