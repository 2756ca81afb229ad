import pytest
from bs4 import BeautifulSoup
from django.core.management import call_command

from chat.console.rules.models import Tuning
from chat.models import Case
from shop.knowledge.models import Article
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
        ({"auto_limit": "lots"}, "Enter a number"),
        ({"auto_limit": ""}, "Fill this in"),
        ({"auto_limit": "-1"}, "at least 0"),
        ({"auto_limit": "1.234"}, "at most 2 decimal places"),
        ({"auto_limit": "9" * 13}, "too large"),
        ({"low_risk_score": "7.5"}, "a whole number"),
        ({"least_amount": "99999"}, "above the largest"),
        ({"scorecard-0-when": "about 20"}, "takes a comparison"),
        ({"scorecard-0-factor": "age"}, "age is not one of"),
        ({"scorecard-2-DELETE": "on"}, "needs a last row"),
        ({"documents-0-zh": ""}, "Fill this in"),
    ],
)
def test_rules_that_make_no_sense_are_not_saved(admin_client, database, change, cause):
    assert cause in saves(admin_client, "credit", **change).content.decode()
    assert not Tuning.objects.exists()


def test_changing_needs_its_own_permission(client, database):
    client.force_login(Operator(permissions=["view_tuning"]).user)

    assert saves(client, "policy", refund_auto_limit="200").status_code == 403


def test_errors_are_in_the_operators_language(admin_client, database):
    admin_client.defaults["HTTP_ACCEPT_LANGUAGE"] = "zh-hans"

    assert "最低金额不能高于" in saves(admin_client, "credit", least_amount="99999").text
    assert "请输入整数" in saves(admin_client, "policy", return_days="a month").text


def test_the_demos_articles_follow_the_rules_at_once(admin_client, customer, settings):
    settings.STILLHERE_DEMO = True
    call_command("load_demo_articles")

    saves(admin_client, "policy", return_days="14", refund_auto_limit="75.5")

    assert "within 14 days" in customer.says("What is your return policy?")
    assert "14 天" in customer.says("你们的退货政策是什么？")
    pages = [admin_client.get(article.get_absolute_url()).text for article in Article.objects.all()]
    assert not [page for page in pages if "{{" in page or "30 days of" in page or "签收后 30" in page]
    assert sum("$75.50" in page for page in pages) == 2


def test_an_article_cannot_quote_a_rule_that_there_is_not(admin_client, database):
    add = "/admin/knowledge/article/add/"
    assert "{{credit.most_amount}}" in admin_client.get(add).text

    refused = admin_client.post(add, {"title": "Credit", "body": "Up to {{ credit.most }}."})
    admin_client.post(add, {"title": "Credit", "body": "Up to {{ credit.most_amount }}."})

    assert "No rule has this name: credit.most" in refused.text
    assert "Up to $20,000.00." in admin_client.get(Article.objects.get().get_absolute_url()).text
