"""Today's product starts on a home that the first release wrote, with write_home.py."""

import gzip
import json
import subprocess
from pathlib import Path
from uuid import uuid4

import psycopg
import pytest

from agent.dialogue.replies import CHANGED
from config.home import Home, cache_path
from config.local.binaries import server_programs
from config.local.servers import start_servers
from config.local.supervisor import Supervisor
from tests.client import Customer, Operator
from tests.stack import Stack

FIXTURES = Path(__file__).with_name("fixtures")
ABOUT = json.loads((FIXTURES / "home.json").read_text())
NO_TIME_HAS_PASSED = """
    SELECT format('UPDATE %%I SET %%I = %%2$I + (now() - %%3$L)', table_name, column_name, %s::text)
    FROM information_schema.columns WHERE table_schema = 'public' AND data_type = 'timestamp with time zone'
"""


A_COPY = (
    "INSERT INTO chat_conversation SELECT (json_populate_record(c, %s)).* FROM chat_conversation c LIMIT 1"
)
WITH_THE_TEAM = {
    "waiting": {"id": str(uuid4()), "wants_person_since": "2026-01-01"},
    "open": {"id": str(uuid4()), "taken_over": True},
}


@pytest.fixture
def upgraded(processes, monkeypatch):
    stack = Stack(args=["--no-demo", "--workers", "1"])
    for name, secret in ABOUT["secrets"].items():
        Home(stack.home).keep_secret(name, secret)
    for name in ("DATABASE_URL", "REDIS_URL"):
        monkeypatch.delenv(name)
    with Supervisor(Home(stack.home)) as supervisor:
        url = start_servers(supervisor, cache_path()).database_url
        psql = [server_programs(cache_path()) / "psql", "--no-psqlrc", "--set=ON_ERROR_STOP=1", url]
        dump = gzip.decompress((FIXTURES / "home.sql.gz").read_bytes())
        subprocess.run(psql, input=dump, stdout=subprocess.DEVNULL, check=True)
        with psycopg.connect(url) as database:
            for [statement] in database.execute(NO_TIME_HAS_PASSED, [ABOUT["written"]]).fetchall():
                database.execute(statement)
            for changes in WITH_THE_TEAM.values():
                database.execute(A_COPY, [json.dumps(changes)])
    with stack:
        yield stack


def test_its_cases_go_on_with_its_orders_rules_and_wordings(upgraded):
    ann, bob = (Customer.known(upgraded.url, each["id"], each["headers"]) for each in ABOUT["customers"])
    for customer, each in zip((ann, bob), ABOUT["customers"], strict=True):
        assert customer.bubbles() == [tuple(bubble) for bubble in each["said"]]

    operator = Operator(upgraded.url, ABOUT["operator"])
    assert [operator.status_of(ann), operator.status_of(bob)] == ["open", "resolved"]
    assert all(changes["id"] in operator.listed(status=status) for status, changes in WITH_THE_TEAM.items())
    assert ann.id in operator.listed(q="refund")

    operator.approves(ann)
    ann.waits()
    assert ann.says("what's my name?") == "Your name is Ann."
    assert "Howdy Bob" in bob.says("my name is Bob")
    bob.says("yes")  # 80.00 is within the owner's limit, and above the default

    assert (ann.case["status"], bob.case["status"]) == ("done", "done")
    with psycopg.connect(upgraded.database_url) as database:
        assert database.execute("SELECT amount FROM shop_refund ORDER BY id").fetchall() == [(129,), (80,)]
        carried = database.execute("SELECT en FROM reports_wording WHERE reply = %s", [CHANGED.key])
        assert carried.fetchall() == [("Righto, changed.",)]
