"""Whatever the jobs do meanwhile, and wherever they are killed, a conversation ends as it would have."""

import random
import re
from itertools import count

import pytest
from django import db

from chat.models import Conversation
from chat.models.secrets import digest_key
from chat.runtime import checkpoints
from chat.upkeep.storage import backup_file
from tests.chat.in_process import Customer, refunds
from tests.chat.upkeep.storage.conftest import EVERYTHING_IS_OLD
from tests.chat.upkeep.storage.looking import attach, checkpoints_in, run, stored_files
from tests.chat.web.attachments.samples import PDF
from tests.shop.records import an_order, store

APPROVE = None
SCRIPTS = [
    [
        "my name is Ada",
        "refund order {n}",
        "{n}@example.com",
        "it broke",
        "yes",
        "hi",
        APPROVE,
        "what's my name?",
    ],
    ["where is order {n}? {n}@example.com", "I want a refund", "{n}", "too big", "no", "where is {n}?"],
    ["订单{n}退款，东西坏了，邮箱{n}@example.com", "确认", APPROVE, "我的退款到哪了？", "{n}"],
]
NUMBERS = count(60001)


def restart():
    db.connection.close()
    checkpoints.pool().close()
    checkpoints._pool.cache_clear()
    digest_key.cache_clear()


def tell(operator, chance, jobs):
    """Every script at once, a line at a time."""
    numbers = [str(next(NUMBERS)) for _ in SCRIPTS]
    store([an_order(n, email=f"{n}@example.com") for n in numbers])
    tellers = [(Customer(), n, list(script)) for n, script in zip(numbers, SCRIPTS, strict=True)]
    while unfinished := [teller for teller in tellers if teller[2]]:
        customer, number, lines = chance.choice(unfinished)
        line = lines.pop(0)
        operator.approves(customer) if line is APPROVE else customer.sends(line.format(n=number))
        for step in chance.sample(
            [customer.waits, *chance.sample(jobs, min(len(jobs), 2))], 1 + min(len(jobs), 2)
        ):
            step()
    return [
        re.sub(
            r"R\d+",
            "R",
            str([customer.bubbles(), [paid for paid in refunds() if paid[0] == n]]).replace(n, "N"),
        )
        for customer, n, _ in tellers
    ]


@pytest.mark.parametrize("seed", range(2))
def test_turns_decisions_jobs_and_restarts_in_any_order(operator, seed):
    done = []
    jobs = [restart, *(lambda job=job: done.append(run(job)) for job in ("prune", "archive", "rotate_keys"))]

    undisturbed = tell(operator, random.Random(seed), [])

    assert tell(operator, random.Random(seed), jobs) == undisturbed
    assert re.search("Dropped [1-9]", str(done)) and len(re.findall("Archived [1-9]", str(done))) > 1


@pytest.mark.parametrize("job", ["prune", "archive", "rotate_keys", "backup", "erase_customer"])
def test_a_job_that_is_killed_at_any_point_loses_nothing_and_can_be_run_again(
    customer, mortals, settings, tmp_path, job
):
    upload = attach(customer)
    customer.requests_refund("1044")
    events, overrides = customer.events(), EVERYTHING_IS_OLD | {"MEDIA_ROOT": str(settings.MEDIA_ROOT)}
    command = [
        job,
        *{"backup": [str(tmp_path / "backups")], "erase_customer": ["ann@example.com"]}.get(job, []),
    ]
    stride = 7 if job in ("rotate_keys", "backup", "erase_customer") else 1  # most of theirs are alike

    for point in count(0, stride):
        if mortals.run(command, point, overrides) is None or Conversation.objects.get().erased:
            break
        assert (customer.events(), customer.http.get(upload).content) == (events, PDF)

    assert point > 5
    if job == "erase_customer":
        run("archive")  # any job clears the litter
        assert (stored_files(), checkpoints_in(f"chat-{customer.id}")) == ([], 0)
        return
    assert "R" in customer.says("Where is my refund?", "1044")
    for file in tmp_path.glob("backups/*.backup"):
        with file.open("rb") as opened:
            backup_file.verify(opened)
    run("archive")
    assert len(stored_files()) == 2
