import json
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.contrib.contenttypes.models import ContentType
from django.db import connection

from chat.models import Input
from chat.models.secrets import digest_key
from chat.runtime.flows import flows
from chat.upkeep import processes, versions
from chat.upkeep.storage import backups
from config.local.product import STILLHERE
from shop.credit.models import CreditLine
from tests import client
from tests.chat import in_process, mortal
from tests.chat.applicant import ANSWERS, Applicant, Applying
from tests.chat.paused import places
from tests.faults import stalled_shop
from tests.waiting import wait_for

FIXTURES = sorted(Path(__file__).with_name("fixtures").glob("*.json"))
THREE_WEEKS_PASS = """
    SELECT format('UPDATE %I SET %I = %2$I - interval %3$L', table_name, column_name, '21 days')
    FROM information_schema.columns WHERE table_schema = 'public' AND data_type = 'timestamp with time zone'
"""


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_cases_that_a_release_left_paused_are_finished(fixture, database, settings, tmp_path):
    about = json.loads(fixture.read_text())
    settings.STILLHERE_KEY_FILE, settings.STILLHERE_KEYS, settings.MEDIA_ROOT = None, about["keys"], tmp_path
    settings.STILLHERE_RETURN_DAYS = 100_000
    with fixture.with_suffix(".backup").open("rb") as file:
        backups.restore(file)
    digest_key.cache_clear()
    ContentType.objects.clear_cache()
    if fixture == FIXTURES[-1]:
        waiting = {key for key, flow in flows().versions.items() if not flow.for_staff}
        assert set(versions.in_use()) == waiting, "A new version needs a new fixture: see write.py"
    operator = client.Operator(in_process.URL, about["operator"], in_process.transport())

    for each in about["customers"]:
        customer = Applicant.known(in_process.URL, each["id"], each["headers"], in_process.transport())
        assert places.goes_on(customer, each["order"], operator).case["status"] == "done", customer.bubbles()


@contextmanager
def running(role):
    with subprocess.Popen([*STILLHERE, role], env=mortal.environment()) as process:
        try:
            wait_for(lambda: processes.processes(role), f"the {role}")
            yield process
        finally:
            process.kill()


class Returning(Applying, client.Customer):
    """Real processes answer them."""


@pytest.mark.usefixtures("processes")
def test_applications_wait_three_weeks_and_a_deploy_and_a_worker_told_to_stop_ends_its_turn(deploy, operator):
    deploy(places.CREDIT_MODULES[0])
    stops = [*ANSWERS, "materials/ask_document", "materials/review"]
    paused = [Applicant().goes_as_far_as(stop) for stop in stops]
    with connection.cursor() as cursor:
        cursor.execute(THREE_WEEKS_PASS)
        cursor.execute(";".join(statement for (statement,) in cursor.fetchall()))
    reminded = Input.objects.filter(kind="timer", state="done")

    with running("worker") as worker, running("scheduler"):
        wait_for(lambda: reminded.count() == len(stops) - 1, "the reminders")
        old = [Returning.known(each.url, each.id, each.headers, in_process.transport()) for each in paused]
        new = Returning(in_process.URL, in_process.transport(), identity=Applicant().identity)
        new.says("I want to pay in instalments")
        ends = [places.goes_on(each, "", operator).case for each in [*old, new]]

        assert [(case["version"], case["status"]) for case in ends] == [(1, "done")] * len(stops) + [
            (2, "done")
        ]
        assert (old[0].documents_sent, new.documents_sent, CreditLine.objects.count()) == (2, 3, len(ends))

        with stalled_shop(mortal.environment()["DATABASE_URL"]) as worker_of:
            new.sends("Where is order 1042?")
            assert worker_of(new.id) == worker.pid
            worker.send_signal(signal.SIGTERM)
        assert worker.wait(60) == 0
    assert Input.objects.values_list("state", "attempts").latest("pk") == ("done", 1)
