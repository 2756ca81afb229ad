import re

import pytest
from django.core.management import call_command

from shop.knowledge import embedding
from shop.knowledge.bulk import export_articles, save_articles
from shop.knowledge.demo import demo_articles
from shop.knowledge.models import Article
from shop.knowledge.quotes import filled


@pytest.fixture
def demo(db, settings, no_encoder):
    settings.STILLHERE_DEMO = True
    call_command("load_demo_articles")


def test_both_languages_give_the_same_figures():
    for english, chinese in zip(demo_articles("en").values(), demo_articles("zh").values(), strict=True):
        assert set(re.findall(r"\d+", english)) == set(re.findall(r"\d+", chinese)), english


def test_the_demo_states_the_products_own_defaults(db, settings):
    articles = {title: filled(body) for title, body in demo_articles("en").items()}

    assert f"within {settings.STILLHERE_RETURN_DAYS} days" in articles["Return policy"]
    assert f"above ${settings.STILLHERE_REFUND_AUTO_LIMIT}.00 " in articles["Why some refunds are reviewed"]


def test_loading_again_needs_no_encoder_and_undoes_nothing(demo, monkeypatch):
    Article.objects.filter(title="Return policy").update(title="Returns", body="Edited")
    Article.objects.filter(title="Shipping costs").delete()
    before = list(export_articles())
    monkeypatch.setattr(embedding, "current_encoder", lambda: pytest.fail("It loaded the encoder"))

    call_command("load_demo_articles")

    assert list(export_articles()) == before


def test_demo_articles_are_not_cited_once_the_shop_has_its_own(demo, titles, client):
    url = Article.objects.get(title="Payment methods").get_absolute_url()
    assert titles("payment methods")[0] == "Payment methods"
    assert "Demo article" in client.get(url).text

    save_articles([{"title": "Return policy", "body": "Fourteen days."}])

    assert titles("payment methods") == []
    assert client.get(url).status_code == 404
    assert list(export_articles()) == [{"title": "Return policy", "body": "Fourteen days."}]


def test_demo_articles_are_not_cited_outside_demo_mode(demo, titles, settings):
    settings.STILLHERE_DEMO = False

    assert titles("payment methods") == []


@pytest.mark.parametrize("language", ["en", "zh"])
def test_an_unedited_article_with_its_figures_written_out_comes_to_quote_them(demo, language):
    title, body = next(iter(demo_articles(language).items()))
    Article.objects.filter(title=title).update(body=body.replace("{{return_days}}", "30"))

    call_command("load_demo_articles")

    assert "{{return_days}}" in Article.objects.get(title=title).body
