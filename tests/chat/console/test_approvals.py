import httpx
import pytest
from django.db import IntegrityError
from django.urls import reverse

from chat.desk.models import Role
from chat.models import Approval
from tests.chat.applicant import Applicant
from tests.chat.console.client import approval_of, fire, page_of
from tests.chat.in_process import Customer, refunds
from tests.shop.records import a_line, an_order, store

MARKUP = "<script>alert(1)</script>"


def last_words(customer):
    customer.waits()
    return customer.bubbles()[-1][1]


def test_the_page_shows_order_amount_reason_cause_and_transcript_as_text(customer, agent):
    customer.requests_refund()
    customer.says(MARKUP)

    page = agent.reads(page_of(customer))

    assert all(
        fact in page for fact in ("1042", "$129.00", "broken", "Why it needs a person", "&lt;script&gt;")
    )
    assert MARKUP not in page


def test_a_lower_amount_is_refunded_and_a_higher_one_is_refused(customer, agent):
    customer.requests_refund()

    assert "at most 129.00" in agent.decides(customer, "approve", amount="130").text
    agent.decides(customer, "approve", amount="100")

    assert "$100.00" in last_words(customer)
    assert refunds() == [("1042", "100.00")]


@pytest.mark.parametrize(("typed", "error"), [("", "Enter the amount"), ("  ", "Enter a number")])
def test_an_emptied_amount_approves_nothing_but_does_not_stop_a_rejection(customer, agent, typed, error):
    customer.requests_refund()

    assert error in agent.decides(customer, "approve", amount=typed).text
    assert approval_of(customer).status == "pending"
    agent.decides(customer, "reject", amount=typed, note="No.")

    assert (approval_of(customer).status, refunds()) == ("rejected", [])


@pytest.mark.parametrize("typed", ["", " ", "0", "NaN"])
def test_the_api_does_not_take_an_empty_amount_for_all_of_it(customer, operator, typed):
    customer.requests_refund()

    with pytest.raises(httpx.HTTPStatusError, match="422"):
        operator.approves(customer, amount=typed)

    assert approval_of(customer).status == "pending"


def test_a_rejection_needs_a_note_which_the_customer_reads(customer, agent):
    customer.requests_refund()

    assert "Tell the customer why" in agent.decides(customer, "reject", note=" ").text
    agent.decides(customer, "reject", note="The seal was broken.")

    assert "The seal was broken." in last_words(customer)
    assert (customer.case["status"], refunds()) == ("rejected", [])


def test_the_first_decision_wins_and_cannot_be_edited(customer, agent, supervisor):
    customer.requests_refund()
    agent.decides(customer, "approve")

    assert "mia has already approved this" in supervisor.decides(customer, "reject", note="No").text
    with pytest.raises(IntegrityError, match="cannot be changed"):
        Approval.objects.update(decided_by=supervisor.user)


def test_a_double_click_is_one_decision_and_no_error(customer, agent):
    customer.requests_refund()

    pages = [agent.decides(customer, "approve", amount=amount).text for amount in ("100", "100", "90")]

    assert ["not recorded" in page for page in pages] == [False, False, True]
    assert "$100.00" in last_words(customer) and refunds() == [("1042", "100.00")]


def test_a_viewer_reads_but_neither_decides_nor_replies(customer, viewer):
    customer.requests_refund()

    assert "permission to decide" in viewer.reads(page_of(customer))
    assert viewer.decides(customer, "approve").status_code == 403
    assert viewer.does(customer, "reply", text="Hello").status_code == 403
    assert viewer.does(customer, "ask", text="Why?", approval=approval_of(customer).pk).status_code == 403


def test_an_agent_approves_only_up_to_the_limit_of_the_role(customer, agent):
    Role.objects.filter(group__name="agent").update(approval_limit=100)
    customer.requests_refund()

    assert "Your approval limit is 100" in agent.decides(customer, "approve").text
    assert approval_of(customer).status == "pending"
    agent.decides(customer, "approve", amount="100")
    assert approval_of(customer).status == "approved"


def test_an_answer_comes_back_to_the_approval_and_confirms_nothing_else(customer, agent):
    customer.requests_refund()
    customer.says("Refund order 1044, it arrived broken")
    agent.does(customer, "ask", text="Was the box open?", approval=approval_of(customer).pk)

    assert "passed that to our team" in customer.says("yes")

    assert "<b>yes</b>" in agent.reads(page_of(customer))
    assert "1042" in agent.reads("chat/approval/?show=answered")
    assert (customer.case["asking"], refunds()) == ("confirm", [])


def test_the_queue_is_oldest_first_and_is_searched_by_order_email_and_case(customer, agent):
    store([an_order("2001", email="bo@example.com")])
    customer.requests_refund()
    Customer().requests_refund("2001", "bo@example.com")

    queue = agent.reads("chat/approval/")
    assert queue.index("Refund 1042") < queue.index("Refund 2001")
    for term in ("%231042", "ANN@example.com", customer.case["id"][:8]):
        for listing in ("approval", "case"):
            found = agent.reads(f"chat/{listing}/?q={term}")
            assert "Refund 1042" in found
            assert "Refund 2001" not in found
    assert customer.id in agent.reads("chat/conversation/?q=1042")


def test_the_three_most_similar_cases_are_shown_with_their_decisions(orders, supervisor):
    def asks(number, item, reason):
        store([an_order(number, lines=[a_line(item, "129.00")])])
        customer = Customer()
        customer.says(f"Refund order {number}, my email is ann@example.com", reason, "yes")
        return customer

    for number, item, reason in [
        ("3001", "Headphones", "It arrived broken"),
        ("3002", "Wool jumper", "It is the wrong size"),
        ("3003", "Wireless headphones", "It arrived damaged"),
        ("3004", "Earphones", "They arrived cracked"),
    ]:
        supervisor.decides(asks(number, item, reason), "reject", note=f"About {number}")
    latest = asks("3005", "Headphones", "They arrived broken")
    fire("embed")

    page = supervisor.reads(page_of(latest))

    assert [number for number in ("3001", "3002", "3003", "3004") if f"About {number}" in page] == [
        "3001",
        "3003",
        "3004",
    ]


def test_a_document_is_opened_sent_back_and_asked_for_again(database, supervisor):
    applicant = Applicant().goes_as_far_as("materials/review")
    document = approval_of(applicant).data["enclosed"][0]
    link = f"/api/v1/conversations/{applicant.id}/attachments/{document['files'][0]['id']}"
    assert link in supervisor.reads(page_of(applicant))
    assert supervisor.get(link).content.startswith(b"%PDF")

    assert "no such document" in supervisor.decides(applicant, "send_back", document="?", note="Hm").text
    supervisor.decides(applicant, "send_back", document=document["id"], note="It is blurred.")
    applicant.waits()

    assert "It is blurred." in applicant.bubbles()[-2][1]
    applicant.goes_as_far_as("materials/review")
    assert [approval.status for approval in Approval.objects.order_by("pk")] == ["sent_back", "pending"]
    trace = supervisor.get(reverse("admin:trace_case", args=[applicant.case["id"]])).text
    assert "Document sent back" in trace and "Rejected" not in trace
    assert "scorecard" in supervisor.reads(f"chat/case/{applicant.case['id']}/change/")
