"""The tutorial's code and setting, as printed today and in the first release, behind the real API."""

# ruff: noqa: F811 (the fixtures are imported)

import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import User

import agent.flows
from chat.runtime.flows import flows
from config import ports
from tests.chat.conftest import checkpoint_tables, customer, database, operator, orders  # noqa: F401
from tests.chat.in_process import refunds

ROOT = Path(__file__).parent.parent
PAGES = {"today": "docs/tutorial.md", "first-release": "tests/released/fixtures/tutorial.txt"}


@pytest.fixture(autouse=True, params=PAGES)
def tutorial(request, tmp_path, settings, monkeypatch):
    page = (ROOT / PAGES[request.param]).read_text("utf-8")
    [code] = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    [module] = re.findall(r"```sh\nSTILLHERE_EXTRA_FLOWS=(.*)\n```", page)
    [opening] = re.findall(r'In the chat, type "(.*?)"', page)

    def forget():
        for cached in (flows, ports.for_shop, ports.understander, ports.taught, ports.classifier):
            cached.cache_clear()

    (tmp_path / f"{module.removeprefix('agent.flows.')}.py").write_text(code, "utf-8")
    monkeypatch.setattr(agent.flows, "__path__", [str(tmp_path), *agent.flows.__path__])
    settings.STILLHERE_FLOWS = [*settings.STILLHERE_FLOWS, module]
    forget()
    yield SimpleNamespace(code=code, opening=opening)
    forget()
    sys.modules.pop(module, None)


def tracker(customer):
    shown = [event["data"] for event in customer.events() if event["type"] == "case"][-1]
    return [(stage["label"], stage["state"]) for stage in shown["stages"]]


def test_the_file_is_short(tutorial):
    assert len(tutorial.code.splitlines()) < 80


def test_a_claim_is_corrected_approved_and_paid_once(customer, operator, client, tutorial):
    assert "What is wrong with it?" in customer.says(tutorial.opening, "1044", "ann@example.com")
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
