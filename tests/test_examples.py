"""The agents in examples/, as printed, run from the wheel outside the checkout."""

import os
import re
import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from tests.client import Customer, Operator, frames
from tests.config.conftest import installed, wheel  # noqa: F401
from tests.model_server import ModelServer, Reply, calls
from tests.stack import Stack

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture
def running(installed):  # noqa: F811
    def make(example, **env):
        env |= {"PYTHONPATH": str(installed), "STILLHERE_AGENT": "agent.py:graph", "STILLHERE_SHOP": "off"}
        stack = Stack(env, ["--workers", "1"], program=[installed / "bin" / "stillhere"])
        shutil.copy(EXAMPLES / example / "agent.py", stack.folder)
        return stack

    return make


def rows(stack, table):
    with closing(sqlite3.connect(stack.folder / f"{table}.sqlite3")) as books:
        return sorted(row[1:] for row in books.execute(f"SELECT * FROM {table}"))


def test_the_returns_desk_streams_and_refunds_once_after_its_worker_is_killed(running):
    with (
        ModelServer() as model,
        running("returns_desk", **model.environment | {"OPENAI_API_KEY": "k"}) as stack,
    ):
        customer, operator = Customer(stack.url), Operator(stack.url, stack.admin_token)
        model.will(calls(look_up_order={"order": "1042"}), calls(refund={"order": "1042", "amount": 129}))
        assert "needs a decision" in customer.says("my headphones from 1042 are dead")
        model.will(Reply("Never said", stalls=True), Reply("That is refunded now.", pace=0.1))

        with customer.socket() as socket:
            next(frames(socket, "status"))
            operator.approves(customer, args={"order": "1042", "amount": 100})
            assert next(frames(socket, "progress"))["text"] == "Working on it: refund"
            stack._wait_for(lambda: len(model.requests) == 3, "the model to be asked", 60)
            os.kill(stack.pids("worker")[0], signal.SIGKILL)
            assert "That is refunded now.".startswith(next(frames(socket, "draft"))["text"])
        customer.waits()

        assert customer.bubbles()[-1] == ("assistant", "That is refunded now.")
        assert rows(stack, "refunds") == [("1042", 100)]


def test_the_trip_desk_waits_for_two_approvals_with_no_shop_around_it(running):
    with running("trip_desk") as stack:
        customer, operator = Customer(stack.url), Operator(stack.url, stack.admin_token)
        assert customer.says("I need a holiday") == "Where would you like to go?"
        customer.says("Kyoto")

        for approval in operator.pending(customer):
            decision = "approve" if approval["data"]["review"]["value"]["book"] == "hotel" else "reject"
            operator.http.post(f"/approvals/{approval['id']}/decision", json={"decision": decision})
        customer.waits()

        assert customer.bubbles()[-1][1] == "Kyoto: We could not book the flight. Your hotel is booked."
        assert rows(stack, "bookings") == [("hotel", "Kyoto")]
        with httpx.Client(base_url=stack.url, trust_env=False, follow_redirects=True, timeout=60) as browser:
            browser.get("/admin/login/")
            form = {"username": "admin", "password": stack.admin_password}
            home = browser.post(
                "/admin/login/", data=form | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
            )
            links = set(re.findall(r'href="(/admin/[\w/]+)"', home.text))
            assert "/admin/chat/approval/" in links and not [link for link in links if "/shop/" in link]
            assert {browser.get(link).status_code for link in links - {"/admin/logout/"}} == {200}
            assert browser.get("/demo/orders").status_code == 404

        stack.stop()
        (stack.folder / "agent.py").write_text("graph = 1 / 0")
        [line] = stack.run("up", "--port", stack.port, check=False).stderr.splitlines()
        assert "STILLHERE_AGENT=agent.py:graph: ZeroDivisionError" in line and "agent.py:1" in line
