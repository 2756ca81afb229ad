"""A graph of one's own behind the real API, runner and PostgreSQL."""

import json
from itertools import chain
from typing import Annotated

import jwt
import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db import connection
from langgraph.channels import DeltaChannel
from langgraph.graph import MessagesState
from langgraph.types import interrupt
from pydantic import BaseModel

import stillhere
from agent.adapter import loading
from chat.desk import states, takeover
from chat.models import Input
from chat.upkeep.storage import customers, erasure, exports, retention
from tests.agent.adapter.graphs import heard, line, returns_desk, say
from tests.chat.in_process import Customer


class Basket(BaseModel):
    count: int


@pytest.fixture
def run(database, settings, monkeypatch):
    def install(graph, email=""):
        settings.STILLHERE_AGENT = "mine:graph"
        graph = loading.compiled(graph)
        monkeypatch.setattr(loading, "load", lambda name: graph)
        signed = jwt.encode({"email": email, "exp": 2**32}, settings.STILLHERE_IDENTITY_SECRET)
        return Customer(**{"identity": signed} if email else {})

    return install


@pytest.fixture
def owner(client, database):
    client.force_login(User.objects.create_superuser("owner"))
    return client


def decides(operator, customer, **body):
    answer = operator.http.post(f"/approvals/{operator.pending(customer)[0]['id']}/decision", json=body)
    customer.waits()
    return answer


def stored(*tables):
    with connection.cursor() as cursor:
        return [
            row for table in tables for (row,) in cursor.execute(f"SELECT t::text FROM {table} t").fetchall()
        ]


def test_an_edited_call_runs_and_then_the_kept_messages_in_order(run, operator):
    customer = run(returns_desk(paid := []))
    customer.says("refund 1042")
    assert "kept your message" in customer.says("hello?", "anyone?")
    assert (customer.case["status"], customer.standing()["busy"]) == ("awaiting_approval", False)
    assert operator.pending(customer)[0]["data"]["review"]["calls"][0]["args"] == {
        "order": "1042",
        "amount": 10,
    }

    refused = decides(operator, customer, decision="approve", args={"order": "1042"})
    assert (refused.status_code, "'amount' is a required" in refused.json()["detail"]) == (422, True)
    decides(operator, customer, decision="approve", args={"order": "1042", "amount": 4}).raise_for_status()

    said = [text for _, text in customer.bubbles()[-3:]]
    assert "Paid 4 for 1042" in said[0] and said[1:] == ["You said hello?", "You said anyone?"]
    assert (len(paid), customer.case["status"]) == (1, "done")
    assert sum(Input.objects.values_list("input_tokens", flat=True)) == 4 * 7


def test_the_api_passes_on_a_value_even_null(run, operator):
    customer = run(line(lambda state: say(repr(interrupt("?")))))
    for body, answer in [({}, "True"), ({"value": None}, "None"), ({"value": ["a"]}, "['a']")]:
        customer.says("hi")
        decides(operator, customer, decision="approve", **body).raise_for_status()
        assert customer.bubbles()[-1][1] == answer


def test_a_flows_approval_takes_no_arguments(customer, operator):
    customer.requests_refund()

    assert decides(operator, customer, decision="approve", args={"amount": 1}).status_code == 422


def test_the_console_shows_each_call_and_takes_a_verdict_on_each(run, operator, owner):
    customer = run(returns_desk(paid := []))
    customer.says("1 2")
    page = f"/admin/chat/approval/{operator.pending(customer)[0]['id']}/change/"
    assert owner.get(page).text.count("<code>refund</code>") == 2
    verdicts = {"verdict0": "edit", "args0": '{"order": "1", "amount": 3', "verdict1": "respond"}

    assert "This is not JSON" in owner.post(page, verdicts).text
    verdicts["args0"] += "}"
    assert "write a message" in owner.post(page, verdicts).text
    assert owner.post(page, verdicts | {"message1": "<b>By hand</b>"}).status_code == 302
    customer.waits()

    assert [effect[1:] for effect in paid] == [("1", 3)]
    assert "Edited" in owner.get(page).text and "&lt;b&gt;By hand" in owner.get(page).text


def test_a_reason_typed_as_the_answer_never_turns_a_no_into_a_yes(run, operator, owner):
    customer = run(line(lambda state: say("Paid" if interrupt("Pay?") else "Not paid")))
    customer.says("hi")
    page = f"/admin/chat/approval/{operator.pending(customer)[0]['id']}/change/"

    assert "To reject, empty this" in owner.post(page, {"decision": "reject", "value": "Too much"}).text
    assert owner.post(page, {"decision": "reject", "note": "Too much"}).status_code == 302
    customer.waits()

    assert [text for _, text in customer.bubbles()[-2:]] == ["Not paid", "A note from our team: Too much"]


def test_the_trace_shows_its_nodes_and_a_traceback(run, owner):
    customer = run(line(line(lambda state: say(1 / int(heard(state)))).compile()))
    customer.says("4", "0", "2")

    page = owner.get(f"/admin/trace/intervention/conversation/{customer.id}/").text

    assert page.count('data-node="step0/step0"') >= 3
    assert "Traceback (most recent call last)" in page and "ZeroDivisionError" in page


@pytest.mark.parametrize("resolves", [False, True])
def test_kept_messages_wait_until_a_person_has_handed_back(run, operator, resolves):
    customer = run(returns_desk([]))
    customer.says("1", "hello?")
    takeover.take_over(customer.key, operator.user)

    decides(operator, customer, decision="approve")
    assert "You said" not in str(customer.bubbles())
    if resolves:
        states.set_status(customer.key, operator.user, "resolved")
    else:
        takeover.hand_back(customer.key)
    customer.waits()

    assert customer.bubbles()[-1] == ("assistant", "You said hello?")


def test_hand_off_puts_the_conversation_in_the_inbox(run):
    customer = run(line(lambda state: stillhere.hand_off("Angry")))
    customer.says("hi")

    assert customer.standing()["with_team"]


def test_its_store_is_encrypted_shared_between_conversations_exported_and_erased(run):
    async def remember(state, runtime):
        mine = ("likes", stillhere.customer()["email"].partition("@")[0])
        await runtime.store.aput(mine, heard(state), {"thing": heard(state), "long": len(heard(state)) > 4})
        long = await runtime.store.asearch(mine, filter={"long": True})
        return say([sorted(item.key for item in long), await runtime.store.alist_namespaces(prefix=mine)])

    graph = line(remember)
    run(graph, "bob@example.com").says("turnips")
    run(graph, "ann@example.com").says("marzipan", "tea")

    assert (
        run(graph, "ann@example.com").says("liquorice") == "[['liquorice', 'marzipan'], [('likes', 'ann')]]"
    )
    everything = str(stored("store", "checkpoints", "checkpoint_blobs", "checkpoint_writes"))
    assert not any(word in everything for word in ("marzipan", b"marzipan".hex(), "likes"))
    ann = customers.find("ann@example.com")
    assert sorted(item["key"] for item in json.loads(exports.export(ann))["store"]) == [
        "liquorice",
        "marzipan",
        "tea",
    ]

    erasure.erase(ann)

    assert len([row for row in stored("store") if row.startswith("(graph.")]) == 1
    assert not any(str(each.pk) in str(stored("checkpoints")) for each in ann.conversations)


def test_pruning_keeps_what_its_state_is_rebuilt_from(run, settings):
    class Inner(MessagesState):
        basket: Basket

    class Outer(MessagesState):
        words: Annotated[
            list, DeltaChannel(lambda old, new: [*old, *chain(*new)], list, snapshot_frequency=4)
        ]

    def count(state):
        basket = Basket(count=state["basket"].count + 1 if "basket" in state else 1)
        return {"basket": basket, **say(basket.count)}

    inner = line(count, state=Inner).compile(checkpointer=True)
    idle = [lambda state: {}] * 3
    tell = lambda state: {"words": ["x"], **say(f"{heard(state)} {len(state['words'])}")}  # noqa: E731
    customer = run(line(inner, *idle, tell, state=Outer))
    customer.says(*"abcdef")
    settings.STILLHERE_PRUNE_DAYS, settings.STILLHERE_KEEP_CHECKPOINTS = 0, 1

    assert retention.prune().counts["checkpoints"] > 10
    assert customer.says("g") == "7 6"


def test_a_flows_paused_case_is_finished_and_a_graphs_is_not_stranded(customer, run, operator, settings):
    customer.requests_refund()
    run(returns_desk([])).says("1")

    decides(operator, customer, decision="approve")
    assert "refund of $129.00" in customer.bubbles()[-1][1]

    call_command("versions", check=True)
    settings.STILLHERE_AGENT = ""
    with pytest.raises(CommandError, match="STILLHERE_AGENT names no graph"):
        call_command("versions", check=True)
