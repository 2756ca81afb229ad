"""Staff record what they did outside the shop. Each mark is a conditional UPDATE, so the first one wins."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from shop.backends import rules
from shop.backends.builtin.drafts import keep_lines, open_draft
from shop.backends.builtin.records import as_refund
from shop.models import Charge, Exchange, Order, Refund
from shop.signals import refund_paid


@transaction.atomic
def mark_paid(refund: Refund, operator: User) -> bool:
    if not Refund.objects.filter(pk=refund.pk, paid_at=None).update(paid_at=timezone.now(), paid_by=operator):
        return False
    refund.refresh_from_db()
    refund_paid.send(Refund, key=refund.key, refund=as_refund(refund))
    return True


@transaction.atomic
def mark_collected(charge: Charge, operator: User) -> bool:
    order = Order.objects.select_for_update().get(pk=charge.order_id)
    standing = Charge.objects.filter(pk=charge.pk, collected_at=None, dropped_at=None)
    if not standing.update(collected_at=timezone.now(), collected_by=operator):
        return False
    if charge.cause == Charge.Cause.CHANGE:
        draft = open_draft(order)
        rules.collect(draft)
        keep_lines(order, draft)
    return True


def mark_sent(exchange: Exchange, operator: User) -> bool:
    unsent = Exchange.objects.filter(pk=exchange.pk, sent_at=None)
    return bool(unsent.update(sent_at=timezone.now(), sent_by=operator))
