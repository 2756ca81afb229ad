from datetime import timedelta

from django.db.models import F

from chat.models import Input
from chat.runtime import checkpoints, locks, sweeper
from chat.runtime.checkpoints import EncryptedSaver
from chat.runtime.valkey import valkey
from tests.chat.in_process import Customer


def lose_the_wake_ups():
    valkey().flushdb()
    Input.objects.update(due_at=F("due_at") - timedelta(seconds=1))


def test_lost_wake_ups_are_sent_again_but_a_slow_queue_is_not_flooded(database):
    for customer in [Customer(), Customer(), Customer()]:
        customer.sends("hello")
        customer.sends("anyone there?")
    lose_the_wake_ups()

    for _ in range(5):
        sweeper.sweep()

    assert valkey().llen("stillhere") == 3


def test_a_conversation_with_a_live_owner_is_left_alone(customer):
    customer.sends("hello")
    lose_the_wake_ups()

    with checkpoints.pool().connection() as conn, locks.own(customer.key, conn, EncryptedSaver(conn).lock):
        sweeper.sweep()
        assert sweeper.unowned() == []
    assert sweeper.unowned() == [customer.key]
