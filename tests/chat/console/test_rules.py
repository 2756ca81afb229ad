import pytest
from bs4 import BeautifulSoup

from chat.console.rules.models import Tuning
from chat.models import Case
from shop.models import Order
from tests.chat.applicant import Applicant
from tests.chat.in_process import Operator, refunds

PAGE = "/admin/tuning/tuning/"


def saves(client, section, **changes):
    """Posts the page as it is drawn, but for these changes."""
    form = BeautifulSoup(client.get(PAGE, {"of": section}).content, "html.parser").select_one("form.rules")
    data = {box["name"]: box.get("value", "") for box in form.select("input:not([type=checkbox])")}
    data |= {menu["name"]: menu.select_one("[selected]")["value"] for menu in form.select("select")}
    return client.post(f"{PAGE}?of={section}", data | changes)


def test_a_limit_changes_with_no_deploy_and_the_case_records_it(admin_client, customer):
    saves(admin_client, "policy", refund_auto_limit="200")

    customer.requests_refund()
    saves(admin_client, "policy", reset="")

    assert refunds() == [("1042", "129.00")]
    assert Case.objects.get().details["judged_by"] == {"refund_auto_limit": "200", "return_days": 30}
    assert [row.values for row in Tuning.objects.order_by("pk")] == [{"refund_auto_limit": "200"}, {}]


def test_another_currency_needs_a_person_until_it_has_a_limit(admin_client, customer):
    Order.objects.update(currency="KWD")
    assert "“KDW=200”" in saves(admin_client, "policy", foreign_auto_limits="EUR=5, KDW=200").text
    saves(admin_client, "policy", foreign_auto_limits="eur 5; kwd = 129.500")

    customer.requests_refund()

    assert refunds() == [("1042", "129.00")]


def test_the_documents_and_the_scorecard_change_in_their_tables(admin_client, orders):
    rows = {"documents-0-DELETE": "on", "documents-2-en": "a <b>selfie</b>", "documents-2-zh": "自拍"}
    saves(admin_client, "credit", **rows, **{"scorecard-2-points": "-7"})

    applicant = Applicant().goes_as_far_as("materials/review")

    asked = [text for _, text in applicant.bubbles() if text.startswith("Please attach")]
    assert ["your income" in asked[0], "a <b>selfie</b>" in asked[1], len(asked)] == [True, True, 3]
    assert Case.objects.get().details["judged_by"]["scorecard"][2]["points"] == -7


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"auto_limit": "lots"}, "valid decimal"),
        ({"least_amount": "99999"}, "above the largest"),
        ({"scorecard-0-when": "about 20"}, "takes a comparison"),
        ({"scorecard-0-factor": "age"}, "age is not one of"),
        ({"scorecard-2-DELETE": "on"}, "needs a last row"),
        ({"documents-0-zh": ""}, "at least 1 character"),
    ],
)
def test_rules_that_make_no_sense_are_not_saved(admin_client, database, change, cause):
    assert cause in saves(admin_client, "credit", **change).content.decode()
    assert not Tuning.objects.exists()


def test_changing_needs_its_own_permission(client, database):
    client.force_login(Operator(permissions=["view_tuning"]).user)

    assert saves(client, "policy", refund_auto_limit="200").status_code == 403
