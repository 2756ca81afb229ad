"""The tutorial's code and setting, as printed, behind the real API."""

# ruff: noqa: F811 (the fixtures are imported)

import re
import sys
from pathlib import Path

import pytest
from django.contrib.auth.models import User

import agent.flows
from chat.runtime.flows import flows
from config import ports
from tests.chat.conftest import checkpoint_tables, customer, database, operator, orders  # noqa: F401
from tests.chat.in_process import refunds

PAGE = (Path(__file__).parent.parent / "docs" / "tutorial.md").read_text("utf-8")
[CODE] = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
[MODULE] = re.findall(r"```sh\nSTILLHERE_EXTRA_FLOWS=(.*)\n```", PAGE)
[OPENING] = re.findall(r'In the chat, type "(.*?)"', PAGE)

pytestmark = pytest.mark.usefixtures("installed")


@pytest.fixture
def installed(tmp_path, settings, monkeypatch):
    def forget():
        for cached in (flows, ports.for_shop, ports.understander, ports.classifier):
            cached.cache_clear()

    (tmp_path / f"{MODULE.removeprefix('agent.flows.')}.py").write_text(CODE, "utf-8")
    monkeypatch.setattr(agent.flows, "__path__", [str(tmp_path), *agent.flows.__path__])
    settings.STILLHERE_FLOWS = [*settings.STILLHERE_FLOWS, MODULE]
    forget()
    yield
    forget()
    sys.modules.pop(MODULE, None)


def tracker(customer):
    shown = [event["data"] for event in customer.events() if event["type"] == "case"][-1]
    return [(stage["label"], stage["state"]) for stage in shown["stages"]]


def test_the_file_is_short():
    assert len(CODE.splitlines()) < 80


def test_a_claim_is_corrected_approved_and_paid_once(customer, operator, client):
    assert "What is wrong with it?" in customer.says(OPENING, "1044", "ann@example.com")
    assert tracker(customer) == [("Order", "done"), ("Items", "current"), ("Confirm", "todo")]
    assert "Our team reads it" in customer.says("why do you ask?")
    assert "$30.00 for Mug" in customer.says("no sound on the left")
    assert "$129.00 for Headphones" in customer.says("sorry, I meant 1042")

    customer.says("yes")

    [approval] = operator.pending(customer)
    client.force_login(User.objects.create_superuser("owner"))
    assert "no sound on the left" in client.get(f"/admin/chat/approval/{approval['id']}/change/").text
    assert "shipped" in customer.says("where is order 1043?")
    assert refunds() == []

    operator.approves(customer)
    customer.waits()

    assert refunds() == [("1042", "129.00")]
    assert {state for _, state in tracker(customer)} == {"done"}
    assert "under warranty" in customer.says("Make a warranty claim", "1042")


def test_a_rejected_claim_in_chinese_pays_nothing(customer, operator):
    assert "出了什么故障" in customer.says("我想申请保修", "1042", "ann@example.com")
    customer.says("左边没声音", "确认")

    operator.approves(customer, decision="reject")
    customer.waits()

    assert customer.case["status"] == "rejected" and refunds() == []
