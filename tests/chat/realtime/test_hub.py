"""Metrics, logs, callbacks, and what happens past capacity."""

import json
import logging

from langchain_core.callbacks import BaseCallbackHandler
from prometheus_client.parser import text_string_to_metric_families

from chat.models import Input
from chat.runtime import runner
from chat.runtime.valkey import valkey
from chat.upkeep import counters
from chat.upkeep.logs import JsonLines
from chat.web import limits
from config import ports
from tests.chat.in_process import URL, Customer


def test_metrics_need_a_token_and_count_turns_recoveries_and_what_waits(customer, operator, client):
    counters.send()
    valkey().delete(counters.KEY)
    customer.requests_refund("1042")
    customer.sends("hello")
    Input.objects.filter(state="pending").update(attempts=1)
    customer.waits()
    customer.sends("hello")
    counters.send()

    assert client.get("/metrics").status_code == customer.http.get(f"{URL}/metrics").status_code == 401
    families = text_string_to_metric_families(operator.http.get(f"{URL}/metrics").text)
    figures = {sample.name.removeprefix("stillhere_"): sample.value for f in families for sample in f.samples}
    names = [
        "turn_seconds_count",
        "recoveries_total",
        "approvals_waiting",
        "queue_inputs",
        "model_errors_total",
    ]
    assert [figures[name] for name in names] == [3, 1, 1, 1, 0]
    assert figures["queue_age_seconds"] > 0


def test_a_log_line_has_the_ids_and_not_an_errors_own_words(customer, caplog):
    caplog.handler.setFormatter(JsonLines())
    customer.says("I want a refund")
    try:
        raise ValueError(customer.headers)
    except ValueError as error:
        logging.getLogger("celery.app.trace").exception("Task advance raised unexpected: %r", error)

    turn, failure = map(json.loads, caplog.text.splitlines())

    assert (turn["conversation"], turn["cases"]) == (customer.id, [customer.case["id"]])
    assert failure["error"] == "ValueError" and "Bearer" not in caplog.text


class Tracer(BaseCallbackHandler):
    def __init__(self):
        self.steps = []

    def on_chain_start(self, serialized, inputs, **about):
        self.steps.append(about["name"])


def test_callbacks_in_the_setting_see_the_conversation_and_its_cases(customer, settings):
    assert not ports.for_shop().callbacks
    settings.STILLHERE_CALLBACKS = [f"{__name__}.Tracer"]

    customer.says("I want a refund")

    assert {"understand", "ask_order"} <= set(ports.for_shop().callbacks[0].steps)


def test_a_busy_customer_has_one_place_in_the_queue_and_one_turn_at_a_time(customer):
    for _ in range(limits.MAX_WAITING):
        customer.sends("hello")
    Customer().sends("hello")

    assert customer.post("hello").status_code == 429
    assert valkey().llen("stillhere") == 2
    runner.advance(customer.key)
    assert (Input.objects.filter(state="done").count(), valkey().llen("stillhere")) == (1, 3)


def test_past_its_capacity_it_refuses_new_messages_and_still_acknowledges_a_resend(
    customer, settings, request
):
    request.addfinalizer(limits._queued.cache_clear)
    seq = customer.sends("hello", client_id="first")
    settings.STILLHERE_MAX_QUEUE = 1
    limits._queued.cache_clear()

    refused = Customer().post("hello")

    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "5")
    assert customer.sends("hello", client_id="first") == seq
