import json
from io import StringIO
from uuid import uuid4

import psycopg
import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.urls import reverse

from chat.console.trace import timeline
from chat.runtime import checkpoints
from chat.runtime.checkpoints import EncryptedSaver
from tests.chat.console.trace.conftest import Supervisor


def run(*command):
    call_command(*map(str, command), stdout=(output := StringIO()))
    return output.getvalue()


def database_contents():
    with connection.cursor() as cursor:
        return {
            table: cursor.execute(f'SELECT t::text FROM "{table}" t ORDER BY 1').fetchall()
            for table in connection.introspection.table_names()
            if "token" not in table  # an API token may note its last use
        }


def test_a_replay_of_a_paid_refund_goes_the_same_way_and_changes_no_row(customer, supervisor):
    customer.requests_refund()
    supervisor.approves(customer)
    customer.waits()
    case, before = f"/cases/{customer.case['id']}", database_contents()

    def replay(subject, node, **state):
        body = {"checkpoint": supervisor.step(customer, node)["checkpoint"], "state": state}
        return supervisor.http.post(f"{subject}/replay", json=body)

    whole = replay(f"/conversations/{customer.id}", "understand").json()
    same = replay(case, "check_order").json()
    cheaper = replay(case, "confirm", amount="20.00").json()

    assert [row for row in whole["rows"] + same["rows"] if not row["same"]] == []
    assert [result["effects"][0]["facts"]["amount"] for result in (whole, cheaper)] == ["129.00", "20.00"]
    assert not cheaper["same"]
    assert replay(case, "confirm", amount=[]).json() == {
        "detail": "The new “amount” is not of the same kind as the old."
    }
    assert database_contents() == before


def test_a_long_conversation_is_paged_and_costs_no_more_queries(customer, supervisor, monkeypatch):
    monkeypatch.setattr(timeline, "TURNS_PER_PAGE", 2)
    execute, queries = psycopg.Cursor.execute, []
    monkeypatch.setattr(psycopg.Cursor, "execute", lambda *a, **k: queries.append(a) or execute(*a, **k))

    def cost():
        queries.clear()
        assert (
            supervisor.browser.get(reverse("admin:trace_conversation", args=[customer.id])).status_code == 200
        )
        return len(queries)

    customer.says("hello", "I want a refund", "1042")
    cost()
    short = cost()
    customer.says(*(f"nobody{n}@example.com" for n in range(2)), *["hello", "I want a refund"] * 3, "1042")
    assert 0 < cost() <= short + 1  # one for each case on the page

    page, turns = {"earlier": None}, []
    while not turns or page["earlier"]:
        page = supervisor.trace(customer, **({"before": page["earlier"]} if turns else {}))
        turns = page["turns"] + turns
    assert [turn["input"]["text"] for turn in turns] == [
        text for who, text in customer.bubbles() if who == "customer"
    ]
    assert not page["pruned"]


def test_a_cases_pages_hold_each_step_once(customer, supervisor, monkeypatch):
    customer.requests_refund()

    def nodes(**params):
        page = supervisor.http.get(f"/cases/{customer.case['id']}/trace", params=params).json()
        own = [(step["kind"], step["node"]) for turn in page["turns"] for step in turn["steps"]]
        return (nodes(before=page["earlier"]) if page["earlier"] else []) + own

    whole = nodes()
    monkeypatch.setattr(timeline, "CHECKPOINTS_PER_PAGE", 4)
    assert nodes() == whole


def test_pruned_checkpoints_are_explained(customer, supervisor):
    customer.requests_refund()
    case, checkpoint = customer.case["id"], supervisor.step(customer, "confirm")["checkpoint"]
    turn = supervisor.trace(customer)["turns"][0]["id"]
    with checkpoints.pool().connection() as conn:
        EncryptedSaver(conn).prune([f"wf-{case}"])
        EncryptedSaver(conn).delete_thread(f"chat-{customer.id}")

    for name, *keys in [
        ("case", case),
        ("conversation", customer.id),
        ("replay", case, checkpoint),
        ("rewind", customer.id, turn),
    ]:
        page = supervisor.browser.get(reverse(f"admin:trace_{name}", args=keys), follow=True)
        assert "pruned" in page.text, name


def test_reading_a_trace_and_travelling_are_separate_permissions(customer, supervisor):
    customer.requests_refund()
    viewer, outsider = Supervisor("vic", ["view_trace"]), Supervisor("otto", [])
    case, checkpoint = customer.case["id"], supervisor.step(customer, "confirm")["checkpoint"]

    def answers(operator):
        def page(name, *keys):
            return operator.browser.get(reverse(f"admin:trace_{name}", args=keys))

        body = {"checkpoint": checkpoint, "turn": 1, "why": "Because"}
        posts = [f"/cases/{case}/replay", f"/cases/{case}/retry"]
        posts += [f"/conversations/{customer.id}/{verb}" for verb in ("replay", "rewind")]
        reads = [
            page("case", case),
            page("conversation", customer.id),
            operator.http.get(f"/cases/{case}/trace"),
        ]
        reads.append(operator.http.get(f"/conversations/{customer.id}/trace"))
        travels = [page("replay", case, checkpoint), page("rewind", customer.id, 1)]
        travels += [operator.http.post(url, json=body) for url in posts]
        return [{answer.status_code for answer in group} for group in (reads, travels)]

    assert (answers(viewer), answers(outsider)) == ([{200}, {403}], [{403}, {403}])
    assert customer.http.get(f"/{customer.id}/trace").status_code == 401


def test_the_command_line_traces_replays_and_rewinds(customer, supervisor):
    customer.requests_refund()
    case, checkpoint = customer.case["id"], supervisor.step(customer, "confirm")["checkpoint"]
    turn = json.loads(run("trace", customer.id, "--json"))["turns"][0]["id"]

    assert f"{checkpoint}  confirm  [paused]" in run("trace", case)
    assert "Would have happened: refund" in run("replay", case, checkpoint, "--state", '{"amount": 20}')
    for cause, command in {
        "no conversation or case": ["trace", uuid4()],
        "not JSON": ["replay", case, checkpoint, "--state", "{amount}"],
        "not on record": ["rewind", customer.id, 10**30, "--as", "sue", "--why", "Because"],
        "not an active operator": ["rewind", customer.id, turn, "--as", "nobody", "--why", "Because"],
        "--why": ["rewind", customer.id, turn, "--as", "sue", "--why", " "],
        "Only a failed case": ["retry", case, "--as", "sue", "--why", "Because"],
    }.items():
        with pytest.raises(CommandError, match=cause):
            run(*command)
    run("rewind", customer.id, turn, "--as", "sue", "--why", "Because")
    customer.waits()
    assert customer.case["asking"] == "confirm"
