"""P1 to P3: a real process is killed, or frozen, on both sides of every write of a refund."""

import re
import signal
from itertools import count

from chat.models import Approval, Claim, Effect
from chat.runtime import locks, sweeper
from tests.chat.in_process import Customer, refunds
from tests.shop.records import a_line, an_order, store
from tests.waiting import wait_for

APPROVE = None
SCRIPT = [
    "I want a refund",
    "{order}",
    "{order}@example.com",
    "the lamp",
    "it arrived broken",
    "yes",
    APPROVE,
]
REPAIRS = [
    "refund the mug from order {order}, it is broken. {order}@example.com",
    "yes, but only the lamp",
    "yes",
    "cancel my refund request",
]


class Story:
    numbers = count(70001)

    def __init__(self, operator, script):
        self.operator, self.script, self.order = operator, script, str(next(self.numbers))
        lines = [a_line("Mug", "12.00"), a_line("Lamp", "129.00")]
        store([an_order(self.order, email=f"{self.order}@example.com", lines=lines)])
        self.customer = Customer()

    def tell(self, disturb=lambda turn, customer: None):
        for turn, line in enumerate(self.script):
            if line is APPROVE:
                self.operator.approves(self.customer)
            else:
                self.customer.sends(line.format(order=self.order))
            disturb(turn, self.customer)
            self.customer.waits()
        return self.outcome()

    def outcome(self):
        """All that anyone can see, less the ids that differ from one telling to the next."""
        key = self.customer.key
        events = [
            (e["seq"], e["type"], e["author"], e["text"], e["data"].get("status"))
            for e in self.customer.events()
        ]
        seen = {
            "events": events,
            "cases": [
                (case["status"], case["completed_steps"]) for case in self.customer.standing()["cases"]
            ],
            "refunds": [amount for order, amount in refunds() if order == self.order],
            "effects": list(Effect.objects.filter(conversation=key).values_list("status", flat=True)),
            "approvals": list(Approval.objects.filter(conversation=key).values_list("status", flat=True)),
            "claims": Claim.objects.filter(conversation=key).count(),
        }
        return {name: re.sub(r"R\d+", "R", str(part).replace(self.order, "N")) for name, part in seen.items()}


def strike_everywhere(operator, script, strike):
    """Telling n is struck at the n-th point of each of its turns, until no turn has that many."""
    undisturbed = Story(operator, script).tell()
    struck, exhausted = [], set()
    for point in count():

        def disturb(turn, customer, point=point):
            if turn not in exhausted:
                where = strike(customer, point)
                struck.append(where) if where is not None else exhausted.add(turn)

        assert Story(operator, script).tell(disturb) == undisturbed, f"at point {point}: {struck[-7:]}"
        if len(exhausted) == len(script):
            break
    return undisturbed, struck


def test_a_refund_killed_at_every_point_ends_as_if_undisturbed(mortals, operator):
    def kill(customer, point):
        return mortals.advance(customer.id, point, signal.SIGKILL, sides=("before", "after"))

    undisturbed, struck = strike_everywhere(operator, SCRIPT, kill)

    assert undisturbed["refunds"] == "['129.00']"
    assert {"before BuiltinShop.apply", "after BuiltinShop.apply", "before publish"} <= set(struck)
    assert struck.count("after EncryptedSaver.put") > 20


def test_a_correction_and_a_withdrawal_killed_at_every_point_end_as_if_undisturbed(mortals, operator):
    def kill(customer, point):
        return mortals.advance(customer.id, point, signal.SIGKILL)

    undisturbed, struck = strike_everywhere(operator, REPAIRS, kill)

    assert (undisturbed["approvals"], undisturbed["refunds"], undisturbed["claims"]) == (
        "['withdrawn']",
        "[]",
        "0",
    )
    assert "before StoredLedger.release" in struck


def test_a_worker_frozen_at_every_point_changes_nothing_when_it_wakes(mortals, operator, monkeypatch):
    monkeypatch.setattr(locks, "SILENCE_SECONDS", 0)

    def freeze(customer, point):
        where = mortals.advance(customer.id, point, signal.SIGSTOP)
        if where is not None:
            assert locks.lock_key(customer.key) in locks.held_keys()
            wait_for(lambda: sweeper.sweep() or not locks.held_keys(), "the sweeper to free the lock")
            customer.waits()
            mortals.wake()
        return where

    script = ["refund the lamp from order {order}, it is broken. {order}@example.com", "yes", APPROVE]
    undisturbed, struck = strike_everywhere(operator, script, freeze)

    assert undisturbed["refunds"] == "['129.00']"
    assert {"before BuiltinShop.apply", "before StoredLedger.reserve", "before publish"} <= set(struck)
