import csv
import re
import signal
from dataclasses import replace
from datetime import date, timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from agent.flows.sales import presenter
from agent.ports.shop import PRICE_DIFFERENCE
from chat.console.analyst.models import Result
from chat.console.trace.timeline import reader
from chat.models import Case, Conversation
from chat.runtime import runner
from chat.upkeep.storage import retention
from config import ports
from shop.sales import BuiltinSales
from tests.chat.in_process import Customer
from tests.model_server import ModelServer, calls
from tests.shop.records import a_line, a_product, an_order, store

PAGE = "/admin/analyst/result/"
HOSTILE = "=1+1 <b>Lamp</b>"


@pytest.fixture(autouse=True)
def sales(database):
    def order(number, day, *lines, **fields):
        return an_order(number, placed_on=date.fromisoformat(f"2025-{day}"), lines=list(lines), **fields)

    def paid_back(amount):
        return {"id": "1", "amount": amount, "currency": "USD", "status": "paid"}

    mugs, lamp = a_line("Mug", "10.00", quantity=4), a_line(HOSTILE, "100.00", sku="LAMP")
    store(
        [
            order("1", "03-31", mugs, mugs),
            order(
                "2",
                "04-01",
                a_line("Mug", "10.00", quantity=4, discount="4.00", tax="7.00", refunded=1),
                lamp,
                refunds=[paid_back("6.45")],  # an operator lowered it from 10.75
            ),
            order("3", "06-30", lamp, shipping="9.00"),
            order("4", "05-05", lamp, status="cancelled", refunds=[paid_back("100.00")]),
            order("5", "05-05", a_line("Mug", "70.00"), currency="CNY"),
            order("6", "07-01", lamp),
        ],
        [a_product("MUG", "Mug", "10.00", category="Kitchen")],
    )


def sends(operator, text):
    assert operator.post(PAGE, {"text": text, "client_id": uuid4().hex}).status_code == 302
    return Conversation.objects.get(staff=True)


def answer_in(conversation):
    while runner.next_input(conversation.pk):
        runner.advance(conversation.pk)
    return conversation.events.filter(type="message").latest("seq").text


def asks(operator, text):
    return answer_in(sends(operator, text))


def test_it_gives_the_period_totals_change_and_drivers_for_each_currency(supervisor):
    answer = asks(supervisor, "Analyse Q2 2025 sales")

    assert "April 1, 2025 to June 30, 2025, and compared it with January 1, 2025 to March 31, 2025" in answer
    assert (
        "Revenue: $236.00, against $80.00 (+195.0%)" in answer and "Revenue: CN¥70.00, with nothing" in answer
    )
    assert f"rose most for {HOSTILE} (+$200.00)" in answer and "fell most for Mug (-$44.00)" in answer
    assert supervisor.reads("analyst/result/").count('class="plot ') == 5


def test_follow_ups_refine_it_in_either_language_and_outlast_a_question_that_it_cannot_answer(supervisor):
    asks(supervisor, "分析一下2025年第二季度的销售数据")
    assert "利润" in asks(supervisor, "利润呢")

    assert "Kitchen（15.0%）" in asks(supervisor, "各品类的退款率")
    assert "CN¥" not in (answer := asks(supervisor, "only revenue in USD")) and "Kitchen ($36.00)" in answer
    assert "There were no sales from January 1, 2024" in asks(supervisor, "and 2024?")


@pytest.mark.parametrize(
    ("question", "figure", "stated"),
    [
        ("refunds in Q2 2025", "Refunded: $106.45", "Cancelled orders are included."),
        ("refunds on mugs in Q2 2025", "Refunded: $6.45", "It counts only Mug."),
        ("Q2 2025 refunds, not cancelled orders", "Refunded: $6.45", "Cancelled orders are left out."),
        ("how many orders were cancelled in 2025", "Orders: 1,", "It counts only cancelled orders."),
        ("Q2 2025 revenue with tax", "Revenue: $243.00", "Revenue includes tax."),
        ("tax in july 2025", "Tax: $0.00", "These orders record no tax."),
        ("Q2 2025 revenue excluding Kitchen", "Revenue: $200.00", "It leaves out the category Kitchen."),
        ("Q2 2025 revenue except june", "Revenue: $136.00.", "It leaves out June 1, 2025 to June 30, 2025."),
        ("best month", "Highest: Apr 2025 ($136.00)", "I took March 31, 2025 to July 1, 2025."),
        ("mugs vs lamps, Q2 2025", "Highest: lamps ($200.00) and mugs ($36.00)", f"only Mug and {HOSTILE}."),
    ],
)
def test_an_answer_uses_each_filter_and_states_it(supervisor, question, figure, stated):
    answer = asks(supervisor, question)

    assert figure in answer and stated in answer


def test_a_price_difference_that_was_paid_back_is_no_sale(supervisor):
    lines = [a_line("Mug", "8.00"), a_line(PRICE_DIFFERENCE, "2.00", sku="", refunded=1)]
    store([an_order("7", placed_on=date(2023, 5, 1), lines=lines)])

    answer = asks(supervisor, "revenue and units in 2023")

    assert "Revenue: $8.00" in answer and "Units sold: 1," in answer


def test_old_reports_are_pruned_and_their_answers_say_so(supervisor):
    asks(supervisor, "Q1 2025 sales")
    old = Case.objects.get().pk
    Result.objects.update(created_at=timezone.now() - timedelta(days=31))
    retention.prune()

    page = supervisor.reads("analyst/result/")
    assert "Revenue: $80.00" in page and "no longer kept" in page and f"{old}.csv" not in page
    assert not Result.objects.exists()

    assert "Revenue: $236.00" in asks(supervisor, "and Q2?")
    retention.prune()
    assert supervisor.reads("analyst/result/").count(".csv?") == 1


def test_the_downloads_stand_alone_and_keep_text_as_text(supervisor):
    asks(supervisor, "top products in Q2 2025")
    links = re.findall(r'href="/admin/(analyst/result/[^"]+)"', supervisor.reads("analyst/result/"))

    report, table = map(supervisor.reads, links)

    assert "&lt;b&gt;Lamp" in report and "<b>Lamp" not in report and "/static/" not in report
    assert list(csv.reader(table.splitlines()))[1:] == [
        ["CNY", "MUG", "Mug", "70", "0"],
        ["USD", "LAMP", f"'{HOSTILE}", "200", "0"],
        ["USD", "MUG", "Mug", "36", "80"],
    ]


def test_it_is_only_for_operators_with_its_permission(supervisor, agent):
    conversation = sends(supervisor, "Q2 2025 sales")
    answer_in(conversation)
    case = Case.objects.get().pk

    assert agent.get(PAGE).status_code == agent.get(f"{PAGE}{case}.csv").status_code == 403
    for path in (
        f"/admin/chat/conversation/{conversation.pk}/change/",
        f"/admin/chat/case/{case}/change/",
        f"/admin/trace/intervention/case/{case}/",
        f"/api/v1/conversations/{conversation.pk}/events",
    ):
        assert agent.get(path).status_code == 404
    assert str(conversation.pk) not in agent.get("/admin/chat/input/").text
    assert "236" not in Customer().says("Analyse Q2 2025 sales", "Sales analysis")
    assert Case.objects.filter(flow="sales").count() == 1


def test_checkpoints_hold_references_and_no_result_set_or_chart(supervisor):
    conversation = sends(supervisor, "Q2 2025 sales")
    answer_in(conversation)

    with reader(conversation.pk) as saver:
        saved = repr(list(saver.list({"configurable": {"thread_id": f"wf-{Case.objects.get().pk}"}})))

    assert ":results" in saved and "'LAMP'" not in saved and "'on_axis'" not in saved
    assert "'LAMP'" in repr(Result.objects.get(key__endswith="results").value)


def test_killed_while_charting_it_does_not_query_again(supervisor, mortals, monkeypatch):
    undisturbed = asks(supervisor, "Q2 2025 sales")
    conversation = sends(supervisor, "Q2 2025 sales")
    assert mortals.advance(str(conversation.pk), 0, signal.SIGKILL, sides=["after chart"])
    charted = []
    monkeypatch.setattr(BuiltinSales, "figures", None)
    monkeypatch.setattr(presenter, "chart", lambda *args: charted.append(args) or {"points": []})

    assert answer_in(conversation) == undisturbed and charted


@pytest.mark.parametrize(
    "given, said",
    [
        ({"only": ["kitchen"]}, "Kitchen"),
        ({"only": ["unicorns"]}, "unicorns"),
        ({"measure": "DROP TABLE"}, "crockery"),
        ({"first_day": "2026-01-01"}, "crockery"),
    ],
)
def test_a_model_fills_the_query_that_the_rules_cannot_and_its_filters_are_shown(
    supervisor, monkeypatch, given, said
):
    with ModelServer() as server:
        monkeypatch.setattr(
            ports, "for_shop", lambda own=ports.for_shop: replace(own(), model=server.model())
        )
        server.will(
            calls(query={"measure": "units", "first_day": "2025-04-01", "last_day": "2025-06-30"} | given)
        )
        answer_in(conversation := sends(supervisor, "did much crockery shift over the spring?"))

    answer = conversation.events.filter(type="message").latest("seq").text
    assert said in answer and ("April 1" in answer) == (said == "Kitchen")
    assert "100.00" not in server.requests[0].text
